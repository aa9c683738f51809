import { h } from "croupier/dom.js";
import { count, number, signed } from "croupier/words.js";
import { card, cards, chips, FACE_DOWN, net, plate } from "croupier/pieces.js";
import { runningTotals } from "croupier/totals.js";
import { play } from "./play.js";

const RESULTS = {
  WON_BY_SHOWDOWN: "Beat the dealer",
  WON_BY_BUSTING: "The dealer bust",
  LOST_BY_SHOWDOWN: "Lost to the dealer",
  LOST_BY_BUSTING: "Bust",
  PUSH: "Push",
};
const ACTIONS = { HIT: "hit", STAND: "stood", DOUBLE: "doubled" };

/** Two cards that make 21 are not the same as more that do. */
const worth = (codes, total) => (total === 21 && codes.length === 2 ? "blackjack" : total);
const comparison = (hand) =>
  `${worth(hand.PlayerCards, hand.PlayerTotal)} against ${worth(hand.DealerCards, hand.DealerTotal)}`;

function held(label, codes, total) {
  const shown = codes.length ? codes : [null, null];
  return h("div.held", h("small", label, total > 0 && h("b.total", worth(codes, total))), cards(shown));
}

function side(scene, seat, stack, hand, status, winning = false) {
  return h(
    "div.side",
    { class: !hand && "unseen" },
    hand && held("Dealer", hand.DealerCards, hand.DealerTotal),
    h("div.status", status),
    hand && held("Player", hand.PlayerCards, hand.PlayerTotal),
    plate(scene, seat, { winning }, chips(stack)),
  );
}

function bySeat(scene, draw) {
  return (scene.you === 1 ? [1, 0] : [0, 1]).map(draw);
}

const unseen = (scene, seat, stack) => side(scene, seat, stack, null, "Plays the same cards, out of your sight");
const ending = (hand) => [hand.Net !== null && net(hand.Net), RESULTS[hand.Result]];

function table(view, scene) {
  if (!view.Hands.length) return keptBack(view, scene);
  return bySeat(scene, (seat) => {
    const hand = view.Hands[seat];
    if (!hand) return unseen(scene, seat, view.Stacks[seat]);
    const status = hand.Result ? ending(hand) : hand.Bet ? h("span.bet", "Bet ", chips(hand.Bet)) : "No bet yet";
    return side(scene, seat, view.Stacks[seat] + (hand.Result ? hand.Net : -hand.Bet), hand, status);
  });
}

/** All that a spectator may know before the cards are published: how the last deal opened, and what it paid. */
function keptBack({ Stacks, Previous: deal }, scene) {
  const down = [FACE_DOWN, FACE_DOWN];
  const seat = (index) => h("div.side", deal && net(deal.Nets[index]), plate(scene, index, {}, chips(Stacks[index])));
  return [
    h(
      "div.opening",
      held("Dealer", deal?.DealerOpeningCards ?? down),
      h("div.status", deal ? `How deal ${deal.DealNumber} opened` : "Cards show once both have played the deal"),
      held("Both players", deal?.PlayerOpeningCards ?? down),
    ),
    bySeat(scene, seat),
  ];
}

function result(view, scene) {
  const { Hands } = view.Previous;
  if (!Hands.length) return keptBack(view, scene);
  return bySeat(scene, (seat) => {
    const [hand, stack] = [Hands[seat], view.Stacks[seat]];
    return hand ? side(scene, seat, stack, hand, ending(hand), hand.Net > 0) : unseen(scene, seat, stack);
  });
}

function verdict({ Previous: deal }, scene) {
  const own = deal.Hands[scene.you];
  const paid = (amount, seat) =>
    `${scene.who(seat)} ${signed(amount)}${deal.Hands[seat] ? ` (${comparison(deal.Hands[seat])})` : ""}`;
  if (!own) return `${deal.Nets.map(paid).join(", ")}.`;
  return `${RESULTS[own.Result]}: ${comparison(own)}${own.Net ? `, ${signed(own.Net)}` : ""}.`;
}

function recap(view, scene) {
  const own = view.Previous.Hands[scene.you];
  const line = (codes, label) => h("div.line", cards(codes), label);
  return [h("p", verdict(view, scene)), own && [line(own.DealerCards, "Dealer"), line(own.PlayerCards, "You")]];
}

export const page = {
  blurb: "Both play the dealer from the same shoe, so luck cancels out.",
  unit: "deal",
  emblem: () => card("JH"),
  art: () => h("div.fan", ["AD", "JC"].map(card)),
  terms: (rules) => [count(rules.packs, "pack"), `${number(rules.stack)} chips`],
  progress: (view, asResult) =>
    `Deal ${(asResult ? view.Previous : view).DealNumber} · ${count(view.CardsRemaining, "card")} left`,
  endedNumber: (view) => view.Previous?.DealNumber,
  totals: (deals, { rules }) =>
    runningTotals(
      [rules.stack, rules.stack],
      deals.map((deal) => deal.Nets),
    ),
  describe: ({ Move }) => (Move.Action ? ACTIONS[Move.Action] : `bet ${number(Move.BetSize)}`),
  table,
  result,
  verdict,
  recap,
  play,
};
