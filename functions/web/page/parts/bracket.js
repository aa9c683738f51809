// A knock-out's ties, in a column for each round.

import { h, range } from "../lib/dom.js";
import { keepingItsEnd } from "./names.js";
import { scoreIn } from "./table-scores.js";

const REMARKS = { DECIDERS: "after deciders", SEED: "won on seed", WALKOVER: "walkover" };

function side({ Team, Seed, FromTie, Points }, tie, tournament, isLinked) {
  const { TournamentId, Standings, Bracket } = tournament;
  const team = Standings.find((each) => each.Number === Team);
  if (!team) {
    const isAwaited = FromTie !== null && Bracket.Ties[FromTie].Status !== "DECIDED";
    return h("div.entrant.vacant", h("small"), h("span", isAwaited ? "To be decided" : "Bye"));
  }
  const look = tie.Status === "DECIDED" && (tie.Winner === Team ? "winner" : "loser");
  return h(
    "div.entrant",
    { class: [look, team.Disqualified && "disqualified"].filter(Boolean).join(" ") },
    Seed && h("small", { title: "Seed" }, Seed),
    h(
      "a",
      { href: isLinked && `#/tournaments/${TournamentId}/${Team}`, title: team.Team, "aria-label": team.Team },
      keepingItsEnd(team.Team),
    ),
    tie.Games.some((game) => game.Points) && h("b", scoreIn(tournament, Points)),
  );
}

/** `next` is the Number of a tie to pick out. */
export function tieBox(tie, tournament, { next, isLinked = true }) {
  const isRunning = tie.Games.some((game) => game.Status === "RUNNING");
  const hasAwards = tie.DecidedBy !== "WALKOVER" && tie.Games.some((game) => game.Status === "AWARDED");
  const remarks = [
    tie.IsForThirdPlace && tie.Name,
    isRunning && "playing",
    hasAwards && (tournament.Bracket ? "awarded at the close" : "awarded"),
  ];
  const remark = [...remarks, REMARKS[tie.DecidedBy]].filter(Boolean).join(" · ");
  const looks = [tie.IsForThirdPlace && "third", tie.Number === next && "next"];
  const sides = tie.Sides.map((each) => side(each, tie, tournament, isLinked));
  return h("div.tie", { class: looks.filter(Boolean).join(" ") }, sides, remark && h("small.remark", remark));
}

/** From the round `from` on. The other options are those of `tieBox`. */
export function bracket(tournament, { from = 1, ...options } = {}) {
  const box = (tie) => tieBox(tie, tournament, options);
  const column = (index) => {
    const ties = tournament.Bracket.Ties.filter((tie) => tie.Round === index + 1);
    const [main, third] = [ties.filter((tie) => !tie.IsForThirdPlace), ties.find((tie) => tie.IsForThirdPlace)];
    const slots = main.map((tie) => h("div.slot", box(tie), third && box(third)));
    return h("section.round", h("h2", main[0].Name), slots);
  };
  const rounds = range(tournament.Bracket.Rounds).slice(from - 1);
  const size = { "--rows": 2 ** (rounds.length - 1), "--columns": rounds.length };
  return h("div.scroll", h("div.bracket", size, rounds.map(column)));
}
