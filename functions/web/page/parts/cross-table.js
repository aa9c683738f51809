// Standings and cross table in one grid, which sizes itself to fit a screen.

import { h } from "../lib/dom.js";
import { isolated, points, signed } from "../lib/words.js";
import { keepingItsEnd } from "./names.js";
import { asPercent, hasTables, meetingsOf, pointsIn, rounded } from "./table-scores.js";

/** A team's games, by its opponent's number. */
export const pairingsOf = (team) => Map.groupBy(team.Games, (game) => game.Opponent);

export function howGamesAreAwarded(tournament) {
  if (hasTables(tournament)) return AWARDS_AT_TABLES;
  return tournament.HandIns ? AWARDS_FOR_HAND_INS : AWARDS_ONLINE;
}

const AWARDS_AT_TABLES =
  "A team that is disqualified, or had no good version at the start, loses as many games as the others play. A disqualified team's tables are played again, with the house standing in for no points. If the host closes it early, the unplayed games are shared.";
const AWARDS_FOR_HAND_INS =
  "A team that is disqualified, or had no good version at the start, loses its games. If the host closes it early, the unplayed games are shared.";
const AWARDS_ONLINE =
  "A game that is unplayed at the close is awarded by when each team was available to play: to one of them, half to each, or to neither. If neither came, neither scores. A disqualified team's games go to its opponents.";

/** Why a team stands where it does among those on its points, or null if it is alone on them. */
export function tieBreak(team, tournament) {
  const { Standings, Bracket } = tournament;
  if (Bracket) return null; // Points decide no place in a knock-out.
  const isLevel = (other) => other.Points === team.Points && other.Chips === team.Chips;
  const level = Standings.filter((other) => isLevel(other) && !other.Disqualified && !other.Baseline);
  const at = level.indexOf(team);
  const other = level[at - 1] ?? level[at + 1];
  if (at < 0 || !other || !team.Points) return null;
  const opening = `Level on ${pointsIn(tournament, team.Points)} with ${isolated(other.Team)}`;
  if (other.Rank === team.Rank) return `${opening}, and on both tie-breaks.`;
  const by =
    team.HeadToHead === other.HeadToHead
      ? `Sonneborn–Berger, ${team.SonnebornBerger} to ${other.SonnebornBerger}`
      : `head to head${level.length > 2 ? ` among the ${level.length} level teams` : ""}, ${pointsIn(tournament, team.HeadToHead)} to ${pointsIn(tournament, other.HeadToHead)}`;
  return `${opening}, ${team.Rank < other.Rank ? "ahead" : "behind"} on ${by}.`;
}

/** Teams share unequal numbers of tables, so there it is a percentage. */
function scoreOf(games, isShare) {
  const scored = games.filter((game) => game.Points !== null);
  const total = rounded(scored.reduce((sum, game) => sum + game.Points, 0));
  const share = asPercent(total / scored.length || 0);
  const has = (status) => games.some((game) => game.Status === status);
  const lead = scored.length > 0 && ["behind", "level", "ahead"][Math.sign(2 * total - scored.length) + 1];
  const chips = scored.some((game) => game.Chips !== null) && scored.reduce((sum, game) => sum + game.Chips, 0);
  const looks = [lead, has("RUNNING") && "running", has("AWARDED") && "awarded"].filter(Boolean);
  const awarded = games.filter((game) => game.Status === "AWARDED").length;
  const words = `${isShare ? `${share}%` : total} from ${scored.length} of ${games.length} games${awarded ? `, ${awarded} of them awarded` : ""}`;
  return {
    text: lead ? (isShare ? share : points(total)) : "",
    looks,
    words: chips === false ? words : `${words}; ${signed(chips)} chips`,
  };
}

