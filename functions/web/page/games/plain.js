// Any game, shown and played with no knowledge of it: as the server's text drawing, or else as its fields.

import { h } from "../lib/dom.js";
import { plate } from "../parts/pieces.js";

// What every game's state has, and the page shows in other ways or has no use for.
const COMMON_FIELDS = new Set([
  "GameId",
  "GameStatus",
  "EndReason",
  "IsMover",
  "MandatoryResponse",
  "ResponseDeadline",
  "TimeLeftMs",
  "MoveNumber",
  "OpponentId",
  "SeedHash",
  "LegalMoves",
]);

const spaced = (name) => name.replaceAll("_", " ").replace(/(?<=[a-z\d])[A-Z]/g, (first) => ` ${first.toLowerCase()}`);

function valueWords(value, isNested = false) {
  if (value === null) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  const isList = Array.isArray(value);
  const words = isList ? value.map((each) => valueWords(each, true)) : fieldWords(value);
  if (isNested) return `(${words.join(", ")})`;
  return words.join(isList && value.some((each) => each && typeof each === "object") ? "\n" : ", ") || "none";
}

/** Like ["Take 2", "Pass"]. */
function fieldWords(fields) {
  return Object.entries(fields)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => (value === true ? spaced(name) : `${spaced(name)} ${valueWords(value, true)}`));
}

/** A flag that is off says nothing, unless it is the whole move. */
function moveWords(move) {
  const words = fieldWords(Object.fromEntries(Object.entries(move).filter(([, value]) => value !== false)));
  return words.join(", ") || fieldWords(move).join(", ") || "Move";
}

function table(view, scene) {
  const field = ([name, value]) => [h("dt", spaced(name)), h("dd", valueWords(value))];
  const mover = scene.names.length > 2 && !scene.over && view.Mover;
  const text = scene.text || view.Text; // A spectator's, or a seat's own.
  return h(
    "div.text-table",
    h(
      "div.actions",
      scene.names.map((_, seat) => plate(scene, seat, { moving: mover === seat })),
    ),
    text ? h("pre.scroll", text) : h("dl.fields", Object.entries(view).map(field)),
  );
}

export function plainPage(title) {
  const initial = () => h("span.initial", [...title][0]?.toUpperCase());
  return {
    blurb: "One of this arena's own games.",
    unit: "round",
    emblem: initial,
    art: initial,
    terms: fieldWords,
    progress: () => "",
    describe: ({ Move }) => `played ${moveWords(Move)}`,
    log: () => [],
    counters: "Chips",
    totals: () => null,
    endedNumber: () => null,
    isOut: (view, seat) => view.Seats?.[seat]?.Out === true,
    table,
    result: table,
    verdict: () => "",
    recap: () => null,
  };
}

function moveButtons(moves, send) {
  const button = (move) => h("button.button", { onclick: () => send(move) }, moveWords(move));
  return h("div.actions.legal-moves", moves.map(button));
}

export function plainPlay() {
  let typed = ""; // Kept, so that a move that is refused can be mended.

  function moveForm(send) {
    const label = "Your move, as JSON";
    const oninput = () => (typed = field.value);
    const field = h("textarea", { "aria-label": label, placeholder: label, spellcheck: "false", oninput }, typed);
    const problem = h("p.problem", { role: "alert" });
    function onsubmit(event) {
      event.preventDefault();
      try {
        const move = JSON.parse(field.value);
        if (move?.constructor !== Object) throw new Error("It needs braces round it.");
        send(move);
      } catch (error) {
        problem.textContent = `A move is a JSON object. ${error.message}`;
      }
    }
    return h("form.move", { onsubmit }, field, problem, h("button.button.primary", "Send move"));
  }

  return {
    styleId: null,
    help: "You see what a bot in your seat would see, and make the moves that it could make.",
    view: (state) => Object.fromEntries(Object.entries(state).filter(([name]) => !COMMON_FIELDS.has(name))),
    controls: ({ LegalMoves }, send) => (LegalMoves?.length ? moveButtons(LegalMoves, send) : moveForm(send)),
    results: (state, view) => [view],
    isNews: () => true,
  };
}
