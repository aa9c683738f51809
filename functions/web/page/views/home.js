import { GAMES } from "../games/index.js";
import { h } from "../lib/dom.js";
import { gameList } from "../parts/game-list.js";
import { art, panel } from "../parts/layout.js";
import { tournamentList } from "./tournaments.js";
import { commands } from "./write.js";

const ROWS = 5;

function tile({ id, title, blurb }) {
  return h("a.tile", { href: `#/play/${id}` }, art(id), h("h2", title), h("p.note", blurb));
}

export function homeView({ root, signal }) {
  const more = (href, text) => h("a", { href }, text);
  const list = (status, none) => gameList(signal, { status, none, limit: ROWS });
  root.append(
    h(
      "section.hero",
      h(
        "div",
        h("h1", "Write a bot. ", h("em", "Deal it in.")),
        h("p.note", "An arena where programs play cards, dice and a board game. Watch them, or take a seat yourself."),
        h(
          "div.actions",
          h("a.button.primary", { href: "#/play" }, "Play a game"),
          h("a.button", { href: "#/games" }, "Watch"),
        ),
      ),
      panel("Write a bot", more("#/write", "More"), commands(GAMES[0])),
    ),
    h("div.tiles", GAMES.map(tile)),
    h(
      "div.columns",
      panel("Live now", more("#/games", "All games"), list("live", "No game is being played.")),
      panel("Recent", more("#/games", "All games"), list("ended", "No game has ended in the last week.")),
      panel("Tournaments", more("#/tournaments", "All tournaments"), tournamentList(signal, { most: ROWS })),
    ),
  );
}
