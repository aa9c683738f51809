// The table: two seats face each other, and more sit round it.

import { h, range } from "croupier/dom.js";
import { card, cards, chips, net, plate } from "croupier/pieces.js";
import { number } from "croupier/words.js";
import { actionWords, blindsOf, potsOf, stacksAfter, sum } from "./betting.js";
import { shownHand } from "./verdict.js";

export const ROUNDS = ["Before the flop", "Flop", "Turn", "River", "Showdown"];
// For each number of seats, which of the six chairs are used. They go clockwise from the near one.
const CHAIRS = { 3: [0, 2, 4], 4: [0, 2, 3, 4], 5: [0, 1, 2, 4, 5], 6: [0, 1, 2, 3, 4, 5] };

export const hasEnded = (view) => view.Previous?.DealNumber === view.DealNumber;

const badge = (selector, label, text) => h(selector, { role: "img", "aria-label": label }, text);
const dealerButton = () => badge("span.dealer-button", "dealer", "D");
const bankrollOf = ({ bankroll }) => bankroll !== undefined && h("small.bankroll", "Bankroll ", net(bankroll));

function facingSeat(scene, deal, seat, facts) {
  const holding = h("span.holding", chips(facts.stack), deal.Dealer === seat && dealerButton());
  return h(
    "div.poker-seat",
    plate(scene, seat, facts, holding),
    cards(deal.Hands[seat]),
    h("div.beside", facts.aside, bankrollOf(facts)),
  );
}

function ringSeat(scene, deal, seat, facts, chair) {
  const [small, big] = blindsOf(deal);
  const holding = h(
    "span.holding",
    chips(facts.stack),
    deal.Dealer === seat && dealerButton(),
    small === seat && badge("span.blind", "small blind", "SB"),
    big === seat && badge("span.blind", "big blind", "BB"),
    facts.isKnockedOut && h("span.blind.warning", "out"),
  );
  return h(
    `div.ring-seat.chair-${chair}`,
    { class: deal.Folded[seat] && "folded" },
    plate(scene, seat, facts, holding, bankrollOf(facts)),
    cards(deal.Hands[seat]),
    h("div.beside", facts.aside),
  );
}

function layout(scene, deal, middle, factsOf) {
  const [near, total] = [scene.you ?? 0, scene.names.length];
  const board = cards(range(5).map((place) => deal.BoardCards[place]));
  const centre = h("div.middle", board, h("div.pot", middle));
  if (total === 2) {
    const [far, own] = [1 - near, near].map((seat) => facingSeat(scene, deal, seat, factsOf(seat)));
    return [far, centre, own];
  }
  const seat = (index) => ringSeat(scene, deal, index, factsOf(index), CHAIRS[total][(index + total - near) % total]);
  return h("div.ring", centre, range(total).map(seat));
}

function sidePots(deal, rules) {
  const pots = potsOf(deal, rules) ?? [];
  const [main, ...sides] = pots.map((pot) => number(pot.chips));
  return pots.length > 1 && h("small.side-pots", `Main\u00a0${main} · side\u00a0${sides.join(" · ")}`);
}

const status = (words) => h("span.status", words);
const outWords = (stack) => (stack ? "left" : "out");

/** What a seat at a larger table has done in this round, for someone who looked away. */
function lastDone(view, seat, rules) {
  if (view.Out[seat]) return status(outWords(view.Stacks[seat]));
  if (view.Folded[seat]) return status("folded");
  const bet = (label) => h("span.bet", `${label} `, view.Bets[seat] > 0 && chips(view.Bets[seat]));
  if (!view.Stacks[seat]) return bet("All-in");
  const at = view.Actions.findLastIndex((each) => each.Seat === seat && each.Round === view.Round);
  if (!view.Bets[seat]) return view.Actions[at]?.BetSize === 0 && status("checked");
  const verb = actionWords(view, rules)[at]?.split(" ")[0];
  return bet(at < 0 ? "Blind" : ({ called: "Called to", raised: "Raised to" }[verb] ?? "Bet"));
}

export function table(view, scene) {
  if (hasEnded(view)) return result(view, scene);
  const pot = [h("small", ROUNDS[view.Round]), "Pot ", chips(view.Pot + sum(view.Bets)), sidePots(view, scene.rules)];
  const bet = (seat) =>
    view.Bets[seat] > 0 && h("span.bet", view.Stacks[seat] ? "Bet " : "All-in ", chips(view.Bets[seat]));
  return layout(scene, view, pot, (seat) => ({
    stack: view.Stacks[seat],
    bankroll: view.Bankrolls?.[seat],
    moving: !scene.over && view.Mover === seat,
    aside: scene.names.length > 2 ? lastDone(view, seat, scene.rules) : bet(seat),
  }));
}

export function result(view, scene) {
  const [deal, stacks] = [view.Previous, stacksAfter(view.Previous)];
  function aside(seat) {
    if (!deal.Hands[seat].length) return status(outWords(stacks[seat]));
    const hasFolded = deal.Showdown ? deal.Folded[seat] : deal.Nets[seat] <= 0;
    const words = hasFolded ? "folded" : deal.Showdown && shownHand(deal, seat);
    return [(deal.Nets[seat] !== 0 || !hasFolded) && net(deal.Nets[seat]), h("span.hand-name", words)];
  }
  const middle = [h("small", deal.Showdown ? "Showdown" : "No showdown"), deal.Showdown && sidePots(deal, scene.rules)];
  return layout(scene, deal, middle, (seat) => ({
    stack: stacks[seat],
    bankroll: view.Bankrolls?.[seat],
    winning: deal.Nets[seat] > 0,
    isKnockedOut: !view.Bankrolls && !stacks[seat] && !deal.Folded[seat],
    aside: aside(seat),
  }));
}
