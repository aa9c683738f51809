import { h } from "croupier/dom.js";
import { keyButton } from "croupier/keys.js";
import { number } from "croupier/words.js";
import { bySeat, chipsForm } from "croupier/controls.js";

function dealOf(deal, actions, seat) {
  const seatOf = (isPlayer) => (isPlayer ? seat : 1 - seat);
  return {
    DealNumber: deal.DealNumber,
    Dealer: seatOf(deal.IsDealer),
    BoardCards: deal.BoardCards,
    Hands: bySeat(seat, deal.PlayerHand, deal.OpponentHand),
    Actions: actions.map((action) => ({ ...action, Seat: seatOf(action.IsPlayer) })),
  };
}

function endedDealOf(deal, seat) {
  return {
    ...dealOf(deal, deal.Actions, seat),
    Showdown: !deal.Actions.at(-1)?.Fold,
    Nets: bySeat(seat, deal.Net, -deal.Net),
  };
}

function view(state, seat) {
  return {
    ...dealOf(state, state.DealActions, seat),
    DealCount: state.DealCount,
    Round: state.Round,
    Stacks: bySeat(seat, state.PlayerStack, state.OpponentStack),
    Bets: bySeat(seat, state.PlayerRoundBetTotal, state.OpponentRoundBetTotal),
    Pot: state.PotAfterPreviousRound,
    Previous: state.PreviousDeal && endedDealOf(state.PreviousDeal, seat),
    Bankrolls: state.Bankroll === null ? null : bySeat(seat, state.Bankroll, 0 - state.Bankroll),
  };
}

/** Each has the stacks and bankrolls as its deal left them. */
function results({ EndedDeals }, now, seat) {
  const deals = EndedDeals.map((deal) => endedDealOf(deal, seat));
  return deals.map((deal, at) => {
    const wonSince = (index) => deals.slice(at + 1).reduce((sum, later) => sum + later.Nets[index], 0);
    const then = (totals) => totals?.map((total, index) => total - wonSince(index));
    return { ...now, Stacks: then(now.Stacks), Bankrolls: then(now.Bankrolls), Previous: deal };
  });
}

function controls(state, send) {
  const { CallSize, MinRaiseSize, MaxBetSize, PlayerRoundBetTotal: own, OpponentRoundBetTotal: other } = state;
  const buttons = [
    keyButton("F", { disabled: !CallSize, onclick: () => send({ Fold: true }) }, "Fold"),
    keyButton("C", { onclick: () => send({ BetSize: CallSize }) }, CallSize ? `Call ${number(CallSize)}` : "Check"),
  ];
  if (MinRaiseSize === null) return h("div.actions", buttons);
  // People say what they raise to, and the API takes the chips that are added.
  const [least, most] = [own + MinRaiseSize, own + MaxBetSize];
  const potAfterCall = state.PotAfterPreviousRound + 2 * other;
  const presets = [
    ["M", "Min", least],
    ["H", "Half pot", other + potAfterCall / 2],
    ["P", "Pot", other + potAfterCall],
    ["A", "All-in", most],
  ];
  const submit = (total) => send({ BetSize: total - own });
  return chipsForm({ verb: other ? "Raise to" : "Bet", key: "R", least, most, presets, submit }, buttons);
}

function isNews({ PreviousDeal }) {
  const last = PreviousDeal.Actions.at(-1);
  return !(last?.Fold && last.IsPlayer);
}

export const play = {
  styleId: 22,
  help: "Make the best five cards from your two and the five on the table, or bet until your opponent folds. Take every chip, or have more after the last deal.",
  view,
  controls,
  results,
  isNews,
};
