// An ended game's frames, each page of which is fetched once.

import { read } from "../lib/api.js";

const STEPS_PER_PAGE = 99; // A page has 100 frames, and a step needs the frame before it too.

const startOf = (step) => Math.max(0, step - 1 - ((step - 1) % STEPS_PER_PAGE));

export async function framesOf(id, signal) {
  const pages = new Map();
  let fetching = null;

  /** One page at a time, so that dragging the slider can't pile requests on a slow server. */
  const fetchPage = (step) =>
    (fetching ??= read(`games/${id}/frames`, signal, { from: startOf(step) })
      .then((page) => (pages.set(startOf(step), page.Frames), page))
      .finally(() => (fetching = null)));

  /** The step's frame and the one before it, or null if it stops being wanted before its page is here. */
  async function at(step, isWanted = () => true) {
    while (isWanted() && !pages.has(startOf(step))) await fetchPage(step);
    return isWanted() ? [step, step - 1].map((each) => pages.get(startOf(step))[each - startOf(step)]) : null;
  }

  const last = (await fetchPage(0)).Total - 1;

  /** The first step at which `measure(view)`, which rises from 0 to `most`, has reached `goal`. */
  async function firstReaching(goal, most, measure) {
    let [low, high] = [
      { step: -1, value: 0 },
      { step: last, value: most },
    ];
    while (high.step - low.step > 1) {
      // Deals are much of a length, so a guess in proportion mostly lands on the right page.
      const guess = low.step + ((high.step - low.step) * (goal - 0.5 - low.value)) / (high.value - low.value);
      const step = Math.max(low.step + 1, Math.min(high.step - 1, Math.round(guess)));
      const value = measure((await at(step))[0].View);
      if (value < goal) low = { step, value };
      else high = { step, value };
    }
    return high.step;
  }

  return { last, at, firstReaching };
}
