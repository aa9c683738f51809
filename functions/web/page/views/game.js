// A game for a spectator: live while it runs, and then its replay.

import { gameOf } from "../games/index.js";
import { readRecord } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { sleep, visible } from "../lib/waiting.js";
import { liveTag } from "../parts/layout.js";
import { replay } from "../parts/replay.js";
import { sceneOf, Stage } from "../parts/stage.js";
import { poll } from "../parts/watch.js";

const EVERY_MS = 2000;
const SEALED_EVERY_MS = 30_000;

const rulingsOn = ({ Sealed, Voided, Disqualified }) => JSON.stringify([Sealed, Voided, Disqualified]);

export async function gameView({ root, signal }, id, step) {
  let stage, before;

  function show(record) {
    if (record.Status !== "RUNNING") return;
    if (!stage) fill(root, (stage = new Stage(record, gameOf(record.Game), liveTag())).element);
    stage.say(stage.drawLive(record, before, sceneOf(record)) ?? "The game is under way.");
    before = record.View;
  }

  const get = () => readRecord(id, signal);
  const isLast = ({ Status }) => Status === "ENDED";
  let record = await poll(root, signal, { get, show, everyMs: EVERY_MS, slowest: 3, isLast });
  let position = () => (stage || step === "end" ? Infinity : Number(step ?? 0));
  // A sealed replay is drawn again, at the same step, when the tournament closes or the host rules on the game.
  for (;;) {
    const [drawn, rulings] = [new AbortController(), rulingsOn(record)];
    position = await replay(root, AbortSignal.any([signal, drawn.signal]), record, position());
    if (record.Versions) root.append(h("p.note", h("a", { href: `#/hand-in/logs/${id}` }, "Your bot's output")));
    if (!record.Sealed) return;
    while (rulingsOn(record) === rulings) {
      await sleep(SEALED_EVERY_MS, signal);
      await visible(signal);
      record = await get();
    }
    drawn.abort();
  }
}
