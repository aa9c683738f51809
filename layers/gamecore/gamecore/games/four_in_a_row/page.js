import { h, range } from "croupier/dom.js";
import { plate, seatMark } from "croupier/pieces.js";
import { play } from "./play.js";

const COLUMNS = 7;
const ROWS = 8;
const SEATS = { c: 0, m: 1 };

const token = (seat, attributes = {}) => h(`span.token.seat-${seat}`, attributes, seatMark(seat));
const tokensOn = (board) => board.filter((cell) => cell in SEATS).length;

function column(view, scene, index) {
  const places = range(ROWS).map((row) => row * COLUMNS + index);
  const cell = (place, row) => {
    const seat = SEATS[view.Board[place]];
    const look = view.WinningLine.includes(place) ? "winning" : place === view.LastCell && "last";
    return h("span.hole", seat !== undefined && token(seat, { class: look, "--row": row }));
  };
  const owners = places.map((place) => scene.names[SEATS[view.Board[place]]]).filter(Boolean);
  const label = `Column ${index + 1}: ${owners.reverse().join(", ") || "empty"}`;
  const content = [h("span.column-number", index + 1), places.map(cell)];
  if (!scene.send) return h("div.column", { role: "img", "aria-label": label }, content);
  const onclick = () => scene.send({ Column: index });
  const disabled = owners.length === ROWS;
  return h("button.column", { onclick, disabled, "aria-label": label, "aria-keyshortcuts": index + 1 }, content);
}

function table(view, scene) {
  const won = view.WinningLine.length > 0;
  const next = tokensOn(view.Board) % 2;
  const seat = (index) =>
    plate(scene, index, { moving: !scene.over && next === index, winning: won && next !== index });
  const board = h(
    "div.board",
    { class: won && "won" },
    range(COLUMNS).map((index) => column(view, scene, index)),
  );
  return [seat(0), board, seat(1)];
}

export const page = {
  blurb: "Seven columns, eight rows, and nothing hidden.",
  emblem: () => token(0),
  art: () =>
    h(
      "div.tokens",
      [1, 0, 0, 1, 0, 1, 1, 0].map((seat) => token(seat)),
    ),
  terms: () => [`${COLUMNS} columns, ${ROWS} rows`],
  progress: (view) => `${tokensOn(view.Board)} of ${COLUMNS * ROWS} cells`,
  describe: ({ Move }) => `played column ${Move.Column + 1}`,
  table,
  play,
};
