import { h, range } from "croupier/dom.js";
import { count, number } from "croupier/words.js";
import { card, cards, chips, FACE_DOWN, net, plate } from "croupier/pieces.js";
import { runningTotals } from "croupier/totals.js";
import { handName } from "./hands.js";
import { play } from "./play.js";

const ROUNDS = ["Before the flop", "Flop", "Turn", "River", "Showdown"];
const DEALT = [
  [0, 0],
  [0, 3],
  [3, 4],
  [4, 5],
]; // Each street's part of the board.

const hasEnded = (view) => view.Previous?.DealNumber === view.DealNumber;

/** What each action was. The wire has only the chips that it added. */
function actionWords({ Actions, Dealer }, rules) {
  let round = 0;
  let bets = range(2).map((seat) => (seat === Dealer ? rules.small_blind : rules.big_blind));
  // The server keeps a deal's last 50 moves, and the totals can't be known without the first.
  if (Actions.length >= 50) return Actions.map((each) => (each.Fold ? "folded" : `added ${number(each.BetSize)}`));
  return Actions.map(({ Round, Seat, Fold, BetSize }) => {
    if (Round !== round) [round, bets] = [Round, [0, 0]];
    bets[Seat] += BetSize;
    if (Fold) return "folded";
    if (!BetSize) return "checked";
    if (bets[Seat] <= bets[1 - Seat]) return `called ${number(BetSize)}`;
    return `${bets[1 - Seat] ? "raised to" : "bet"} ${number(bets[Seat])}`;
  });
}

function moverOf({ Actions, Round, Dealer, Stacks, Bets }) {
  if (Stacks.some((stack, seat) => !stack && Bets[seat] <= Bets[1 - seat])) return null; // An all-in has been met.
  const last = Actions.at(-1);
  if (last?.Round === Round) return 1 - last.Seat;
  return Round === 0 ? Dealer : 1 - Dealer;
}

function layout(scene, deal, middle, seatOf) {
  const near = scene.you ?? 0;
  const seat = (index) => {
    const { stack, bankroll, aside, ...standing } = seatOf(index);
    const button = deal.Dealer === index && h("span.dealer-button", { role: "img", "aria-label": "dealer" }, "D");
    const total = bankroll !== undefined && h("small.bankroll", "Bankroll ", net(bankroll));
    const name = plate(scene, index, standing, h("span.holding", chips(stack), button));
    return h("div.poker-seat", name, cards(deal.Hands[index]), h("div.beside", aside, total));
  };
  const board = cards(range(5).map((place) => deal.BoardCards[place]));
  return [seat(1 - near), h("div.middle", board, h("div.pot", middle)), seat(near)];
}

function table(view, scene) {
  if (hasEnded(view)) return result(view, scene);
  const pot = view.Pot + view.Bets[0] + view.Bets[1];
  return layout(scene, view, [h("small", ROUNDS[view.Round]), "Pot ", chips(pot)], (seat) => ({
    stack: view.Stacks[seat],
    bankroll: view.Bankrolls?.[seat],
    moving: !scene.over && moverOf(view) === seat,
    aside: view.Bets[seat] > 0 && h("span.bet", view.Stacks[seat] ? "Bet " : "All-in ", chips(view.Bets[seat])),
  }));
}

const shownHand = (deal, seat) =>
  handName(...[seat, 1 - seat].map((each) => [...deal.Hands[each], ...deal.BoardCards]));

function result(view, scene) {
  const deal = view.Previous;
  return layout(scene, deal, h("small", deal.Showdown ? "Showdown" : "No showdown"), (seat) => ({
    stack: view.Bankrolls ? scene.rules.stack + deal.Nets[seat] : view.Stacks[seat] + view.Bets[seat] + view.Pot / 2,
    bankroll: view.Bankrolls?.[seat],
    winning: deal.Nets[seat] > 0,
    aside: [
      net(deal.Nets[seat]),
      h("span.hand-name", deal.Showdown ? shownHand(deal, seat) : deal.Nets[seat] < 0 && "folded"),
    ],
  }));
}

function verdict({ Previous: deal }, scene) {
  const winner = deal.Nets.findIndex((amount) => amount > 0);
  const opening = deal.Actions.length ? "" : "A blind was all-in. ";
  if (winner < 0) return `${opening}The pot was split: both had ${shownHand(deal, 0)}.`;
  const won = `${scene.who(winner)} won ${number(deal.Nets[winner])}`;
  if (!deal.Showdown) return `${scene.who(1 - winner)} folded. ${won}.`;
  return `${opening}${won}: ${shownHand(deal, winner)}, against ${shownHand(deal, 1 - winner)}.`;
}

function log(deal, scene) {
  const street = (round) => [ROUNDS[round], cards(deal.BoardCards.slice(...DEALT[round]))];
  return actionWords(deal, scene.rules).map((words, at) => {
    const { Seat, Round } = deal.Actions[at];
    return [Seat, `${scene.who(Seat)} ${words}`, Round !== deal.Actions[at - 1]?.Round && street(Round)];
  });
}

function describe({ Move, View }, before, scene) {
  if (Move.Fold) return null; // The verdict says who folded.
  const deal = View.DealNumber === before.DealNumber && !hasEnded(View) ? View : View.Previous;
  return actionWords(deal, scene.rules).at(-1);
}

function recap(view, scene) {
  const { Hands, BoardCards } = view.Previous;
  const hand = (held, seat) => held[0] !== FACE_DOWN && h("div.line", cards(held), h("bdi", scene.names[seat]));
  return [h("p", verdict(view, scene)), BoardCards.length > 0 && cards(BoardCards), Hands.map(hand)];
}

export const page = {
  blurb: "Heads-up and no limit. The larger stack wins.",
  unit: "deal",
  emblem: () => card("AS"),
  art: () => h("div.fan", ["TS", "JS", "QS", "KS", "AS"].map(card)),
  terms: (rules) => [
    count(rules.deals, "deal"),
    `blinds ${rules.small_blind}/${rules.big_blind}`,
    `${rules.betting} betting`,
    ...(rules.reset_stacks ? ["stacks reset each deal"] : []),
  ],
  progress: (view, asResult) => `Deal ${(asResult ? view.Previous : view).DealNumber} of ${view.DealCount}`,
  endedNumber: (view) => view.Previous?.DealNumber,
  totals: (deals, { rules }) =>
    runningTotals(
      rules.reset_stacks ? [0, 0] : [rules.stack, rules.stack],
      deals.map((deal) => deal.Nets),
    ),
  log,
  describe,
  table,
  result,
  verdict,
  recap,
  play,
};
