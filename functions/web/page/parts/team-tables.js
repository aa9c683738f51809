// The tables that one team was drawn at, each with its games.

import { h } from "../lib/dom.js";
import { ordinal, signed } from "../lib/words.js";
import { decimal } from "./table-scores.js";

function gameChip({ Status, GameId, Teams, Points, Chips }, team, { Baseline }) {
  if (Status === "UNPLAYED") return h("span.result", "To play");
  // A baseline's seats have no scores, and it has whatever the team did not take.
  const isBaseline = team.Number === Baseline;
  const seat = isBaseline ? Points.findIndex((each) => each !== null) : Teams.indexOf(team.Number);
  const own = isBaseline ? 1 - Points[seat] : Points[seat];
  const place = 1 + Points.filter((each) => each > own).length;
  const result = Baseline === null && Status === "PLAYED" ? ordinal(place) : `${decimal(own)} pt`;
  const chips = isBaseline || Chips?.[seat] == null ? "" : ` ${signed(Chips[seat])}`;
  if (!GameId) return h("span.result", `${result}${chips} (awarded)`);
  const look = ["behind", "level", "ahead"][Math.sign(own - 0.5) + 1];
  return h("a.result", { class: look, href: `#/games/${GameId}` }, result, chips);
}

function tableRow(table, team, { Standings }) {
  const seated = table.Games[0].Teams;
  const nameOf = (number) =>
    number === null ? "a stand-in" : h("strong", h("bdi", Standings.find((each) => each.Number === number).Team));
  const numbers = table.Baseline === null ? seated : [...new Set(seated)];
  const others = numbers.filter((number) => number !== team.Number).map((each, at) => [at > 0 && ", ", nameOf(each)]);
  const isAgainstBaseline = table.Baseline !== null && table.Baseline !== team.Number;
  const setAside = table.SetAside.map((id) => [" ", h("a", { href: `#/games/${id}/end` }, `game ${id}`)]);
  const counts = seated.includes(team.Number) && (table.Baseline === null || !seated.includes(null));
  return h(
    "div.row.drawn",
    h(
      "span.grow",
      h("span", `Table ${table.Number}: `, others, isAgainstBaseline && " (baseline)"),
      setAside.length > 0 && h("small", "Set aside:", setAside),
    ),
    counts &&
      h(
        "span.results",
        table.Games.map((game) => gameChip(game, team, table)),
      ),
  );
}

/** Only those that it shares with `opponent`, if that Number is given. */
export function teamTables(team, tournament, opponent = team.Number) {
  const tables = tournament.Tables.filter(({ Teams }) => Teams.includes(team.Number) && Teams.includes(opponent));
  return tables.map((table) => tableRow(table, team, tournament));
}
