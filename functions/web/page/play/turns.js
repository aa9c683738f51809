// A person's turns: show the state, take a move or wait for one, until the game ends.

import { Refusal } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { keyButton } from "../lib/keys.js";
import { saved } from "../lib/saved.js";
import { sleep, until, visible } from "../lib/waiting.js";
import { listed } from "../lib/words.js";

const HELD_POLL_MS = 5000;
// At a larger table, a move that falls between two polls does not end the second one's wait.
const LARGER_TABLE_POLL_MS = 1000;
const IDLE_POLL_MS = 1000; // The least time between polls with no news, where the host cuts waits short.
const RESULT_MS = 6000;
const RESULT_SHARE = 1 / 3; // Of the time left to move: reading a result must not lose the game.
const SETTLE_MS = 600;
const OVERDUE_MS = 500;
const MOVED_ON = "The game had moved on, perhaps in another tab. It is your move again.";
const CHOOSE_AGAIN = "That changed the table before your move arrived. Choose again.";

const lastReported = saved("reported"); // So that a reload neither repeats a result nor skips one.

/** The move that the arena has yet to answer, so that it is still sent after a reload. */
export const pressedMove = (gameId) => saved(`move.${gameId}`);

/** The second click of a double click must not press the button that has just taken the first one's place. */
function ignoreStrayClicks(element) {
  let pressed;
  function check(event) {
    const button = event.target.closest("button");
    if (event.detail < 2 || !button || !pressed || pressed.isConnected) {
      pressed = button;
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
  element.addEventListener("click", check, { capture: true });
}

/**
 * `ask` makes a call for this seat, and returns a reply that has a GameState.
 * Resolves to the last state and its view, once the game is over for this seat, or the seat is out and the game runs on.
 */
export async function takeTurns({ stage, scene, play, clock, ask, signal }) {
  const isLarger = scene.names.length > 2;
  const outIn = (view) => [...scene.names.keys()].filter((seat) => isLarger && stage.game.isOut(view, seat));
  let knownOut; // The seats that were out when the person last moved.

  // Someone who moves by keyboard on the table itself starts their next move where they made the last.
  const tableButtons = () => [...stage.felt.querySelectorAll("button")];
  let focusedButton = -1;
  stage.felt.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

  /** Shows what `draw` makes of a callback, and resolves to what that is called with, or to null after `ms`. */
  async function prompt(ms, draw) {
    const answer = await until(signal, (resolve, done) => {
      const timer = setTimeout(resolve, ms, null);
      done.addEventListener("abort", () => clearTimeout(timer));
      fill(stage.controls, draw(resolve));
    });
    focusedButton = tableButtons().findIndex((button) => button.matches(":focus-visible"));
    // The pressed button is about to go, and Tab should go on from here.
    if (stage.element.contains(document.activeElement)) stage.controls.focus({ preventScroll: true });
    fill(stage.controls);
    return answer;
  }

  async function showResult(view, timeLeftMs) {
    stage.draw(view, scene, true);
    stage.say(stage.game.verdict(view, scene));
    const next = (done) =>
      h("div.actions", keyButton("N", { class: "primary", onclick: done }, `Next ${stage.game.unit}`));
    // A click that was meant for Next must not land on a move.
    if (!(await prompt(Math.min(RESULT_MS, timeLeftMs * RESULT_SHARE), next))) await sleep(SETTLE_MS, signal);
  }

  const isKnockedOut = (state, view) => state.GameStatus === "RUNNING" && outIn(view).includes(scene.you);

  /** Shows each deal or round that has ended and has not been shown. */
  async function report(state, view, deadline) {
    const results = play.results(state, view, scene.you).filter((each) => stage.hasResult(each));
    for (const result of results) {
      const [number, isLatest] = [stage.game.endedNumber(result), result === results.at(-1)];
      if (number <= reported) continue;
      // The latest stays in sight anyway: beside the next deal, or on the table once the game is played out.
      const isLastWord = state.EndReason === "FINISHED" || isKnockedOut(state, view);
      const staysInSight = isLatest && (isLastWord || !play.isNews(state));
      if (!staysInSight) await showResult(result, deadline - performance.now());
      reported = number;
      lastReported.set({ GameId: state.GameId, number });
    }
  }

  async function move({ GameState: state, Result, ErrorMessage }, view, deadline) {
    const movedOn = departures(view) ? [departures(view), CHOOSE_AGAIN] : MOVED_ON;
    const usual = [departures(view), lastWords(view), h("strong", "Your move.")];
    stage.say((Result === "NOT_YOUR_MOVE" ? movedOn : ErrorMessage) ?? usual);
    knownOut = outIn(view);
    const pressed = pressedMove(state.GameId);
    const earlier = pressed.get();
    const controls = (send) => {
      stage.draw(view, { ...scene, send });
      tableButtons()[focusedButton]?.focus({ preventScroll: true });
      return play.controls(state, send);
    };
    const isUnplayed = earlier?.MoveNumber === state.MoveNumber;
    const Move = isUnplayed ? earlier.Move : await prompt(deadline + OVERDUE_MS - performance.now(), controls);
    clock.stop();
    stage.draw(view, scene);
    const poll = () => ask("PollForGameState", { MaximumWaitTime: 0 });
    if (!Move) return poll();
    pressed.set({ Move, MoveNumber: state.MoveNumber });
    try {
      const reply = await ask("MakeMove", { Move, MoveNumber: state.MoveNumber });
      pressed.set(null);
      return reply;
    } catch (error) {
      // A typed move may be one that the arena can't read. It is still the person's turn.
      if (!(error instanceof Refusal)) throw error;
      pressed.set(null);
      return { ...(await poll()), ErrorMessage: error.message };
    }
  }

  function lastWords(view) {
    const [seat, words] = stage.game.log(view, scene).at(-1) ?? [];
    return words !== undefined && seat !== scene.you && `${words}. `;
  }

  function departures(view) {
    const gone = outIn(view).filter((seat) => !knownOut.includes(seat));
    return gone.length > 0 && `${listed(gone.map(scene.who))} ${gone.length > 1 ? "are" : "is"} out of the game. `;
  }

  async function wait(state, view) {
    stage.draw(view, scene);
    const mover = isLarger ? view.Mover : 1 - scene.you;
    stage.say(departures(view), `Waiting for ${mover in scene.names ? scene.who(mover) : "the others"}.`);
    await visible(signal);
    const asked = performance.now();
    const reply = await ask("PollForGameState", { MaximumWaitTime: isLarger ? LARGER_TABLE_POLL_MS : HELD_POLL_MS });
    const timeless = (each) => JSON.stringify({ ...each, TimeLeftMs: 0 });
    if (timeless(reply.GameState) === timeless(state)) await sleep(asked + IDLE_POLL_MS - performance.now(), signal);
    return reply;
  }

  ignoreStrayClicks(stage.element);
  let reply = await ask("PollForGameState", { MaximumWaitTime: 0 });
  const kept = lastReported.get();
  let reported = kept?.GameId === reply.GameState.GameId ? kept.number : 0;
  let view;
  for (;;) {
    const state = reply.GameState;
    const isRunning = state.GameStatus === "RUNNING";
    const deadline = isRunning ? performance.now() + state.TimeLeftMs : Infinity;
    view = play.view(state, scene.you, view, scene.rules);
    knownOut ??= outIn(view);
    if (state.IsMover) clock.start(deadline);
    await report(state, view, deadline);
    if (!isRunning || isKnockedOut(state, view)) return { state, view };
    reply = await (state.IsMover ? move(reply, view, deadline) : wait(state, view));
  }
}
