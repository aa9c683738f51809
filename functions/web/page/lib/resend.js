// Sends a request until the arena answers it, however long that takes: clocks come back whole after an outage.

import { h } from "./dom.js";
import { sleep, until, visible } from "./waiting.js";

const SLOW_MS = 4000;
const FIRST_TIMEOUT_MS = 35_000; // Longer than AWS's gateway waits. It doubles, as a laptop may be slower still.
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = { urgent: 2000, other: 15_000 };

/** The arena gave no answer this time. */
export class NoAnswer extends Error {
  constructor(message, retryAfterMs = 0) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

const notice = h("p.stale", { role: "alert" });
const overdue = new Set();

/** One notice serves all the overdue requests, and goes with the last of them. */
function showNotice(text, done) {
  if (notice.textContent !== text) notice.textContent = text;
  if (!overdue.size) document.body.append(notice);
  if (overdue.has(done)) return;
  overdue.add(done);
  done.addEventListener("abort", () => {
    overdue.delete(done);
    if (!overdue.size) notice.remove();
  });
}

/**
 * Settles as `send(signal)` first does, unless that is with NoAnswer. The options:
 *   urgent: someone is waiting to play, so the pauses are short and go on in a hidden tab;
 *   heldMs: how long the server may hold the request on purpose;
 *   spare: a slow request may be on a dead connection, so one more copy goes beside it;
 *   onWait(text): is told what the notice says;
 *   wanted: a signal that ends the resending, but lets a request that is on its way finish.
 */
export function resend(send, signal, { urgent, heldMs = 0, spare, onWait, wanted = signal }) {
  return until(signal, (resolve, done, reject) => {
    function sayWaiting(text) {
      showNotice(text, done);
      onWait?.(text);
    }

    function onSlow() {
      sayWaiting("The arena is slow to answer. Still waiting.");
      if (spare) keepSending().then(resolve, reject);
      spare = false;
    }

    async function keepSending() {
      const stop = AbortSignal.any([done, wanted]);
      for (let failures = 0, timeoutMs = FIRST_TIMEOUT_MS; ; failures++) {
        const timeout = new AbortController();
        const timers = [setTimeout(onSlow, heldMs + SLOW_MS), setTimeout(() => timeout.abort(), heldMs + timeoutMs)];
        try {
          return await send(AbortSignal.any([done, timeout.signal])).finally(() => timers.forEach(clearTimeout));
        } catch (error) {
          if (done.aborted || !(error instanceof NoAnswer)) throw error;
          if (timeout.signal.aborted) timeoutMs *= 2;
          sayWaiting(`${error.message} Trying again.`);
          const most = Math.min(LONGEST_PAUSE_MS[urgent ? "urgent" : "other"], FIRST_PAUSE_MS * 2 ** failures);
          // At random, so that a room of browsers doesn't come back all at once.
          await sleep(Math.max(error.retryAfterMs, (most * (1 + Math.random())) / 2), stop);
          if (!urgent) await visible(stop);
        }
      }
    }

    keepSending().then(resolve, reject);
  });
}
