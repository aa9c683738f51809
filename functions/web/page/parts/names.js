// Names where there may be no room for all of them.

import { h } from "../lib/dom.js";

const SHORT_NAME = 9;
const KEPT_LETTERS = 5;

/** A long name is cut in its middle, as names often differ only at the end. */
export function keepingItsEnd(name) {
  const letters = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  const cut = letters.length > SHORT_NAME ? -KEPT_LETTERS : letters.length;
  return h("bdi.cut", h("span", letters.slice(0, cut).join("")), h("span", letters.slice(cut).join("")));
}
