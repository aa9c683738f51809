// A person's own game. Its address names only the game, so a reload finds the seat again.

import { gameOf } from "../games/index.js";
import { readRecord, Refusal } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { sceneOf, Stage } from "../parts/stage.js";
import { loading } from "../parts/states.js";
import { Clock } from "../play/clock.js";
import { seeItOut } from "../play/ending.js";
import { callAs, savedLogin } from "../play/login.js";
import { runningGames } from "../play/offers.js";
import { pressedMove, takeTurns } from "../play/turns.js";

const WHILE_WAITING = {
  PollForGameState: "Waiting for the arena. The game goes on when it answers.",
  MakeMove: "Waiting for the arena. Your move is kept until it answers.",
  Resign: "Waiting for the arena to take your resignation.",
};

function resignButton(resign) {
  const holder = h("div.actions");
  function offer() {
    fill(holder, h("button.button.small", { onclick: confirm }, "Resign"));
  }
  function withdraw() {
    offer();
    holder.firstChild.focus();
  }
  function confirm() {
    const keep = h("button.button.small", { onclick: withdraw }, "Keep playing");
    fill(holder, keep, h("button.button.small.danger", { onclick: resign }, "Yes, resign"));
    keep.focus();
  }
  offer();
  return holder;
}

export async function seatView({ root, signal }, id) {
  fill(root, loading());
  const login = savedLogin();
  const games = login ? await runningGames(login, signal) : [];
  const PlayerKey = games.find((game) => game.GameId === Number(id))?.PlayerKey;
  if (!PlayerKey) {
    pressedMove(id).set(null);
    return location.replace(`#/games/${id}/end`);
  }
  const record = await readRecord(id, signal, { urgent: true });

  const you = record.Players.indexOf(login.BotId);
  const resigned = new AbortController();
  const playing = AbortSignal.any([signal, resigned.signal]);
  const clock = new Clock(playing);
  const stage = new Stage(record, gameOf(record.Game).forSeat, clock.element);
  const { play } = stage.game;

  async function ask(name, fields) {
    // What the person has pressed is still sent if they turn to another view.
    const stop = { MakeMove: resigned.signal, Resign: new AbortController().signal }[name] ?? playing;
    const onWait = () => stage.say(WHILE_WAITING[name]);
    const reply = await callAs(login, name, { PlayerKey, ...fields }, stop, { spare: true, onWait });
    signal.throwIfAborted();
    if (!reply.GameState) throw new Refusal(reply);
    return reply;
  }

  fill(
    stage.extras,
    h("p.note", play.help),
    resignButton(() => resigned.abort()),
  );
  root.classList.add("seated");
  fill(root, stage.element);
  let last;
  try {
    last = await takeTurns({ stage, scene: sceneOf(record, you), play, clock, ask, signal: playing });
  } catch (error) {
    if (!resigned.signal.aborted) throw error;
    fill(stage.controls);
    last = { state: (await ask("Resign", {})).GameState };
  } finally {
    clock.stop();
  }
  pressedMove(id).set(null);
  await seeItOut(stage, sceneOf(record, you), last, signal);
}
