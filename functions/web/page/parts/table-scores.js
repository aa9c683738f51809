// The scores of a tournament at tables of three or more, where points come in thirds and fifths.

import { number, points, score } from "../lib/words.js";

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0, roundingMode: "halfEven" }); // Two add up to 100.

export const hasTables = ({ Seats }) => Seats > 2;

/** Without the noise that adding thirds leaves, so that level sums compare as level. */
export const rounded = (sum) => Math.round(1e6 * sum) / 1e6;

export const asPercent = (share) => WHOLE.format((100 * share).toFixed(2));
export const decimal = (value) => number(Math.round(100 * value) / 100);
export const pointsIn = (tournament, value) => (hasTables(tournament) ? decimal(value) : points(value));
export const scoreIn = (tournament, value) =>
  tournament.RankBy === "CHIPS" ? score(tournament, value) : pointsIn(tournament, value);

/** A team's games, once for each other team in them: 1 point for finishing ahead of it, and half for a tie. */
export function meetingsOf(team, { Tables }) {
  const tables = Tables.filter((table) => table.Baseline === null && table.Teams.includes(team.Number));
  return tables
    .flatMap((table) => table.Games)
    .filter((game) => game.Teams.includes(team.Number))
    .flatMap(({ Status, Teams, Points }) => {
      const own = Points[Teams.indexOf(team.Number)];
      const lead = (seat) => (own === null ? null : (1 + Math.sign(own - Points[seat])) / 2);
      const meetings = Teams.map((Opponent, seat) => ({ Opponent, Status, Points: lead(seat), Chips: null }));
      return meetings.filter(({ Opponent }) => Opponent !== null && Opponent !== team.Number);
    });
}
