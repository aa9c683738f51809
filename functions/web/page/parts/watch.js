// Polling. Every request costs the host money, so it slows while nothing changes and stops while nobody looks.

import { fill, h, refresh } from "../lib/dom.js";
import { sleep, visible } from "../lib/waiting.js";
import { failure, loading } from "./states.js";

const SLOWING = 1.5;

/** Calls `show` with each reply until `isLast`, and returns that one. A Refusal ends it. `slowest` is in intervals. */
export async function poll(target, signal, { get, show, everyMs, slowest = 6, isLast = () => false }) {
  let [last, pace] = [null, 1];
  fill(target, loading());
  for (;;) {
    pace = Math.min(slowest, pace * SLOWING);
    const reply = await get();
    show(reply);
    if (isLast(reply)) return reply;
    const text = JSON.stringify(reply);
    if (text !== last) [last, pace] = [text, 1];
    await sleep(everyMs * pace, signal);
    await visible(signal);
  }
}

/** An element that keeps itself current with what `draw` makes of each reply. */
export function watched(signal, { draw, ...polling }) {
  const target = h("div");
  poll(target, signal, { ...polling, show: (reply) => refresh(target, draw(reply)) }).catch((error) => {
    if (!signal.aborted) fill(target, failure(error));
  });
  return target;
}
