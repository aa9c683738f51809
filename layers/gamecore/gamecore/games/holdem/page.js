import { h } from "croupier/dom.js";
import { count } from "croupier/words.js";
import { card, cards, FACE_DOWN } from "croupier/pieces.js";
import { runningTotals } from "croupier/totals.js";
import { actionWords } from "./betting.js";
import { play } from "./play.js";
import { hasEnded, result, ROUNDS, table } from "./table.js";
import { verdict } from "./verdict.js";

const DEALT = [
  [0, 0],
  [0, 3],
  [3, 4],
  [4, 5],
]; // Each street's part of the board.

function log(shown, scene) {
  const deal = hasEnded(shown) ? shown.Previous : shown;
  const street = (round) => [ROUNDS[round], cards(deal.BoardCards.slice(...DEALT[round]))];
  return actionWords(deal, scene.rules).map((words, at) => {
    const { Seat, Round } = deal.Actions[at];
    return [Seat, `${scene.who(Seat)} ${words}`, Round !== deal.Actions[at - 1]?.Round && street(Round)];
  });
}

function describe({ Move, View }, before, scene) {
  const deal = View.DealNumber === before.DealNumber && !hasEnded(View) ? View : View.Previous;
  if (Move.Fold && deal !== View && !deal.Showdown) return null; // The verdict says who folded.
  return actionWords(deal, scene.rules).at(-1);
}

function recap(view, scene) {
  const { Hands, BoardCards, Folded } = view.Previous;
  // A larger table has too many folded hands to list, once they are public.
  const isListed = (held, seat) => held[0] !== FACE_DOWN && (Hands.length === 2 || !Folded[seat]);
  const hand = (held, seat) => isListed(held, seat) && h("div.line", cards(held), h("bdi", scene.names[seat]));
  return [h("p", verdict(view, scene)), BoardCards.length > 0 && cards(BoardCards), Hands.map(hand)];
}

export const page = {
  blurb: "No limit, for two to six. The largest stack wins.",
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
  isOut: (view, seat) => view.Out[seat],
  totals: (deals, { names, rules }) =>
    runningTotals(
      names.map(() => (rules.reset_stacks ? 0 : rules.stack)),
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
