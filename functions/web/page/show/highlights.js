// An ended game as passages, each a run of slides that one request fetches: the deals that mattered, or else every move.

import { gameOf } from "../games/index.js";
import { read, readRecord } from "../lib/api.js";
import { range } from "../lib/dom.js";
import { outcome } from "../lib/words.js";
import { caption } from "../parts/captions.js";
import { dealsOf, differ, sizeOf } from "../parts/deals.js";
import { framesOf } from "../parts/frames.js";
import { sceneOf } from "../parts/stage.js";

const STEPS_PER_PAGE = 19; // A page with odds has 20 frames, and a step needs the frame before it too.
const MOST_BIG_DEALS = 4;
const SHARE_OF_THE_BIGGEST = 0.4;
const MOST_EQUAL_DEALS = 10;

/** Their number varies from game to game, so the room can't count down to the last. */
function thoseThatMattered(deals) {
  const bySize = deals.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const big = bySize
    .slice(0, MOST_BIG_DEALS)
    .filter((deal) => sizeOf(deal) >= SHARE_OF_THE_BIGGEST * sizeOf(bySize[0]));
  const stride = Math.ceil(deals.length / MOST_EQUAL_DEALS);
  return differ(deals) ? deals.filter((deal) => big.includes(deal)) : deals.filter((_, at) => at % stride === 0);
}

/** Resolves to a function for each passage, which resolves to its slides. */
export async function highlightsOf(id, signal) {
  const [record, frames] = await Promise.all([readRecord(id, signal), framesOf(id, signal)]);
  const [game, scene] = [gameOf(record.Game), { ...sceneOf(record), winner: null }];
  const endedIn = (view) => game.endedNumber(view) ?? 0;
  const start = game.totals([], scene)?.[0];
  // A game may have no totals for a deal that a forfeit cut short, and a missing graph would foretell the forfeit.
  const whole = game.totals(record.Deals, scene) ? record.Deals : record.Deals.slice(0, -1);
  const deals = dealsOf({ Deals: whole }, game, scene);

  /** `latest` is the view that says which deals have ended. */
  function slide({ View, Text, Odds }, latest, words, { endsDeal = false, isResult = false } = {}) {
    const graph = start && { start, deals: deals.filter((deal) => deal.number <= endedIn(latest)) };
    const table = { game, view: View, graph, isSealed: record.Sealed, odds: !endsDeal && !isResult && Odds };
    table.scene = { ...(isResult ? sceneOf(record) : scene), over: isResult, text: Text };
    return { table, words, endsDeal, result: isResult && outcome(record, deals.at(-1)?.after) };
  }

  function slidesOf(frame, earlier, isResult) {
    const endsDeal = frame.Cause !== "FORFEIT" && endedIn(frame.View) !== endedIn(earlier.View);
    const [move, verdict] = caption(frame, earlier.View, endsDeal, record, game, scene);
    const runOut = endsDeal ? frame.RunOut.map((table, at) => slide(table, earlier.View, at === 0 && move)) : [];
    const words = [runOut.length === 0 && move, verdict].filter(Boolean).join(" ");
    return [...runOut, slide(frame, frame.View, words, { endsDeal, isResult })];
  }

  /** Without `opening`, the first step has been shown already. */
  async function passage(first, last, opening) {
    const { Frames } = await read(`games/${id}/frames`, signal, { from: first, odds: true });
    const later = Frames.slice(1, last - first + 1).flatMap((frame, at) =>
      slidesOf(frame, Frames[at], first + at + 1 === frames.last),
    );
    return opening ? [slide(Frames[0], Frames[0].View, opening, { isResult: first === frames.last }), ...later] : later;
  }

  const endOf = (deal) => frames.firstReaching(deal.number, deals.at(-1).number, endedIn);

  /** The deal at this place among those that ended, or after them all, the one that a forfeit cut short. */
  async function dealAt(place, isLast) {
    const last = isLast ? frames.last : await endOf(deals[place]);
    let first = place > 0 ? await endOf(deals[place - 1]) : 0;
    const [next, before] = await frames.at(Math.min(first + 1, last));
    if (before && next.Cause === "INTERLUDE" && endedIn(next.View) === endedIn(before.View)) first++;
    const name = `${game.unit} ${(deals[place - 1]?.number ?? 0) + 1}`;
    if (last - first > STEPS_PER_PAGE) return passage(last - STEPS_PER_PAGE, last, `Late in ${name}.`);
    return passage(first, last, place > 0 ? `On to ${name}.` : "The game begins.");
  }

  if (!start) {
    const firsts = range(Math.ceil(frames.last / STEPS_PER_PAGE) || 1).map((page) => page * STEPS_PER_PAGE);
    return firsts.map((first) => () => passage(first, frames.last, first === 0 && "The game begins."));
  }
  const final = record.Forfeits.length ? deals.length : deals.length - 1;
  const places = new Set([...thoseThatMattered(deals).map((deal) => deals.indexOf(deal)), final]);
  return [...places].map((place) => () => dealAt(place, place === final));
}
