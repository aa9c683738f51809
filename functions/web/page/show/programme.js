// Where the show stands, and where each key takes it.
// A position is `seen`, as `runningOrder` takes it, and `tie`, a tie's Number. Within the tie, it has `at` as well:
// [part, passage, step]. Between ties the board is up, and `tie` is the one that the host chose to come next, if any.

import { isWalkover, slidesFor } from "./slides.js";
import { fingerprint, isDecided, runningOrder } from "./ties.js";

export const BEGINNING = { seen: [] };

/** Of the games that the room has seen any of. */
const fingerprintAt = (tie, [part, passage]) => fingerprint(tie, part + (passage > 0));

/** Returns a function that resolves to what is on show at a position, and its `moves`: each finds another position. */
export function programme(signal) {
  const source = slidesFor(signal);

  return async function stopAt(tournament, position) {
    const { seen } = position;
    const order = runningOrder(tournament, seen);
    const slidesOf = (tie, part, passage) => source.slides(tournament, tie, part, passage);
    const within = (tie, at, earlier = seen) => ({ seen: earlier, tie: tie.Number, at, of: fingerprintAt(tie, at) });
    const firstPart = (tie) => (isWalkover(tournament, tie) ? tie.Games.length : 0);
    const verdictOf = (tie, earlier) => within(tie, [tie.Games.length, 0, 0], earlier);
    const without = (ties) => seen.filter(([number]) => !ties.some((tie) => tie.Number === number));
    const having = (ties) => ({ seen: [...without(ties), ...ties.map((tie) => [tie.Number, fingerprint(tie)])] });
    const another = (tie) => ({ seen, tie: order.due[(order.due.indexOf(tie) + 1) % order.due.length].Number });

    async function endOf(tie, part, passage) {
      passage ??= (await source.passages(tournament, tie, part)).length;
      return within(tie, [part, passage, (await slidesOf(tie, part, passage)).length - 1]);
    }

    function board(chosen) {
      const tie = chosen ?? order.due.find(isDecided) ?? order.due[0];
      const [latest] = seen.findLast(([number]) => order.shown.has(number)) ?? [];
      const last = order.ties.find((each) => each.Number === latest);
      const round = order.due.filter((each) => each.Round === tie.Round && isDecided(each));
      const moves = {
        forward: tie && (() => within(tie, [firstPart(tie), 0, 0])),
        back: last && (() => verdictOf(last, without([last]))),
        tie: tie && isDecided(tie) && (() => verdictOf(tie)),
        round: round.length > 0 && (() => having(round)),
        other: order.due.length > 1 && (() => another(tie)),
        again: last && (() => BEGINNING),
      };
      return { position: { seen, tie: chosen?.Number }, order, tie, moves };
    }

    const tie = order.due.find((each) => each.Number === position.tie);
    // After a ruling, what the room has seen of the tie may no longer be so.
    if (!tie || !position.at || position.of !== fingerprintAt(tie, position.at)) return board(tie);
    const [part, passage, step] = position.at;
    const [slides, game] = [await slidesOf(tie, part, passage), tie.Games[part]];
    const slide = slides?.[step];
    if (!slide || (!game && !isDecided(tie))) return board(tie);

    function forward() {
      if (!game) return having([tie]);
      if (slide.result) return within(tie, [part + 1, 0, 0]);
      return within(tie, step + 1 < slides.length ? [part, passage, step + 1] : [part, passage + 1, 0]);
    }

    function back() {
      if (step > 0) return within(tie, [part, passage, step - 1]);
      if (passage > 0) return endOf(tie, part, passage - 1);
      return part > firstPart(tie) ? endOf(tie, part - 1) : { seen, tie: tie.Number };
    }

    const moves = {
      forward: (!game || game.Points) && forward,
      back,
      game: game?.Points && !slide.result && (() => endOf(tie, part)),
      tie: game && isDecided(tie) && (() => verdictOf(tie)),
      other: game && !game.Points && order.due.length > 1 && (() => another(tie)),
    };
    // The next passage is fetched while the room looks at this one. If that fails, going on to it will say so.
    slidesOf(tie, part, passage + 1).catch(() => {});
    return { position, order, tie, part, slide, moves };
  };
}
