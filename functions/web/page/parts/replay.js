// Steps through an ended game, by move or by deal.

import { gameOf } from "../games/index.js";
import { fill, h } from "../lib/dom.js";
import { keyButton } from "../lib/keys.js";
import { sleep, visible } from "../lib/waiting.js";
import { number, outcome } from "../lib/words.js";
import { caption } from "./captions.js";
import { costliestDeals, dealList, dealsOf, totalsGraph } from "./deals.js";
import { framesOf } from "./frames.js";
import { shape } from "./pieces.js";
import { playerList } from "./players.js";
import { sceneOf, Stage } from "./stage.js";

const ADDRESS_MS = 400;
const STEP_MS = 1000;
const RESULT_MS = 3000;
const SPEEDS = [1, 2, 4];
const ICONS = {
  First: "M4 4h3v16H4zM21 4v16L8 12z",
  Back: "M16 3l2.5 2.5L12 12l6.5 6.5L16 21l-9-9z",
  Forward: "M8 3L5.5 5.5L12 12l-6.5 6.5L8 21l9-9z",
  Last: "M17 4h3v16h-3zM3 4v16l13-8z",
};

function notes(record, result) {
  return [
    h("p.outcome", result),
    record.Sealed &&
      h("p.note", "Sealed: cards and dice that were never shown stay hidden until the tournament closes."),
    h("a", { href: `arena/games/${record.GameId}` }, "The record, as JSON"),
  ];
}

/** Resolves, once it is drawn, to a function that gives the step on show. */
export async function replay(root, signal, record, firstStep) {
  const frames = await framesOf(record.GameId, signal);
  const { last } = frames;
  const stage = new Stage(
    record,
    gameOf(record.Game),
    h("span.tag", "Replay"),
    record.Sealed && h("span.tag.won", "Sealed"),
  );
  let [step, speed, playing] = [0, SPEEDS[0], null];
  const { game } = stage;
  const deals = dealsOf(record, game, sceneOf(record));
  const result = outcome(record, deals.at(-1)?.after);
  const [graph, list] = deals.length
    ? [totalsGraph, dealList].map((part) => part(deals, game, sceneOf(record), pick))
    : [];
  // `place` is the number of the deal whose result is on the table, and a half more once play has gone on.
  const endedIn = (view) => game.endedNumber(view) ?? 0;
  let [place, seeking] = [0, null];

  /** Returns whether the frame ends a deal, which takes longer to read. */
  async function show(wanted) {
    const at = (step = slider.value = Math.max(0, Math.min(last, wanted)));
    const [frame, earlier] = (await frames.at(at, () => at === step)) ?? [];
    if (!frame) return false;
    const scene = { ...sceneOf(record), over: at === last, text: frame.Text };
    const isNew = earlier ? stage.endedBetween(earlier.View, frame.View) : stage.hasResult(frame.View);
    const ended = isNew && frame.Cause !== "FORFEIT";
    stage.draw(frame.View, scene, ended);
    stage.say(
      caption(frame, earlier?.View, ended, record, game, scene).filter(Boolean).join(" "),
      scene.over && [" ", h("strong", `${result}.`)],
    );
    link.href = `#/games/${record.GameId}/${at}`;
    link.textContent = slider.ariaValueText = `Move ${number(frame.MoveNumber)} of ${number(record.MoveCount)}`;
    if (!seeking) place = endedIn(frame.View) + (isNew ? 0 : 0.5);
    graph?.mark(endedIn(frame.View));
    list?.mark(Math.ceil(place));
    if (stage.element.isConnected) noteAddress();
    return ended;
  }

  // Browsers limit how often the address may change.
  let noting = null;
  function noteAddress() {
    noting ??= setTimeout(() => {
      noting = null;
      if (!signal.aborted) history.replaceState(history.state, "", `#/games/${record.GameId}/${step}`);
    }, ADDRESS_MS);
  }

  function rest() {
    playing?.abort();
    playing = seeking = null;
    playButton.firstChild.data = "Play";
  }

  function report(error) {
    if (error.name !== "AbortError") stage.say(error.message);
  }

  function go(wanted) {
    rest();
    show(wanted).catch(report);
  }

  /** Goes to the deal's end, where the table has its result and the log all of its moves. */
  async function pick(deal) {
    rest();
    [place, seeking] = [deal.number, deal];
    stage.felt.scrollIntoView({ block: "nearest" });
    const end = await frames.firstReaching(deal.number, deals.at(-1).number, endedIn).catch(report);
    if (seeking === deal && end !== undefined) go(end);
  }

  async function play() {
    rest();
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
  function addDeals() {
    const dealButton = (name, key, find) =>
      keyButton(key, { class: "small", onclick: () => find() && pick(find()) }, `${name} ${game.unit}`);
    const buttons = h(
      "div.actions",
      dealButton("Previous", "B", () => deals.findLast((deal) => deal.number < place)),
      dealButton("Next", "N", () => deals.find((deal) => deal.number > place)),
    );
    graph.element.append(buttons);
    stage.controls.after(graph.element);
    stage.story.before(costliestDeals(deals, game, sceneOf(record), pick) || "");
    stage.element.append(list.element);
  }

  const playButton = keyButton("P", { class: "primary", onclick: () => (playing ? rest() : play()) }, "Play");
  const speedButton = keyButton("S", { onclick: changeSpeed }, "Speed 1×");
  const slider = h("input", {
    type: "range",
    max: last,
    "aria-label": "Position",
    oninput: () => go(slider.valueAsNumber),
  });
  const link = h("a.move-link", { title: "A link to this move" });

  fill(stage.players, playerList(record, deals.at(-1)?.after));
  fill(stage.extras, notes(record, result));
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
  if (deals.length) addDeals();
  await show(firstStep);
  fill(root, stage.element);
  return () => step;
}
