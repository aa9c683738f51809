// Cards, dice and seats' marks. Shapes are drawn, not typed, as fonts differ between machines.

import { h, svg } from "../lib/dom.js";
import { number, signed } from "../lib/words.js";
import { keepingItsEnd } from "./names.js";

export const FACE_DOWN = "XX";

const SUITS = {
  S: [
    "spades",
    "M12 1C9 6 2 9 2 14a5 5 0 0 0 8.8 3.2C10.6 20 9.6 22 8 23h8c-1.6-1-2.6-3-2.8-5.8A5 5 0 0 0 22 14c0-5-7-8-10-13z",
  ],
  H: [
    "hearts",
    "M12 22.5C9 17.5 1.5 13.5 1.5 7.8A5.5 5.5 0 0 1 12 5.6a5.5 5.5 0 0 1 10.5 2.2c0 5.7-7.5 9.7-10.5 14.7z",
  ],
  D: ["diamonds", "M12 .5q4 6.5 9 11.5q-5 5-9 11.5q-4-6.5-9-11.5q5-5 9-11.5z"],
  C: [
    "clubs",
    "M8.2 9.3a5 5 0 1 1 7.6 0a5 5 0 1 1-2.7 7.5c.3 3 1.2 5.2 2.9 6.2H8c1.7-1 2.6-3.2 2.9-6.2a5 5 0 1 1-2.7-7.5z",
  ],
};
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]]; // On a grid of nine.
const SEAT_SHAPES = [
  "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18zm0 5a4 4 0 1 1 0 8a4 4 0 0 1 0-8z",
  "M12 1l11 11l-11 11L1 12z",
  "M12 2l11 19H1z",
  "M3 3h18v18H3z",
  "M12 1l3.2 7.3l7.8.7l-5.9 5.3L18.8 22L12 18l-6.8 4l1.7-7.7L1 9l7.8-.7z",
  "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z",
];

export const shape = (path, attributes = {}) =>
  svg("svg.shape", { viewBox: "0 0 24 24", "aria-hidden": "true", ...attributes }, svg("path", { d: path }));

/** Each seat has a shape as well as a colour. */
export const seatMark = (seat) =>
  shape(SEAT_SHAPES[seat % SEAT_SHAPES.length], { class: `mark seat-${seat % SEAT_SHAPES.length}` });

/** Without a code, the place where a card will go. */
export function card(code) {
  if (!code) return h("span.card.place");
  if (code === FACE_DOWN) return h("span.card.back", { role: "img", "aria-label": "face-down card" });
  const [rank, suit] = code;
  const [suitName, path] = SUITS[suit];
  const attributes = { class: suitName, role: "img", "aria-label": `${RANK_NAMES[rank] ?? rank} of ${suitName}` };
  return h("span.card", attributes, h("b", rank === "T" ? "10" : rank), shape(path), shape(path));
}

export const cards = (codes) => h("div.cards", codes.map(card));

/** Without a face, a die under its cup. */
export function die(face, look) {
  const pip = (place) => svg("circle", { cx: 6.5 + 5.5 * (place % 3), cy: 6.5 + 5.5 * Math.floor(place / 3), r: 2.2 });
  const label = face ? `die showing ${face}` : "hidden die";
  const attributes = { class: face ? look : "hidden", viewBox: "0 0 24 24", role: "img", "aria-label": label };
  return svg("svg.die", attributes, face ? PIPS[face].map(pip) : svg("text", { x: 12, y: 17 }, "?"));
}

export const chips = (amount) => h("span.chips", number(amount));
export const net = (amount) => h("span.net", { class: amount > 0 ? "up" : amount < 0 && "down" }, signed(amount));

/** A seat's name, with whatever its game adds. */
export function plate(scene, seat, { moving = false, winning = false }, ...details) {
  // Once the game is over, the ring is for its winner and not the last deal's.
  if (scene.over) winning = scene.winner === seat;
  const name = scene.names[seat];
  return h(
    "div.plate",
    { class: winning ? "winning" : moving && "moving" },
    seatMark(seat),
    scene.names.length > 2 ? h("span.name", { title: name }, keepingItsEnd(name)) : h("bdi.name", name),
    details,
    moving && h("span.tag.turn", "to move"),
  );
}
