// Lists of live and ended games.

import { gameOf } from "../games/index.js";
import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import {
  ago,
  HOW_IT_ENDED,
  isLargerTable,
  isSetAside,
  isVoid,
  namesOf,
  ordinal,
  outcome,
  winnerOf,
} from "../lib/words.js";
import { emblem, liveTag, pager } from "./layout.js";
import { empty } from "./states.js";
import { watched } from "./watch.js";

const EVERY_MS = { live: 10_000, ended: 20_000 };

const guestMark = (game, seat) =>
  game.PlayerKinds[seat] === "GUEST" && game.Players[seat] !== "(guest)" && h("small", " (guest)");

function headsUp(game) {
  const how = () => (game.Disqualified?.length ? " by award" : HOW_IT_ENDED[game.Reason]);
  return namesOf(game).map((name, seat) => [
    seat > 0 && h("span.versus", " vs "),
    h(winnerOf(game) === seat ? "strong" : "span", h("bdi", name)),
    guestMark(game, seat),
    winnerOf(game) === seat && [" ", h("span.tag.won", `won${how()}`)],
  ]);
}

/** Each name once, and in the order of finish if there is one. */
function largerTable(game) {
  const ranks = !isVoid(game) && !isSetAside(game) && game.Ranks;
  const seats = [...game.Players.keys()].sort((a, b) => (ranks ? ranks[a] - ranks[b] : 0));
  const byName = Map.groupBy(seats, (seat) => (game.Teams ?? game.Players)[seat]);
  const place = (seat) => [h("span.tag", { class: ranks[seat] === 1 && "won" }, ordinal(ranks[seat])), " "];
  return [...byName].map(([name, held], at) => [
    h(
      "span.at-table",
      ranks && held.map(place),
      h(held.includes(winnerOf(game)) ? "strong" : "span", h("bdi", name)),
      guestMark(game, held[0]),
      !ranks && h("span.versus", held.length > 1 && `\u00a0×${held.length}`, at < byName.size - 1 && ","),
    ),
    " ",
  ]);
}

function row(game) {
  const running = game.Status === "RUNNING";
  const when = running ? `started ${ago(game.StartedAt)}` : ago(game.EndedAt);
  const detail = [gameOf(game.Game).title, isLargerTable(game) && `${game.Players.length} seats`, when];
  const needsWords = isLargerTable(game) ? isVoid(game) : winnerOf(game) === null;
  const words = () => (needsWords ? outcome(game) : isSetAside(game) && "Set aside");
  return h(
    "a.row",
    { href: `#/games/${game.GameId}` },
    emblem(game.Game),
    h(
      "span.grow",
      h("span.players", isLargerTable(game) ? largerTable(game) : headsUp(game)),
      h("small", detail.filter(Boolean).join(" · ")),
    ),
    running ? liveTag() : words() && h("span.tag", words()),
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
