// A tournament for a room, a step at a time. Only what has been shown is ever in the page, and its address never changes.

import { read } from "../lib/api.js";
import { fill, h, refresh, setTitle } from "../lib/dom.js";
import { keyButton } from "../lib/keys.js";
import { saved } from "../lib/saved.js";
import { historyEntry } from "../lib/scrolling.js";
import { sleep } from "../lib/waiting.js";
import { poll } from "../parts/watch.js";
import { board } from "../show/board.js";
import { BEGINNING, programme } from "../show/programme.js";
import { screen } from "../show/screen.js";
import { gameName } from "../show/slides.js";

const EVERY_MS = 5000;
const STEP_MS = 1500;
const RESULT_MS = 4000;
const SKIPS = {
  game: ["G", "Game's result"],
  tie: ["T", "Tie's result"],
  round: ["R", "Round's results"],
  other: ["O", "Another tie"],
  again: ["Home", "Start again"],
};

function whereItIs(tournament, { tie, part, slide }) {
  if (!slide) return "";
  const { table, endsDeal } = slide;
  const inGame = table && [gameName(tournament, part), table.game.progress(table.view, endsDeal)];
  return [tie.Name, ...(inGame ?? [])].filter(Boolean).join(" · ");
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

export async function showView({ root, signal }, id) {
  // A reload keeps the place. Coming to the show afresh does not, or a rehearsal would leave the winner on the screen.
  const kept = saved(`show.${historyEntry()}`, "sessionStorage");
  const stopAt = programme(signal);
  let [tournament, stop, playing] = [null, null, null];
  let going = null; // Finds the position that is being fetched.

  const [title, progress] = [h("bdi"), h("span.progress")];
  const [picture, words] = [h("div.picture"), h("p.caption", { role: "status" })];
  const moveButton = (move, key, label, attributes) => [
    move,
    keyButton(key, { onclick: () => press(move), "data-once": true, ...attributes }, label),
  ];
  const buttons = new Map([
    moveButton("back", "ArrowLeft", "Back", { "aria-keyshortcuts": "ArrowLeft PageUp" }),
    moveButton("forward", "ArrowRight", "Next", { "aria-keyshortcuts": "ArrowRight PageDown Space", class: "primary" }),
    ...Object.entries(SKIPS).map(([move, [key, label]]) => moveButton(move, key, label)),
  ]);
  const playButton = keyButton("P", { onclick: () => (playing ? rest() : play()) }, "Play");
  const [back, forward, ...skips] = buttons.values();
  const element = h(
    "div.show",
    h("header.heading", h("h1", title), progress),
    picture,
    h(
      "footer",
      words,
      h(
        "div.controls",
        // A button that kept the focus would take the next Space for itself, and give away another round's results.
        { onmousedown: (event) => event.preventDefault() },
        h("div.actions", back, forward, playButton),
        h("div.actions", skips),
        h(
          "div.actions",
          document.fullscreenEnabled && keyButton("F", { onclick: toggleFullScreen }, "Full screen"),
          h("a.button", { href: "#/tournaments" }, "Leave"),
        ),
      ),
    ),
  );

  function draw(drawn) {
    const next = stop.slide ? screen(drawn, stop) : board(drawn, stop);
    setTitle((title.textContent = drawn.Name));
    progress.textContent = whereItIs(drawn, stop);
    refresh(picture, next.picture);
    refresh(words, next.words);
    for (const [move, button] of buttons) {
      button.disabled = !stop.moves[move];
      button.hidden = button.disabled && move in SKIPS;
    }
    playButton.disabled = !stop.moves.forward;
    if (!element.isConnected) fill(root, element);
    const inHand = picture.querySelector(".tie.next") ?? picture.querySelector(".round:last-child .tie");
    inHand?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** A later call takes over from one that is still fetching, so an impatient second press skips nothing. */
  async function go(find) {
    const [mine, drawn] = [(going = () => find()), tournament];
    element.ariaBusy = "true";
    try {
      const reached = await stopAt(drawn, await find());
      if (going !== mine || signal.aborted) return;
      stop = reached;
      kept.set(stop.position);
      draw(drawn);
    } catch (error) {
      if (going !== mine || signal.aborted) return;
      rest();
      refresh(words, error.message);
      if (!element.isConnected) fill(root, element);
    }
    going = element.ariaBusy = null;
  }

  function rest() {
    playing?.abort();
    playing = null;
    playButton.firstChild.data = "Play";
  }

  function press(move) {
    rest();
    if (stop) go(stop.moves[move]);
  }

  /** Until the next result of a game or a tie, which is the host's to talk over. */
  async function play() {
    playing = new AbortController();
    const paused = AbortSignal.any([signal, playing.signal]);
    playButton.firstChild.data = "Pause";
    while (!paused.aborted && stop?.moves.forward) {
      await go(stop.moves.forward);
      if (!stop.slide || stop.slide.result || !stop.tie.Games[stop.part]) break;
      await sleep(stop.slide.endsDeal ? RESULT_MS : STEP_MS, paused).catch(() => {});
    }
    if (!paused.aborted) rest();
  }

  function show(latest) {
    if (JSON.stringify(latest) === JSON.stringify(tournament)) return;
    tournament = latest;
    const position = stop?.position ?? kept.get() ?? BEGINNING;
    go(going ?? (() => position));
  }

  root.classList.add("whole-width");
  await poll(root, signal, { get: () => read(`tournaments/${id}`, signal), show, everyMs: EVERY_MS, slowest: 3 });
}
