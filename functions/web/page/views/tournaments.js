// The list of tournaments, one's standings, and a team's games in it.

import { gameOf } from "../games/index.js";
import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, moment, number, signed } from "../lib/words.js";
import { bracket } from "../parts/bracket.js";
import { crossTable, howGamesAreAwarded, pairingsOf, tieBreak } from "../parts/cross-table.js";
import { botLink, emblem, heading, liveTag, pager } from "../parts/layout.js";
import { empty } from "../parts/states.js";
import { hasTables, pointsIn } from "../parts/table-scores.js";
import { teamTables } from "../parts/team-tables.js";
import { watched } from "../parts/watch.js";

const LIST_EVERY_MS = 60_000;
const STANDINGS_EVERY_MS = 10_000;
const RESULTS = { 1: ["Won", "ahead"], 0.5: ["Drawn", "level"], 0: ["Lost", "behind"] };

const isOpen = (tournament) => tournament.Status === "OPEN";
const isToStart = (tournament) => isOpen(tournament) && tournament.HandIns?.HasStarted === false;
const ladderLink = ({ HandIns }) =>
  HandIns?.LadderId && h("a", { href: `#/ladders/${HandIns.LadderId}` }, "the ladder's history");

const showLink = ({ TournamentId, Name }) =>
  h("a.button.small", { href: `#/show/${TournamentId}`, "aria-label": `The show of ${Name}` }, "Show");

function gameAndSeats(tournament) {
  return `${gameOf(tournament.Game).title}${hasTables(tournament) ? ` at tables of ${tournament.Seats}` : ""}`;
}

function closing(tournament) {
  const { HandIns, HasStarted, StartsAt, ClosesAt } = tournament;
  if (!isOpen(tournament)) return `${HandIns ? "ended" : "closed"} ${moment(ClosesAt)}`;
  if (!HasStarted) return `starts ${moment(StartsAt)}`;
  return HandIns ? `started ${moment(StartsAt)}` : `closes ${moment(ClosesAt)}`;
}

function masterSeed({ HandIns: { MasterSeed, MasterSeedHash }, TournamentId }) {
  const check = [" Check every game with ", h("code", `croupier verify --tournament ${TournamentId}`), "."];
  return h("p.note.hash", "SHA-256 of the master seed: ", h("code", MasterSeedHash), MasterSeed && [".", check]);
}

function whoIsReady({ Ready }) {
  const names = Ready?.map((team, index) => [index > 0 && ", ", h("bdi", team)]);
  return Ready && h("p.note.ready", Ready.length ? ["Ready: ", names] : "No team is ready yet.");
}

function row(tournament) {
  const detail = `${gameAndSeats(tournament)} · ${isToStart(tournament) ? "hand-ins" : count(tournament.TeamCount, "team")} · ${closing(tournament)}`;
  const link = h(
    "a.row",
    { href: `#/tournaments/${tournament.TournamentId}` },
    emblem(tournament.Game),
    h("span.grow", h("strong", h("bdi", tournament.Name)), h("small", detail)),
    isOpen(tournament) ? h("span.tag.won", "Open") : h("span.tag", "Closed"),
  );
  return h("div.with-show", link, showLink(tournament));
}

/** Given the address's `query`, the list has pages. */
export function tournamentList(signal, { most, query }) {
  const openFirst = (a, b) => isOpen(b) - isOpen(a) || b.CreatedAt.localeCompare(a.CreatedAt);
  return watched(signal, {
    get: () => read("tournaments", signal, { after: query?.get("after") }),
    draw: ({ Tournaments, Next }) => [
      Tournaments.length
        ? Tournaments.toSorted(openFirst).slice(0, most).map(row)
        : empty(
            "The host has not made a tournament yet.",
            h("a.button", { href: "#/leaderboards" }, "See the ratings"),
          ),
      query && pager(Next, query),
    ],
    everyMs: LIST_EVERY_MS,
  });
}

export function tournamentsView({ root, signal, query }) {
  root.append(
    heading("Tournaments", "Round robins and knock-outs. A show takes a room through one, and gives no result away."),
    h("section.panel", tournamentList(signal, { query })),
  );
}

/** Final standings are watched too, as the host may yet extend, void or disqualify. */
function watchedTournament(id, signal, draw) {
  const get = () => read(`tournaments/${id}`, signal);
  return watched(signal, { get, draw, everyMs: STANDINGS_EVERY_MS, slowest: 1.5 });
}

function beforeTheStart(tournament) {
  const facts = `${gameAndSeats(tournament)} · ${closing(tournament)}`;
  const handIn = h("a.button.primary", { href: `#/hand-in/${tournament.Game}` }, "Hand in a bot");
  return [
    heading(tournament.Name, ladderLink(tournament), h("span.progress", facts)),
    empty("At its start, the arena takes each team's last good version and plays every game.", handIn),
    whoIsReady(tournament),
    tournament.Bracket && bracket(tournament),
    masterSeed(tournament),
  ];
}

/** The list has only "Open" and "Closed", and this must not gainsay it. */
function statusTag(tournament) {
  if (isOpen(tournament))
    return tournament.Final ? h("span.tag.won", "Open, all played") : tournament.HasStarted && liveTag();
  return tournament.Final ? h("span.tag.won", "Final") : h("span.tag", "Closed, last games playing");
}

