// Shows the view that the address's hash names. A view stops all its work when its signal aborts.

import { h } from "./lib/dom.js";
import { listenForKeys } from "./lib/keys.js";
import { scrollForNewAddress, watchScrolling } from "./lib/scrolling.js";
import { empty, failure } from "./parts/states.js";
import { botView } from "./views/bot.js";
import { gameView } from "./views/game.js";
import { gamesView } from "./views/games.js";
import { handInView, logView, versionView } from "./views/hand-in.js";
import { homeView } from "./views/home.js";
import { ladderView } from "./views/ladder.js";
import { leaderboardsView } from "./views/leaderboards.js";
import { lobbyView } from "./views/lobby.js";
import { seatView } from "./views/seat.js";
import { showView } from "./views/show.js";
import { teamView, tournamentsView, tournamentView } from "./views/tournaments.js";
import { writeView } from "./views/write.js";

const ROUTES = [
  [/^$/, homeView],
  [/^play(?:\/([a-z]\w*))?$/, lobbyView],
  [/^play\/(\d+)$/, seatView],
  [/^games$/, gamesView],
  [/^games\/(\d+)(?:\/(\d+|end))?$/, gameView],
  [/^leaderboards(?:\/([a-z]\w*))?$/, leaderboardsView],
  [/^bots\/([\w.-]+)$/, botView],
  [/^tournaments$/, tournamentsView],
  [/^tournaments\/([\w.-]+)$/, tournamentView],
  [/^tournaments\/([\w.-]+)\/(\d+)(?:\/(\d+))?$/, teamView],
  [/^show\/([\w.-]+)$/, showView],
  [/^write(?:\/([a-z]\w*))?$/, writeView],
  [/^hand-in(?:\/([a-z]\w*))?$/, handInView],
  [/^hand-in\/versions\/(\d+)$/, versionView],
  [/^hand-in\/logs\/(\d+)$/, logView],
  [/^ladders\/([\w.-]+)$/, ladderView],
];

const main = document.querySelector("main");
let shown = new AbortController();

function missingView({ root }) {
  root.append(empty("There is no such page.", h("a.button", { href: "#/" }, "Go to the start")));
}

async function route() {
  shown.abort();
  const { signal } = (shown = new AbortController());
  const [address, query] = location.hash.split("?");
  const path = address.replace(/^#\/?|\/$/g, "");
  const [pattern, view] = ROUTES.find(([each]) => each.test(path)) ?? [/^/, missingView];
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#/${path.split("/")[0]}` ? "page" : null;
  }
  const root = h("div.view");
  main.replaceChildren(root);
  document.title = "Croupier";
  try {
    await view({ root, signal, query: new URLSearchParams(query) }, ...path.match(pattern).slice(1));
  } catch (error) {
    if (!signal.aborted) root.replaceChildren(failure(error));
  }
}

addEventListener("hashchange", () => {
  const leftAt = scrollY;
  route();
  scrollForNewAddress(main, shown.signal, leftAt);
  main.focus({ preventScroll: true });
});
listenForKeys();
watchScrolling();
route();
