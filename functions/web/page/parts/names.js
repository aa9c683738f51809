// Names where there may be no room for all of them.

import { h } from "../lib/dom.js";

const SHORT_NAME = 9;
const KEPT_LETTERS = 5;
const LONGEST_IN_A_SENTENCE = 28;

const lettersOf = (name) => Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);

/** A long name is cut in its middle, as names often differ only at the end. */
export function keepingItsEnd(name) {
  const letters = lettersOf(name);
  const cut = letters.length > SHORT_NAME ? -KEPT_LETTERS : letters.length;
  return h("bdi.cut", h("span", letters.slice(0, cut).join("")), h("span", letters.slice(cut).join("")));
}

/** For sentences that name several seats. A name stays whole if it would otherwise look like another. */
export function shortened(names) {
  const cut = (letters) =>
    letters.length > LONGEST_IN_A_SENTENCE ? [...letters.slice(0, 12), "…", ...letters.slice(-8)] : letters;
  const short = names.map((name) => cut(lettersOf(name)).join(""));
  return short.map((name, at) => (short.indexOf(name) === short.lastIndexOf(name) ? name : names[at]));
}
