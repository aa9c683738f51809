import { gameOf } from "../games/index.js";
import { read } from "../lib/api.js";
import { fill, h, refresh } from "../lib/dom.js";
import { number, rating, WHAT_IS_UNRATED } from "../lib/words.js";
import { curve } from "../parts/curve.js";
import { gameList } from "../parts/game-list.js";
import { heading, panel } from "../parts/layout.js";
import { empty } from "../parts/states.js";
import { poll } from "../parts/watch.js";

const EVERY_MS = 20_000; // As often as its list of finished games.

function ratingPanel(record) {
  const figure = (label, value) => h("div", h("dt", label), h("dd", value));
  return panel(
    gameOf(record.Game).title,
    gameOf(record.Game).isInstalled && h("a", { href: `#/leaderboards/${record.Game}` }, "Leaderboard"),
    h(
      "dl.figures",
      figure("Rating", rating(record.Rating)),
      figure("Won", number(record.Wins)),
      figure("Drawn", number(record.Draws)),
      figure("Lost", number(record.Losses)),
    ),
    curve(record.Curve),
  );
}

export async function botView({ root, signal, query }, id) {
  const list = (status, none) => gameList(signal, { path: `bots/${id}/games`, status, none, query, limit: 10 });
  const ratings = h("div.stack");
  function show(bot) {
    const byGames = bot.Ratings.toSorted((a, b) => b.Games - a.Games);
    refresh(
      ratings,
      byGames.length
        ? byGames.map(ratingPanel)
        : panel("Ratings", null, empty(`No rated game yet. ${WHAT_IS_UNRATED}`)),
    );
    if (root.contains(ratings)) return;
    const games = h(
      "div.stack",
      panel("Playing now", null, list("live", "Not in a game.")),
      panel("Finished games", null, list("ended", "No finished game yet.")),
    );
    fill(root, heading(bot.BotId, bot.Team && ["Team ", h("bdi", bot.Team)]), h("div.columns", ratings, games));
  }
  await poll(root, signal, { get: () => read(`bots/${id}`, signal), show, everyMs: EVERY_MS });
}
