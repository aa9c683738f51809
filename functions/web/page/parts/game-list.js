// Lists of live and ended games.

import { gameOf } from "../games/index.js";
import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { ago, HOW_IT_ENDED, namesOf, outcome, winnerOf } from "../lib/words.js";
import { emblem, liveTag, pager } from "./layout.js";
import { empty } from "./states.js";
import { watched } from "./watch.js";

const EVERY_MS = { live: 10_000, ended: 20_000 };

function player(game, seat) {
  const won = game.Status === "ENDED" && winnerOf(game) === seat;
  const isGuest = game.PlayerKinds[seat] === "GUEST" && game.Players[seat] !== "(guest)";
  return [
    seat > 0 && h("span.versus", game.Players.length === 2 ? " vs " : ", "),
    h(won ? "strong" : "span", h("bdi", namesOf(game)[seat])),
    isGuest && h("small", " (guest)"),
    won && [" ", h("span.tag.won", game.Disqualified?.length ? "won by award" : `won${HOW_IT_ENDED[game.Reason]}`)],
  ];
}

function row(game) {
  const running = game.Status === "RUNNING";
  const detail = `${gameOf(game.Game).title} · ${running ? `started ${ago(game.StartedAt)}` : ago(game.EndedAt)}`;
  return h(
    "a.row",
    { href: `#/games/${game.GameId}` },
    emblem(game.Game),
    h(
      "span.grow",
      h(
        "span.players",
        game.Players.map((_, seat) => player(game, seat)),
      ),
      h("small", detail),
    ),
    running ? liveTag() : winnerOf(game) === null && h("span.tag", outcome(game)),
  );
}

const nextStep = (status) =>
  status === "live"
    ? h("a.button", { href: "#/play" }, "Start one")
    : h("a.button", { href: "#/write" }, "Bring a bot");

/** Given the address's `query`, the list has pages. */
export function gameList(signal, { path = "games", status, limit, query, none }) {
  const after = query?.get(status);
  return watched(signal, {
    get: () => read(path, signal, { status, limit, after }),
    draw: ({ Games, Next }) => [
      Games.length ? Games.map(row) : empty(none, path === "games" && nextStep(status)),
      query && pager(Next, query, status),
    ],
    everyMs: EVERY_MS[status],
    isLast: () => status === "ended" && Boolean(after),
  });
}