const voidedGames = ({ Voided }) =>
  Voided.length > 0 && [" · voided:", Voided.map((id) => [" ", h("a", { href: `#/games/${id}/end` }, `game ${id}`)])];

function gamesSoFar({ Standings, Tables }) {
  // A pairing's game is listed by both of its teams.
  const [games, copies] = [(Tables ?? Standings).flatMap((each) => each.Games), Tables ? 1 : 2];
  const scored = games.filter((game) => ["PLAYED", "AWARDED"].includes(game.Status));
  return `${number(scored.length / copies)} of ${count(games.length / copies, "game")}`;
}

function standings(tournament) {
  if (isToStart(tournament)) return beforeTheStart(tournament);
  const facts = [
    gameAndSeats(tournament),
    tournament.Bracket ? "knock-out" : gamesSoFar(tournament),
    isOpen(tournament) && tournament.OpenPlaces > 0 && count(tournament.OpenPlaces, "open place"),
    closing(tournament),
  ];
  const isJoinable = !tournament.Final && isOpen(tournament) && !tournament.HandIns;
  const join = isJoinable && [" · join with ", h("code", `--tournament ${tournament.TournamentId}`)];
  const ladder = ladderLink(tournament);
  const draw = tournament.Bracket ? bracket : crossTable;
  const tag = statusTag(tournament);
  return [
    heading(
      tournament.Name,
      null,
      tag,
      showLink(tournament),
      h("span.progress", facts.filter(Boolean).join(" · "), voidedGames(tournament), join, ladder && [" · ", ladder]),
    ),
    whoIsReady(tournament),
    tournament.Standings.length ? draw(tournament) : empty("No team has entered yet."),
    tournament.HandIns && masterSeed(tournament),
  ];
}

export function tournamentView({ root, signal }, id) {
  root.classList.add("whole-width");
  root.append(watchedTournament(id, signal, standings));
}

function gameChip({ Status, GameId, Points, Chips }) {
  const [word, look] = RESULTS[Points] ?? (Status === "RUNNING" ? ["Playing", "running"] : ["To play", ""]);
  const text = `${word}${Chips === null ? "" : ` ${signed(Chips)}`}${Status === "AWARDED" ? " (awarded)" : ""}`;
  return GameId ? h("a.result", { class: look, href: `#/games/${GameId}` }, text) : h("span.result", text);
}

export function teamView({ root, signal }, id, teamNumber, opponentNumber) {
  function draw(tournament) {
    const back = h("a", { href: `#/tournaments/${id}` }, h("bdi", tournament.Name));
    const team = tournament.Standings.find((each) => each.Number === Number(teamNumber));
    if (!team) return empty("The tournament has no such team.", back);
    const pairings = pairingsOf(team);
    const isAskedFor = (other) =>
      pairings.has(other.Number) && (!opponentNumber || other.Number === Number(opponentNumber));
    const pairing = (other) =>
      h(
        "div.row",
        h("span.grow", h("span", "against ", h("strong", h("bdi", other.Team)), other.Baseline && " (baseline)")),
        h("span.results", pairings.get(other.Number).map(gameChip)),
      );
    const rows = hasTables(tournament)
      ? teamTables(team, tournament, opponentNumber ? Number(opponentNumber) : undefined)
      : tournament.Standings.filter(isAskedFor).map(pairing);
    const points = (value) => pointsIn(tournament, value);
    const isOut = hasTables(tournament) && (team.Disqualified || !team.BotId);
    const hasAwards = isOut || team.AwardedPoints > 0 || team.Games.some((game) => game.Status === "AWARDED");
    const parts = hasAwards ? ` (${points(team.PlayedPoints)} played, ${points(team.AwardedPoints)} awarded)` : "";
    const tieBreaks = ` · head to head ${points(team.HeadToHead)} · Sonneborn–Berger ${team.SonnebornBerger}`;
    const rank = team.Baseline ? "baseline, unranked" : `rank ${team.Rank}`;
    const chips = team.Chips === null ? "" : ` · chips ${signed(team.Chips)}`;
    const facts = ` · ${rank}${chips} · points ${points(team.Points)}${parts}${tournament.Bracket || team.Baseline ? "" : tieBreaks}`;
    const ladder = ladderLink(tournament);
    return [
      heading(
        team.Team,
        [
          back,
          team.BotId && [" · bot ", botLink(team.BotId)],
          team.Version && ` · version ${team.Version}`,
          facts,
          ladder && [" · ", ladder],
        ],
        team.Disqualified && h("span.tag", "Disqualified"),
      ),
      h(
        "section.panel",
        tieBreak(team, tournament) && h("p.tie-break", tieBreak(team, tournament)),
        rows,
        hasTables(tournament)
          ? rows.length === 0 && empty("It is at no table.")
          : pairings.size === 0 && empty("It has no opponent yet."),
        hasAwards && h("p.note", howGamesAreAwarded(tournament)),
      ),
    ];
  }
  root.append(watchedTournament(id, signal, draw));
}
