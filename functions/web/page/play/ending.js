// The end of a person's game, which at a larger table may come while the others play on.

import { readRecord } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { saved } from "../lib/saved.js";
import { sleep, until, visible } from "../lib/waiting.js";
import { HOW_IT_ENDED, isLargerTable, isVoid, ordinal, outcome } from "../lib/words.js";
import { playerList } from "../parts/players.js";
import { sceneOf } from "../parts/stage.js";

const WATCH_EVERY_MS = 2000;
const AFTER = { TIMEOUT: "You ran out of time", RESIGNED: "You resigned", DISQUALIFIED: "You were disqualified" };

/** The game that the person was last knocked out of. The arena lists it as theirs until it ends. */
export const knockedOutOf = saved("knocked-out");

const final = (words) => h("strong.final", `${words}.`);

function placeWords(rank, seats, reason, isShared = false) {
  return `${AFTER[reason] ? `${AFTER[reason]}, and` : "You"} came ${isShared ? "joint " : ""}${ordinal(rank)} of ${seats}`;
}

function endWords(record, you) {
  if (isVoid(record) || record.Disqualified?.length) return outcome(record);
  if (!isLargerTable(record)) {
    if (record.Winner === null) return outcome(record);
    return `You ${record.Winner === you ? "won" : "lost"}${HOW_IT_ENDED[record.Reason]}`;
  }
  if (record.Winner === you) return "You won";
  const ranks = record.Ranks;
  const reason = record.Forfeits.find(({ Seats }) => Seats.includes(you))?.Reason;
  return placeWords(ranks[you], ranks.length, reason, ranks.indexOf(ranks[you]) !== ranks.lastIndexOf(ranks[you]));
}

function showEnd(stage, record, you) {
  const scene = { ...sceneOf(record, you), over: true, text: record.Text };
  const playedOut = record.Reason === "FINISHED" && stage.hasResult(record.View) && !isVoid(record);
  stage.draw(record.View, scene, playedOut);
  stage.say(playedOut && `${stage.game.verdict(record.View, scene)} `, final(endWords(record, you)));
  stage.element.classList.add("over");
  fill(stage.players, playerList(record, stage.game.totals(record.Deals, scene)?.at(-1)));
  fill(
    stage.controls,
    h("a.button.primary", { href: `#/play/${record.Game}` }, "Play again"),
    h("a.button", { href: `#/games/${record.GameId}` }, "Watch the replay"),
  );
  stage.controls.focus({ preventScroll: true });
}

/** Takes what `takeTurns` resolved to, and stays with the game until it ends. */
export async function seeItOut(stage, scene, { state, view }, signal) {
  const isKnockedOut = state.GameStatus === "RUNNING";
  const leave = h("a.button", { href: `#/play/${stage.game.id}` }, "Leave the table");
  // A seat that is knocked out has no rank yet: one that leaves later may come below it.
  const standing = state.Rank ? placeWords(state.Rank, scene.names.length, state.EndReason) : "You are out";
  fill(stage.extras);
  if (scene.names.length > 2) scrollTo(0, 0); // Resign is under a long list of moves.
  if (isKnockedOut) knockedOutOf.set(state.GameId);
  if (isKnockedOut && view) {
    stage.draw(view, scene, true);
    stage.say(stage.hasResult(view) && `${stage.game.verdict(view, scene)} `, final(standing));
    await until(signal, (onclick) => {
      fill(stage.controls, h("button.button.primary", { onclick }, "Keep watching"), leave);
      stage.controls.focus({ preventScroll: true });
    });
  }
  for (let before; ;) {
    const record = await readRecord(state.GameId, signal, { urgent: true });
    if (record.Status === "ENDED") return showEnd(stage, record, scene.you);
    stage.say(stage.drawLive(record, before, scene) ?? "The others play on.", " ", final(standing));
    if (!before) {
      fill(stage.controls, leave);
      stage.controls.focus({ preventScroll: true });
    }
    before = record.View;
    await sleep(WATCH_EVERY_MS, signal);
    await visible(signal);
  }
}
