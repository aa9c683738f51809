// The installed games, each drawn and worded by the `page` that its package's page.js exports:
//   table(view, scene): the table, from a spectator's view. It alone is needed; games/plain.js stands in for the rest.
//   blurb, emblem(), art(), terms(rules), progress(view, asResult);
//   describe(frame, before, scene): the frame's move, as the words after its mover's name, or null for none;
//   log(viewOrItsPrevious, scene): a [seat, sentence] for each move, and as a third part any heading that goes above it.
// A game of several deals or rounds adds:
//   unit, endedNumber(view), and for the one that ended last, result, verdict and recap, each of (view, scene).
// For the replay's graph and list of deals, it adds:
//   totals(deals, scene): by seat, what each held at the start and after each of the record's Deals, or null;
//   counters: what those are, if not "Chips". endedNumber and verdict must then make do with a view of Previous alone.
// A game of more than two seats may add isOut(view, seat), and its view may have Mover, the seat whose turn it is.
// For a person's own game, `page.play` has:
//   styleId: the two-seat style with a clock for people; help: the rules in brief;
//   view(state, seat, before, rules): the seat's GameState in the shape of a spectator's view, so that one drawing serves both;
//   controls(state, send): the buttons for a move;
//   results(state, view, seat): a view for each deal that has ended lately, oldest first, if several can end at once;
//   isNews(state): whether the latest is worth a pause.

import { INSTALLED } from "./installed.js"; // The server makes this module from the catalog.
import { KIT } from "./kit.js";
import { plainPage, plainPlay } from "./plain.js";

function pageOf({ id, hasModule }) {
  if (!hasModule) return {};
  try {
    const run = self.croupierGames?.get(id);
    if (!run) throw new Error("It, or a file that it imports, has a syntax error or a top-level await.");
    const { page } = run(KIT);
    if (typeof page?.table !== "function") throw new Error("It must export `page`, with a function `table`.");
    return { ...page };
  } catch (error) {
    console.error(`${id}/page.js failed:`, error);
    return {};
  }
}

function assemble({ id, title }, page = {}) {
  let hasFailed = false;

  /** Once a function of the game's has thrown, the plain ones take over. */
  function over(plain, own = {}) {
    function member([name, standIn]) {
      if (typeof standIn !== "function") return [name, own[name] ?? standIn];
      function guarded(...given) {
        try {
          if (own[name] && !hasFailed) return own[name](...given);
        } catch (error) {
          hasFailed = true;
          console.error(`${id}/page.js failed in ${name}:`, error);
        }
        return standIn(...given);
      }
      return [name, guarded];
    }
    return Object.fromEntries(Object.entries(plain).map(member));
  }

  const plain = plainPage(title);
  const game = { id, title, ...over(plain, page), play: over(plainPlay(), page.play ?? {}) };
  // Without `view`, a seat's state is not in the shape that the game's table draws.
  return { ...game, forSeat: page.play?.view ? game : { ...game, ...plain, terms: game.terms } };
}

export const GAMES = INSTALLED.map((entry) => ({ ...assemble(entry, pageOf(entry)), isInstalled: true }));

const installed = (id) => GAMES.find((game) => game.id === id);

/** The game of a record, which may have been uninstalled since. */
export const gameOf = (id) => installed(id) ?? assemble({ id, title: id });

/** The game that an address names, or else the first. */
export const gameNamed = (id) => installed(id) ?? GAMES[0];
