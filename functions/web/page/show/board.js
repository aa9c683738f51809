// What is up between ties: the bracket, or a round robin's round and its table, as far as the room has seen them.

import { h } from "../lib/dom.js";
import { isolated, listed } from "../lib/words.js";
import { bracket, tieBox } from "../parts/bracket.js";
import { crossTable } from "../parts/cross-table.js";
import { keepingItsEnd } from "../parts/names.js";
import { empty } from "../parts/states.js";
import { hasTables, scoreIn } from "../parts/table-scores.js";
import { teamOf } from "./ties.js";

const ROUNDS_THAT_FIT = 4;
const MOST_NAMED = 3;

function tableSoFar(tournament, ties) {
  const teams = tournament.Standings;
  const totals = new Map(teams.map((team) => [team.Number, 0]));
  for (const { Team, Points } of ties.flatMap((tie) => tie.Sides)) totals.set(Team, totals.get(Team) + (Points ?? 0));
  const row = (team) => h("li", keepingItsEnd(team.Team), h("b", scoreIn(tournament, totals.get(team.Number))));
  const rows = teams
    .toSorted((a, b) => Math.round(1000 * (totals.get(b.Number) - totals.get(a.Number))) || a.Number - b.Number)
    .map(row);
  return h(
    "section",
    h("h2", `${tournament.RankBy === "CHIPS" ? "Chips" : "Points"} so far`),
    h("ul.so-far", { class: teams.length > 15 && "long" }, rows),
  );
}

function drawing(tournament, { asSeen, shown }, next) {
  // Only the names, as the rest of a standing tells how the team fared.
  const Standings = tournament.Standings.filter((team) => !team.Baseline).map(({ Number, Team }) => ({ Number, Team }));
  const named = { Standings, RankBy: tournament.RankBy, Seats: tournament.Seats };
  const options = { next: next?.Number, isLinked: false };
  if (tournament.Bracket) {
    const { Rounds } = tournament.Bracket;
    const from = Math.max(1, Math.min(next?.Round ?? Rounds, Rounds + 1 - ROUNDS_THAT_FIT));
    return h("div.ties", bracket({ ...named, Bracket: { Rounds, Ties: asSeen } }, { ...options, from }));
  }
  if (!next && tournament.Final) return h("div.ties", crossTable(tournament));
  const round = asSeen.filter((tie) => tie.Round === (next ?? asSeen.at(-1)).Round);
  const pairs = Math.floor(Standings.length / 2); // A round of larger tables takes no more room than these.
  const boxes = round.map((tie) => tieBox(tie, named, options));
  const ties = h(
    "section",
    h("h2", `Round ${round[0].Round}`),
    h("div.pairings", { class: pairs > 7 && "long" }, boxes),
  );
  const size = { "--rows": Math.min(pairs, 8), "--columns": Standings.length > 15 ? 4 : 2.5 };
  return h(
    "div.ties.league",
    size,
    ties,
    tableSoFar(
      named,
      asSeen.filter((tie) => shown.has(tie.Number)),
    ),
  );
}

function headline(tournament, next) {
  const name = (number) => isolated(teamOf(tournament, number).Team);
  if (next) {
    const names = next.Sides.filter((side) => side.Team !== null).map((side) => name(side.Team));
    return [h("small", "Next: "), hasTables(tournament) ? listed(names) : names.join(" against ")];
  }
  if (!tournament.Final) return "That is every tie so far. More teams may yet enter.";
  const first = tournament.Standings.filter((team) => team.Rank === 1 && !team.Disqualified).map((team) => team.Number);
  const winners = tournament.Bracket ? [tournament.Bracket.Ties.at(-1).Winner].filter((each) => each !== null) : first;
  const names = listed(winners.map(name)) || "Nobody";
  const who = winners.length > MOST_NAMED ? `${winners.length} teams` : names;
  return h("strong", `${who} ${winners.length > 1 ? "share" : "wins"} ${isolated(tournament.Name)}`);
}

/** The picture and the words under it. */
export function board(tournament, { order, tie }) {
  if (!order.ties.length) return { picture: empty("There is no tie to show yet.") };
  return { picture: drawing(tournament, order, tie), words: h("span.headline", headline(tournament, tie)) };
}
