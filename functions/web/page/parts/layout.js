// Headings, tabs and paging, which every list shares.

import { gameOf, GAMES } from "../games/index.js";
import { h, setTitle } from "../lib/dom.js";

export function heading(title, note, ...extras) {
  setTitle(title);
  return h("header.heading", h("h1", h("bdi", title)), extras, note && h("p.note", note));
}

export function panel(title, link, ...content) {
  return h("section.panel", h("header", h("h2", title), link), content);
}

export function gameTabs(section, current) {
  const tab = ({ id, title }) =>
    h("a", { href: `#/${section}/${id}`, "aria-current": id === current.id && "true" }, title);
  return h("div.tabs", GAMES.map(tab));
}

/** Links to the next page and back to the first. The cursor goes in the address, under this name. */
export function pager(next, query, name = "after") {
  const address = location.hash.split("?")[0];
  if (!next && !query.has(name)) return null;
  return h(
    "div.pager",
    query.has(name) && h("a.button", { href: address }, "First page"),
    next && h("a.button", { href: `${address}?${new URLSearchParams({ [name]: next })}` }, "Next page"),
  );
}

const picture = (selector, id, content) => h(selector, { "aria-hidden": "true", "data-game": id }, content);
export const emblem = (id) => picture("span.emblem", id, gameOf(id).emblem());
export const art = (id) => picture("div.art", id, gameOf(id).art());

/** Commands to type. */
export function shell(...lines) {
  const words = (line) => line.split(" ").map((word, at) => [at > 0 && " ", h("span", word)]);
  return h(
    "pre.shell",
    lines.map((line) => h("code", words(line), "\n")),
  );
}

export const liveTag = () => h("span.tag.live", "Live");
export const botLink = (id, label = id) => h("a", { href: `#/bots/${id}` }, label);
