// What a deal's actions amount to: the wire has only the chips that each added. A deal here is a view, or its Previous.

import { range } from "croupier/dom.js";
import { number } from "croupier/words.js";

// The server keeps a deal's last 50 moves, and the totals can't be known without the first.
const ACTIONS_KEPT = 50;

export const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
export const unfolded = (deal) => [...deal.Folded.keys()].filter((seat) => !deal.Folded[seat]);
export const stacksAfter = (deal) => deal.StartingStacks.map((stack, seat) => stack + deal.Nets[seat]);

/** The seats of the small blind and the big. With two in the deal, the dealer posts the small one. */
export function blindsOf({ Dealer, Hands }) {
  const order = range(Hands.length)
    .map((step) => (Dealer + 1 + step) % Hands.length)
    .filter((seat) => Hands[seat].length);
  return order.length > 2 ? order.slice(0, 2) : order.reverse();
}

function postedBlinds(deal, rules) {
  const stacks = deal.StartingStacks ?? (deal.Previous && !rules.reset_stacks ? stacksAfter(deal.Previous) : null);
  const [small, big] = blindsOf(deal);
  const due = { [small]: rules.small_blind, [big]: rules.big_blind };
  return deal.Hands.map((_, seat) => Math.min(due[seat] ?? 0, stacks?.[seat] ?? rules.stack));
}

/** What each seat has bet in the deal, or null if that can't be known. */
function stakesOf(deal, rules) {
  if (deal.Actions.length >= ACTIONS_KEPT) return null;
  const stakes = postedBlinds(deal, rules);
  for (const { Seat, BetSize } of deal.Actions) stakes[Seat] += BetSize;
  return stakes;
}

const isAllIn = (deal, seat, stakes) => (deal.Stacks ? !deal.Stacks[seat] : stakes[seat] === deal.StartingStacks[seat]);

/** What each action was, like "raised to 60". */
export function actionWords(deal, rules) {
  const [{ Actions }, stakes] = [deal, stakesOf(deal, rules)];
  if (!stakes) return Actions.map((each) => (each.Fold ? "folded" : `added ${number(each.BetSize)}`));
  let [round, bets] = [0, postedBlinds(deal, rules)];
  return Actions.map(({ Round, Seat, Fold, BetSize }, at) => {
    if (Round !== round) [round, bets] = [Round, bets.map(() => 0)];
    const highest = Math.max(...bets);
    bets[Seat] += BetSize;
    if (Fold) return "folded";
    if (!BetSize) return "checked";
    const raised = `${highest ? "raised to" : "bet"} ${number(bets[Seat])}`;
    const words = bets[Seat] > highest ? raised : `called ${number(BetSize)}`;
    // At a larger table play goes on round such a seat.
    const isLast = at === Actions.findLastIndex((each) => each.Seat === Seat);
    return bets.length > 2 && isLast && isAllIn(deal, Seat, stakes) ? `${words}, all-in` : words;
  });
}

/** The main pot and then the side pots, each with the seats that can win it. Null if they can't be known. */
export function potsOf(deal, rules) {
  const [stakes, seats] = [stakesOf(deal, rules), unfolded(deal)];
  if (!stakes) return null;
  const reach = (seat) => (isAllIn(deal, seat, stakes) ? stakes[seat] : Infinity);
  const levels = [...new Set(seats.map(reach))].sort((a, b) => a - b);
  // The last pot also has what any seat that left had bet above it.
  const upTo = (at) =>
    sum(stakes.map((stake) => (at === levels.length - 1 ? stake : Math.min(stake, levels[at] ?? 0))));
  const pots = levels.map((level, at) => ({
    chips: upTo(at) - upTo(at - 1),
    seats: seats.filter((seat) => reach(seat) >= level),
  }));
  // A bet that nobody could match is no part of a pot.
  const last = pots.at(-1);
  if (last?.seats.length === 1) {
    const [seat] = last.seats;
    const matched = Math.max(...stakes.filter((_, other) => other !== seat));
    last.chips -= Math.max(0, stakes[seat] - matched);
  }
  return pots.filter((pot) => pot.chips > 0);
}