function row(team, place, tournament, hasAwards) {
  const { TournamentId, Standings, HandIns, RankBy } = tournament;
  const pairings = pairingsOf(
    hasTables(tournament) ? { Games: [...team.Games, ...meetingsOf(team, tournament)] } : team,
  );
  const address = `#/tournaments/${TournamentId}/${team.Number}`;
  const cell = (other) => {
    if (other === team) return h("td.cell.self", h("small", `#${place + 1}`));
    if (!pairings.has(other.Number)) return h("td.cell.self"); // Two baselines, or one has no table.
    const { text, looks, words } = scoreOf(pairings.get(other.Number), hasTables(tournament));
    const title = `${isolated(team.Team)} against ${isolated(other.Team)}: ${words}`;
    // The team's own link reaches the same games, without hundreds of tab stops.
    return h(
      "td.cell",
      { class: looks.join(" ") },
      h("a", { href: `${address}/${other.Number}`, title, tabindex: -1 }, text),
    );
  };
  const absence = !team.BotId && (HandIns ? "no version" : "absent");
  const remark = team.Disqualified ? "disqualified" : team.Baseline ? "baseline" : absence;
  return h(
    "tr",
    { class: team.Disqualified && "disqualified" },
    h(
      "td.place",
      { title: tieBreak(team, tournament) },
      h("span.rank", { class: team.Points > 0 && `rank-${team.Rank}` }, team.Rank ?? "–"),
    ),
    h(
      "th.team",
      { scope: "row" },
      h(
        "div",
        h("a", { href: address, title: team.Team, "aria-label": team.Team }, keepingItsEnd(team.Team)),
        remark && h("small", remark),
      ),
    ),
    RankBy === "CHIPS" && h("td.score", team.Chips === null ? "" : signed(team.Chips)),
    h(RankBy === "CHIPS" ? "td.part" : "td.score", pointsIn(tournament, team.Points)),
    hasAwards && [team.PlayedPoints, team.AwardedPoints].map((part) => h("td.part", pointsIn(tournament, part))),
    h("td.record", `${team.Wins}–${team.Draws}–${team.Losses}`),
    Standings.map(cell),
  );
}

function legend(tournament) {
  const [ahead, level, holds] = hasTables(tournament)
    ? ["75", "50", "the percentage of their games in which the row finished ahead of"]
    : ["2", "1", "the row's points against"];
  const key = (looks, text, words, title) => h("span", { title }, h("span.cell", { class: looks }, text), words);
  return h(
    "p.legend",
    h("span", `A cell has ${holds} the column's team, whose number is on the diagonal.`),
    key("ahead", ahead, "ahead"),
    key("level", level, "level"),
    key("behind", "0", "behind"),
    !hasTables(tournament) && key("running", "", "playing"),
    key("level awarded", level, "awarded, not played", howGamesAreAwarded(tournament)),
    tournament.Standings.some((team) => team.Baseline) &&
      h("span", "Games against a baseline count for no team's total."),
  );
}

export function crossTable(tournament) {
  const [teams, howAwarded] = [tournament.Standings, howGamesAreAwarded(tournament)];
  const hasAwards = teams.some((team) => team.AwardedPoints > 0);
  const parts = hasAwards && [h("th.part", "Played"), h("th.part", { title: howAwarded }, "Awarded")];
  const chips = tournament.RankBy === "CHIPS" && h("th.score", "Chips");
  const head = [
    h("th.place", "Rank"),
    h("th.team", "Team"),
    chips,
    h("th.score", "Points"),
    parts,
    h("th.record", hasTables(tournament) ? "First–between–last" : "W–D–L"),
  ];
  const columns = teams.map((team, place) => h("th", { title: team.Team }, place + 1));
  const rows = teams.map((team, place) => row(team, place, tournament, hasAwards));
  // About how many em the columns before the cells take.
  const longest = Math.max(...teams.map((team) => team.Team.length));
  const sizes = {
    "--teams": teams.length,
    "--labels":
      Math.min(17, Math.max(12, 5 + 0.65 * longest)) +
      (hasAwards ? 22 : 13) +
      (chips ? 6 : 0) +
      (hasTables(tournament) ? 5 : 0),
  };
  const table = h(
    "table.cross",
    { ...sizes, class: hasTables(tournament) && "shares" },
    h("thead", h("tr", head, columns)),
    h("tbody", rows),
  );
  return [h("div.scroll", table), legend(tournament)];
}
