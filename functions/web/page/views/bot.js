import { gameOf } from "../games/index.js";
import { read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { number, rating } from "../lib/words.js";
import { curve } from "../parts/curve.js";
import { gameList } from "../parts/game-list.js";
import { heading, panel } from "../parts/layout.js";
import { empty, loading } from "../parts/states.js";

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
  fill(root, loading());
  const bot = await read(`bots/${id}`, signal);
  const list = (status, none) => gameList(signal, { path: `bots/${id}/games`, status, none, query, limit: 10 });
  fill(
    root,
    heading(bot.BotId, bot.Team && ["Team ", h("bdi", bot.Team)]),
    h(
      "div.columns",
      h(
        "div.stack",
        bot.Ratings.length
          ? bot.Ratings.toSorted((a, b) => b.Games - a.Games).map(ratingPanel)
          : panel("Ratings", null, empty("No rated game yet.")),
      ),
      h(
        "div.stack",
        panel("Playing now", null, list("live", "Not in a game.")),
        panel("Finished games", null, list("ended", "No finished game yet.")),
      ),
    ),
  );
}
