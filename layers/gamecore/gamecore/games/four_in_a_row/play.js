import { h } from "croupier/dom.js";

function view({ Board, Color }, seat, before) {
  const added = before ? [...Board.keys()].filter((place) => Board[place] !== before.Board[place]) : [];
  // Against the house, one reply brings both tokens.
  const last = added.find((place) => Board[place] !== Color[0]) ?? added[0] ?? before?.LastCell;
  return { Board, LastCell: last, WinningLine: [] };
}

export const play = {
  styleId: 42,
  help: "Take turns to drop a token down a column. The first to line up four, across, down or on a slant, wins.",
  view,
  controls: () => h("p.note", "Pick a column, or press its number."),
};
