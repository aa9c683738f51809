// A shortcut presses the button that names it, so the keyboard can do exactly what the mouse can.

import { h } from "./dom.js";

const KEY_LABELS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

/** A button with a shortcut, which is shown on it but kept out of its name. */
export function keyButton(key, attributes, ...label) {
  const hint = h("kbd", { "aria-hidden": "true" }, KEY_LABELS[key] ?? key);
  return h("button.button", { type: "button", "aria-keyshortcuts": key, ...attributes }, label, hint);
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const isLetter = /^[a-z]$/i.test(event.key);
    // The only fields beside shortcuts hold numbers, so they need every key but the letters.
    if (event.target.matches("input") && !isLetter) return;
    if (event.key === " " && event.target.matches("button:enabled")) return;
    const key = isLetter ? event.key.toUpperCase() : event.key === " " ? "Space" : event.key;
    const button = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(key ?? "")}"]:enabled`);
    if (!button) return;
    event.preventDefault();
    // A held key may run through a replay, but must not play a string of moves, or run through a show.
    if (!event.repeat || (key.startsWith("Arrow") && !button.matches("[data-once]"))) button.click();
  });
}
