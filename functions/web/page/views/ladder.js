// Each team's history in a ladder: a row for each team, and a column for each round.

import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { moment, points, signed } from "../lib/words.js";
import { heading, pager } from "../parts/layout.js";
import { empty } from "../parts/states.js";
import { decimal } from "../parts/table-scores.js";
import { watched } from "../parts/watch.js";

const EVERY_MS = 30_000;
const ROUNDS_SHOWN = 14;

function cell(placing, asPoints) {
  if (!placing) return h("td");
  const { Rank, Points, Chips, Version } = placing;
  const score = Chips === null ? `${asPoints(Points)} pt` : signed(Chips);
  const detail = Version ? `${score} · v${Version}` : "no version";
  return h("td", h("span.rank", { class: Points > 0 && `rank-${Rank}` }, Rank), h("small", detail));
}

function history(rounds) {
  const teams = new Set(rounds.flatMap((round) => round.Placings.map((placing) => placing.Team)));
  const areHalves = rounds.every((round) => round.Placings.every((placing) => placing.Points % 0.5 === 0));
  const column = ({ TournamentId, StartsAt }) =>
    h("th", h("a", { href: `#/tournaments/${TournamentId}` }, moment(StartsAt)));
  const row = (team) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("bdi", team)),
      rounds.map((round) =>
        cell(
          round.Placings.find((placing) => placing.Team === team),
          areHalves ? points : decimal,
        ),
      ),
    );
  const head = h("thead", h("tr", h("th", "Team"), rounds.map(column)));
  return h("div.scroll", h("table.history", head, h("tbody", [...teams].map(row))));
}

export function ladderView({ root, signal, query }, id) {
  const get = () => read(`ladders/${id}`, signal, { limit: ROUNDS_SHOWN, after: query.get("after") });
  const draw = ({ LadderId, Rounds, Next }) => [
    heading(`The ladder ${LadderId}`, "Each team's rank, points and version in each round, latest first."),
    h("section.panel", Rounds.length ? history(Rounds) : empty("No round has ended yet."), pager(Next, query)),
  ];
  root.classList.add("whole-width");
  root.append(watched(signal, { get, draw, everyMs: EVERY_MS }));
}
