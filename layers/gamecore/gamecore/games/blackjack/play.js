import { h } from "croupier/dom.js";
import { keyButton } from "croupier/keys.js";
import { FACE_DOWN } from "croupier/pieces.js";
import { bySeat, chipsForm } from "croupier/controls.js";

let lastBet = 50;

function total(cards) {
  if (cards.includes(FACE_DOWN)) return 0;
  const hard = cards.reduce((sum, [rank]) => sum + ("A23456789".indexOf(rank) + 1 || 10), 0);
  return hard <= 11 && cards.some(([rank]) => rank === "A") ? hard + 10 : hard;
}

function hand(PlayerCards, DealerCards, rest) {
  return { PlayerCards, DealerCards, PlayerTotal: total(PlayerCards), DealerTotal: total(DealerCards), ...rest };
}

function view(state, seat, before) {
  const stack = state.PlayerStack + state.PlayerBet;
  // The state doesn't say what a deal paid, so after a reload that is unknown.
  const Net = before ? stack - before.Stacks[seat] : null;
  const ended = hand(state.PreviousDealPlayerCards, state.PreviousDealDealerCards, {
    Result: state.PreviousDealResult,
    Net,
  });
  const previous = state.DealNumber > 1 ? { DealNumber: state.DealNumber - 1, Hands: bySeat(seat, ended, null) } : null;
  return {
    DealNumber: state.DealNumber,
    CardsRemaining: state.CardsRemaining,
    Stacks: bySeat(seat, stack, state.OpponentStack),
    Hands: bySeat(seat, hand(state.PlayerCards, state.DealerCards, { Bet: state.PlayerBet }), null),
    Previous: before?.DealNumber === state.DealNumber ? before.Previous : previous,
  };
}

function controls(state, send) {
  if (state.Round > 1) {
    const action = (label) => keyButton(label[0], { onclick: () => send({ Action: label.toUpperCase() }) }, label);
    return h("div.actions", ["Hit", "Stand", "Double"].map(action));
  }
  const most = state.PlayerStack;
  const presets = [
    ["M", "Min", 1],
    ["T", "A tenth", most / 10],
    ["Q", "A quarter", most / 4],
    ["A", "All-in", most],
  ];
  const submit = (BetSize) => send({ BetSize: (lastBet = BetSize) });
  return chipsForm({ verb: "Bet", key: "B", least: 1, most, first: lastBet, presets, submit });
}

export const play = {
  styleId: 32,
  help: "Get closer to 21 than the dealer without going over. Your opponent gets the same cards. The larger stack wins when the shoe or a stack runs out.",
  view,
  controls,
};
