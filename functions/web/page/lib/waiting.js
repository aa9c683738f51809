// Waits that end with their view: each rejects when the signal aborts.

/** Calls `start(resolve, done, reject)`. The signal `done` aborts once the wait is over. */
export function until(signal, start) {
  signal.throwIfAborted();
  const done = new AbortController();
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
    start(resolve, done.signal, reject);
  }).finally(() => done.abort());
}

export const sleep = (ms, signal) => until(signal, (resolve) => setTimeout(resolve, ms));

export function visible(signal) {
  return until(signal, (resolve, done) => {
    const check = () => document.hidden || resolve();
    document.addEventListener("visibilitychange", check, { signal: done });
    check();
  });
}
