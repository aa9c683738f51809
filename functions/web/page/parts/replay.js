// Steps through an ended game's frames, fetching each page of them once.

import { gameOf } from "../games/index.js";
import { read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { keyButton } from "../lib/keys.js";
import { sleep, visible } from "../lib/waiting.js";
import { number, outcome } from "../lib/words.js";
import { shape } from "./pieces.js";
import { sceneOf, Stage } from "./stage.js";

const STEPS_PER_PAGE = 99; // A page has 100 frames, and a step needs the frame before it too.
const STEP_MS = 1000;
const RESULT_MS = 3000;
const SPEEDS = [1, 2, 4];
const FORFEITS = { TIMEOUT: "ran out of time", RESIGNED: "resigned", DISQUALIFIED: "was disqualified" };
const ICONS = {
  First: "M4 4h3v16H4zM21 4v16L8 12z",
  Back: "M16 3l2.5 2.5L12 12l6.5 6.5L16 21l-9-9z",
  Forward: "M8 3L5.5 5.5L12 12l-6.5 6.5L8 21l9-9z",
  Last: "M17 4h3v16h-3zM3 4v16l13-8z",
};

/** Fetches one page at a time, so that dragging the slider can't pile requests on a slow server. */
function framesOf(id, signal) {
  const pages = new Map();
  const startOf = (step) => Math.max(0, step - 1 - ((step - 1) % STEPS_PER_PAGE));
  let fetching = null;
  return {
    has: (step) => pages.has(startOf(step)),
    /** Resolves to the page that was on its way, or else to the step's. */
    fetch: (step) =>
      (fetching ??= read(`games/${id}/frames`, signal, { from: startOf(step) })
        .then((page) => (pages.set(startOf(step), page.Frames), page))
        .finally(() => (fetching = null))),
    /** The step's frame, and the one before it. */
    at: (step) => [step, step - 1].map((each) => pages.get(startOf(step))[each - startOf(step)]),
  };
}

function whatHappened(frame, before, record, game, scene) {
  if (frame.Cause === "MOVE") {
    const words = game.describe(frame, before, scene);
    return words && `${scene.who(frame.Seat)} ${words}.`;
  }
  if (frame.Cause !== "FORFEIT") return frame.Cause === "START" ? "The game begins." : `The next ${game.unit} begins.`;
  const { Reason } = record.Forfeits.find(({ Seats }) => Seats.includes(frame.Forfeited[0]));
  return Reason === "VOID" ? "" : frame.Forfeited.map((seat) => `${scene.who(seat)} ${FORFEITS[Reason]}.`).join(" ");
}

function notes(record) {
  return [
    h("p.outcome", outcome(record)),
    record.Sealed &&
      h("p.note", "Sealed: cards and dice that were never shown stay hidden until the tournament closes."),
    h("a", { href: `/arena/games/${record.GameId}` }, "The record, as JSON"),
  ];
}

export async function replay(root, signal, record, firstStep) {
  const frames = framesOf(record.GameId, signal);
  const last = (await frames.fetch(0)).Total - 1;
  const stage = new Stage(
    record,
    gameOf(record.Game),
    h("span.tag", "Replay"),
    record.Sealed && h("span.tag.won", "Sealed"),
  );
  let [step, speed, playing] = [0, SPEEDS[0], null];

  /** Returns whether the frame ends a deal, which takes longer to read. */
  async function show(wanted) {
    const at = (step = slider.value = Math.max(0, Math.min(last, wanted)));
    while (at === step && !frames.has(at)) await frames.fetch(at);
    if (at !== step) return false;
    const [frame, earlier] = frames.at(at);
    const scene = { ...sceneOf(record), over: at === last, text: frame.Text };
    const ended = frame.Cause === "MOVE" && stage.endedBetween(earlier.View, frame.View);
    stage.draw(frame.View, scene, ended);
    stage.say(
      whatHappened(frame, earlier?.View, record, stage.game, scene),
      ended && ` ${stage.game.verdict(frame.View, scene)}`,
      scene.over && [" ", h("strong", `${outcome(record)}.`)],
    );
    link.href = `#/games/${record.GameId}/${at}`;
    link.textContent = slider.ariaValueText = `Move ${number(frame.MoveNumber)} of ${number(record.MoveCount)}`;
    return ended;
  }

  // Browsers limit how often the address may change, so it follows only once the replay rests.
  let resting;
  function rest() {
    playing?.abort();
    playing = null;
    playButton.firstChild.data = "Play";
    clearTimeout(resting);
    resting = setTimeout(
      () => signal.aborted || history.replaceState(null, "", `#/games/${record.GameId}/${step}`),
      300,
    );
  }

  function report(error) {
    if (error.name !== "AbortError") stage.say(error.message);
  }

  function go(wanted) {
    rest();
    show(wanted).catch(report);
  }

  async function play() {
    playing = new AbortController();
    const stop = AbortSignal.any([signal, playing.signal]);
    playButton.firstChild.data = "Pause";
    try {
      for (let next = step < last ? step + 1 : 0; next <= last; next++) {
        const ended = await show(next);
        if (next < last) await sleep((ended ? RESULT_MS : STEP_MS) / speed, stop);
        await visible(stop);
      }
    } catch (error) {
      report(error);
    }
    if (!stop.aborted) rest();
  }

  function changeSpeed() {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    speedButton.firstChild.data = `Speed ${speed}×`;
  }

  const stepButton = (name, key, target) =>
    keyButton(
      key,
      { class: "icon", "aria-label": name, title: `${name} (${key})`, onclick: () => go(target()) },
      shape(ICONS[name]),
    );
  const playButton = keyButton("P", { class: "primary", onclick: () => (playing ? rest() : play()) }, "Play");
  const speedButton = keyButton("S", { onclick: changeSpeed }, "Speed 1×");
  const slider = h("input", {
    type: "range",
    max: last,
    "aria-label": "Position",
    oninput: () => go(slider.valueAsNumber),
  });
  const link = h("a.move-link", { title: "A link to this move" });

  fill(stage.extras, notes(record));
  fill(
    stage.controls,
    h("div.scrubber", slider, link),
    stepButton("First", "Home", () => 0),
    stepButton("Back", "ArrowLeft", () => step - 1),
    playButton,
    stepButton("Forward", "ArrowRight", () => step + 1),
    stepButton("Last", "End", () => last),
    speedButton,
  );
  await show(firstStep);
  fill(root, stage.element);
}
