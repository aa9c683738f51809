import { gameNamed } from "../games/index.js";
import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { number, rating, WHAT_IS_UNRATED } from "../lib/words.js";
import { botLink, gameTabs, heading, pager } from "../parts/layout.js";
import { empty } from "../parts/states.js";
import { watched } from "../parts/watch.js";

const EVERY_MS = 30_000;

function board(bots) {
  const best = Math.max(1, bots[0].Rating);
  const row = (bot) =>
    h(
      "tr",
      h("td", h("span.rank", { class: `rank-${bot.Rank}` }, bot.Rank)),
      h("th.who", { scope: "row" }, botLink(bot.BotId)),
      h("td.wide.bar-cell", h("span.bar", { "--share": Math.max(0, bot.Rating) / best })),
      h("td.score", rating(bot.Rating)),
      h("td.wide", number(bot.Games)),
      h("td.narrow", [bot.Wins, bot.Draws, bot.Losses].map(number).join("–")),
      [bot.Wins, bot.Draws, bot.Losses].map((amount) => h("td.wide", number(amount))),
    );
  const head = [
    h("th", "Rank"),
    h("th.who", "Bot"),
    h("td.wide"),
    h("th", "Rating"),
    h("th.wide", "Games"),
    h("th.narrow", "W–D–L"),
  ];
  const results = ["Won", "Drawn", "Lost"].map((name) => h("th.wide", name));
  return h("table.ranking", h("thead", h("tr", head, results)), h("tbody", bots.map(row)));
}

export function leaderboardsView({ root, signal, query }, id) {
  const game = gameNamed(id);
  const none = () =>
    empty("No rated game has been played yet.", h("a.button", { href: `#/write/${game.id}` }, "Write a bot"));
  root.append(
    heading("Leaderboards", `A rating is cautious: the bot is very likely at least this strong. ${WHAT_IS_UNRATED}`),
    gameTabs("leaderboards", game),
    h(
      "section.panel",
      watched(signal, {
        get: () => read(`leaderboards/${game.id}`, signal, { after: query.get("after") }),
        draw: ({ Bots, Next }) => [Bots.length ? board(Bots) : none(), pager(Next, query)],
        everyMs: EVERY_MS,
      }),
    ),
  );
}
