import { h } from "croupier/dom.js";
import { keyButton } from "croupier/keys.js";
import { number } from "croupier/words.js";
import { chipsForm } from "croupier/controls.js";
import { sum, unfolded } from "./betting.js";

const minus = (totals, nets) => totals.map((total, seat) => total - nets[seat]);

/** A seat is not told an ended deal's starting stacks, so they are worked back from those of the deal that is on. */
function endedDeals(state, rules) {
  let stacks = state.Seats.map((each) => each.Stack + each.DealBetTotal);
  const deals = state.EndedDeals.length ? state.EndedDeals : [state.PreviousDeal].filter(Boolean);
  const withStacks = (deal) => ({
    ...deal,
    Showdown: unfolded(deal).length > 1,
    StartingStacks: rules.reset_stacks ? stacks.map(() => rules.stack) : (stacks = minus(stacks, deal.Nets)),
  });
  return deals.toReversed().map(withStacks).reverse();
}

function view(state, seat, before, rules) {
  const { DealNumber, DealCount, Dealer, Round, BoardCards, Mover } = state;
  const bySeat = (field) => state.Seats.map((each) => each[field]);
  const Ended = endedDeals(state, rules);
  return {
    ...{ DealNumber, DealCount, Dealer, Round, BoardCards, Mover, Ended },
    Hands: bySeat("Hand"),
    Stacks: bySeat("Stack"),
    Bets: bySeat("RoundBetTotal"),
    Folded: bySeat("Folded"),
    Out: bySeat("Out"),
    Bankrolls: state.Bankroll === null ? null : bySeat("Bankroll"),
    Pot: state.PotAfterPreviousRound,
    Actions: state.DealActions,
    Previous: Ended.at(-1) ?? null,
  };
}

/** Each has the bankrolls as its deal left them. */
function results({ EndedDeals }, now) {
  return EndedDeals.map((_, at) => {
    const since = now.Ended.slice(at + 1).map((deal) => deal.Nets);
    return { ...now, Bankrolls: now.Bankrolls && since.reduce(minus, now.Bankrolls), Previous: now.Ended[at] };
  });
}

/** Why a seat that has chips, and a rival who could call, may still not raise. */
function closedNote({ Seats, Seat, CallSize }, highest) {
  const couldCall = (each, seat) => seat !== Seat && !each.Folded && each.Stack + each.RoundBetTotal > highest;
  const isClosed = CallSize < Seats[Seat].Stack && Seats.some(couldCall);
  return isClosed && h("p.note", "The all-in was less than a full raise, so you can't raise again.");
}

function controls(state, send) {
  const { CallSize, MinRaiseSize, MaxBetSize, PlayerRoundBetTotal: own } = state;
  const bets = state.Seats.map((each) => each.RoundBetTotal);
  const highest = Math.max(...bets);
  const buttons = [
    keyButton("F", { disabled: !CallSize, onclick: () => send({ Fold: true }) }, "Fold"),
    keyButton("C", { onclick: () => send({ BetSize: CallSize }) }, CallSize ? `Call ${number(CallSize)}` : "Check"),
  ];
  if (MinRaiseSize === null) return h("div.move", h("div.actions", buttons), closedNote(state, highest));
  // People say what they raise to, and the API takes the chips that are added.
  const [least, most] = [own + MinRaiseSize, own + MaxBetSize];
  const potAfterCall = state.PotAfterPreviousRound + sum(bets) + CallSize;
  const presets = [
    ["M", "Min", least],
    ["H", "Half pot", highest + potAfterCall / 2],
    ["P", "Pot", highest + potAfterCall],
    ["A", "All-in", most],
  ];
  const submit = (total) => send({ BetSize: total - own });
  return chipsForm({ verb: highest ? "Raise to" : "Bet", key: "R", least, most, presets, submit }, buttons);
}

function isNews({ PreviousDeal }) {
  const last = PreviousDeal.Actions.at(-1);
  return !(last?.Fold && last.IsPlayer);
}

export const play = {
  styleId: 22,
  help: "Make the best five cards from your two and the five on the table, or bet until everyone else folds. Take every chip, or have the most after the last deal.",
  view,
  controls,
  results,
  isNews,
};
