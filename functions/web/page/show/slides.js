// A tie's slides. It has a part for each game, and then its verdict. A part has passages, of which the first is a card.

import { Refusal } from "../lib/api.js";
import { isolated, listed, points } from "../lib/words.js";
import { hasTables, pointsIn, scoreIn } from "../parts/table-scores.js";
import { highlightsOf } from "./highlights.js";
import { scoreOf, teamOf } from "./ties.js";

const WAITING = {
  RUNNING: "It is being played. The show can go on as soon as it ends.",
  UNPLAYED: "It has not started yet. The show can go on as soon as it ends.",
};

const nameOf = (tournament, number) => isolated(teamOf(tournament, number).Team);

function whyOut(tournament, { Team }) {
  const team = teamOf(tournament, Team);
  if (team?.Disqualified) return `${isolated(team.Team)} was disqualified.`;
  return team && tournament.HandIns?.HasStarted && !team.Version && `${isolated(team.Team)} had no good version.`;
}

/** Its games don't count, so the show goes straight to its verdict. */
export const isWalkover = (tournament, tie) => tie.Sides.some((side) => whyOut(tournament, side));

export function gameName(tournament, index) {
  const { GamesPerPairing, Seats } = tournament;
  if (hasTables(tournament)) return `Game ${index + 1} of ${Seats}`;
  if (index === 0 && GamesPerPairing === 1) return "Game 1";
  return index < GamesPerPairing ? `Game ${index + 1} of ${GamesPerPairing}` : `Decider ${index + 1 - GamesPerPairing}`;
}

function verdictAtTable(tournament, { Sides, Winner }) {
  const bestFirst = Sides.toSorted((a, b) => b.Points - a.Points);
  const scores = bestFirst.map(({ Team, Points }) => `${nameOf(tournament, Team)} ${scoreIn(tournament, Points)}`);
  const card = Winner === null ? "First place at the table is shared" : `${nameOf(tournament, Winner)} wins the table`;
  return { card, words: `${listed(scores)}.` };
}

function verdict(tournament, tie) {
  if (hasTables(tournament)) return verdictAtTable(tournament, tie);
  const [high, low] = scoreOf(tie.Games, tie.Sides).sort((a, b) => b - a);
  const margin = `${scoreIn(tournament, high)} to ${scoreIn(tournament, low)}`;
  const reasons = tie.Sides.map((side) => whyOut(tournament, side)).filter(Boolean);
  const how = {
    DECIDERS: `${margin}, after deciders.`,
    SEED: `Level at ${points(high)} each, so the better seed wins.`,
  };
  const words = reasons.join(" ") || (how[tie.DecidedBy] ?? `${margin}.`);
  if (tie.Winner === null) return { card: tournament.Bracket ? "Nobody goes on" : "The tie ends level", words };
  const isFinal = tournament.Bracket?.Ties.at(-1) === tie;
  const prize = tie.IsForThirdPlace ? "takes third place" : `wins the ${isFinal ? "final" : "tie"}`;
  return { card: `${nameOf(tournament, tie.Winner)} ${prize}`, words };
}

/** A passage for a game that has only its points to show. */
function pointsAlone(tournament, tie, index, words) {
  const { Points } = tie.Games[index];
  const result = tie.Sides.map(
    ({ Team }, side) => `${nameOf(tournament, Team)} ${pointsIn(tournament, Points[side])}`,
  ).join(", ");
  return async () => [{ card: gameName(tournament, index), words, result }];
}

function once(work) {
  let started;
  return () => (started ??= work());
}

export function slidesFor(signal) {
  const fetched = new Map();

  /** Those after the card. There are none until the game has ended, and none after a verdict. */
  async function passages(tournament, tie, part) {
    const game = tie.Games[part];
    if (!game?.Points) return [];
    if (game.Status === "AWARDED")
      return [pointsAlone(tournament, tie, part, "It was unplayed at the close, and is awarded.")];
    const key = `${game.GameId} ${tournament.Status}`; // The close unseals it.
    if (!fetched.has(key))
      fetched.set(
        key,
        highlightsOf(game.GameId, signal).then((each) => each.map(once)),
      );
    return fetched.get(key).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return [pointsAlone(tournament, tie, part, "The arena can't show this game.")];
    });
  }

  /** Undefined past the part's last passage. A card needs no request. */
  async function slides(tournament, tie, part, passage) {
    if (passage > 0) return (await passages(tournament, tie, part))[passage - 1]?.();
    const game = tie.Games[part];
    return [game ? { card: gameName(tournament, part), words: WAITING[game.Status] } : verdict(tournament, tie)];
  }

  return { passages, slides };
}
