// A tournament as ties in the order of the show, and how much of it the room has seen.

import { pairingsOf } from "../parts/cross-table.js";
import { hasTables, rounded } from "../parts/table-scores.js";

export const teamOf = ({ Standings }, number) => Standings.find((team) => team.Number === number);
export const isDecided = (tie) => tie.Status === "DECIDED";

/** By side. A game has Chips only where they decide the ranks, and they then decide its tie. */
export const scoreOf = (games, sides) =>
  sides.map((_, side) => rounded(games.reduce((sum, game) => sum + ((game.Chips ?? game.Points)?.[side] ?? 0), 0)));

/** In a round robin, in the shape of a bracket's tie. `teams` has their Numbers, and each game its scores, by side. */
function tieOf(teams, Games) {
  const score = scoreOf(Games, teams);
  const best = teams.filter((_, side) => score[side] === Math.max(...score));
  return {
    Status: Games.every((game) => game.Points) ? "DECIDED" : "OPEN",
    Sides: teams.map((Team, side) => ({ Team, FromTie: null, Points: score[side] })),
    Games,
    Winner: best.length === 1 ? best[0] : null,
  };
}

/** Two teams' games in a round robin. Its Number outlasts a late entry. */
function pairing(teams, gamesBySide, Round) {
  const Games = gamesBySide[0].map(({ Status, GameId, Points, Chips }, at) => ({
    Status,
    GameId,
    Points: Points === null ? null : [Points, gamesBySide[1][at].Points],
    Chips: Chips === null ? null : [Chips, gamesBySide[1][at].Chips],
  }));
  const [low, high] = teams.map((team) => team.Number);
  return { Number: (high * (high - 1)) / 2 + low, Round, Name: `Round ${Round}`, ...tieOf([low, high], Games) };
}

/**
 * In rounds in which each team plays once. The order comes from the roster, as the standings' would tell the end.
 * Games against a baseline count for no place, and are left out.
 */
function pairings({ Standings }) {
  const teams = Standings.filter((team) => !team.Baseline).sort((a, b) => a.Number - b.Number);
  const [games, rounds] = [teams.map(pairingsOf), teams.length - 1 + (teams.length % 2)];
  const between = (one, other) => games[one].get(teams[other].Number);
  function tie(low, high) {
    const round = 1 + ((low + (high === rounds ? low : high)) % rounds);
    return pairing([teams[low], teams[high]], [between(low, high), between(high, low)], round);
  }
  const ties = teams.flatMap((_, high) => teams.slice(0, high).map((_, low) => tie(low, high)));
  return ties.sort((a, b) => a.Round - b.Round);
}

/** Each table is a tie, in the first round in which its teams are all free. Stand-ins and baselines are left out. */
function tables({ Tables }) {
  const busy = []; // By round, from 0.
  function tie({ Number, Teams, Games }) {
    const drawn = Teams.filter((team) => team !== null);
    let round = busy.findIndex((teams) => !drawn.some((team) => teams.has(team)));
    if (round < 0) round = busy.push(new Set()) - 1;
    for (const team of drawn) busy[round].add(team);
    const teams = Games[0].Teams.filter((team) => team !== null);
    const games = Games.map(({ Status, GameId, Teams, Points, Chips }) => {
      const bySide = (bySeat) =>
        bySeat && Status !== "UNPLAYED" ? teams.map((team) => bySeat[Teams.indexOf(team)]) : null;
      return { Status, GameId, Points: bySide(Points), Chips: bySide(Chips) };
    });
    return { Number, Round: round + 1, Name: `Table ${Number}`, ...tieOf(teams, games) };
  }
  const ties = Tables.filter((table) => table.Baseline === null).map(tie);
  return ties.filter((each) => each.Sides.length > 1).sort((a, b) => a.Round - b.Round);
}

/** Changes if a ruling changes the teams, or any of so many games. */
export const fingerprint = ({ Sides, Games }, count = Games.length) =>
  JSON.stringify([Sides.map((side) => side.Team), Games.slice(0, count).map((game) => [game.GameId, game.Points])]);

/** `seen` has the fingerprint of each tie as it was shown. One that has changed since is to be shown again. */
export function runningOrder(tournament, seen) {
  const [ties, fingerprints] = [
    tournament.Bracket?.Ties ?? (hasTables(tournament) ? tables : pairings)(tournament),
    new Map(seen),
  ];
  const shown = new Set();
  const isKnown = (side) => side.FromTie === null || shown.has(side.FromTie);
  const isPlainBye = (tie) =>
    tie.DecidedBy === "BYE" && tie.Sides.every((side) => [null, tie.Winner].includes(side.Team));
  const due = [];
  for (const tie of ties) {
    if (!tie.Sides.every(isKnown)) continue;
    if (isDecided(tie) && (isPlainBye(tie) || fingerprints.get(tie.Number) === fingerprint(tie))) shown.add(tie.Number);
    else due.push(tie);
  }
  const side = (each) => ({ FromTie: each.FromTie, ...(isKnown(each) && { Team: each.Team, Seed: each.Seed }) });
  const unshown = ({ Number, Round, Name, IsForThirdPlace, Sides }) => ({
    Number,
    Round,
    Name,
    IsForThirdPlace,
    Sides: Sides.map(side),
    Games: [],
  });
  return { ties, shown, due, asSeen: ties.map((tie) => (shown.has(tie.Number) ? tie : unshown(tie))) };
}
