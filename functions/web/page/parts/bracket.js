// A knock-out's ties, in a column for each round.

import { h, range } from "../lib/dom.js";
import { points } from "../lib/words.js";

const REMARKS = { DECIDERS: "after deciders", SEED: "level, so the better seed wins", WALKOVER: "walkover" };

function side({ Team, Seed, FromTie, Points }, tie, { TournamentId, Standings, Bracket }) {
  const team = Standings.find((each) => each.Number === Team);
  if (!team) {
    const isAwaited = FromTie !== null && Bracket.Ties[FromTie].Status !== "DECIDED";
    return h("div.entrant.vacant", h("small"), h("span", isAwaited ? "To be decided" : "Bye"));
  }
  const look = tie.Status === "DECIDED" && (tie.Winner === Team ? "winner" : "loser");
  return h(
    "div.entrant",
    { class: [look, team.Disqualified && "disqualified"].filter(Boolean).join(" ") },
    h("small", { title: "Seed" }, Seed),
    h("a", { href: `#/tournaments/${TournamentId}/${Team}`, title: team.Team }, h("bdi", team.Team)),
    tie.Games.some((game) => game.Points) && h("b", points(Points)),
  );
}

function tieBox(tie, tournament) {
  const isRunning = tie.Games.some((game) => game.Status === "RUNNING");
  const hasAwards = tie.DecidedBy !== "WALKOVER" && tie.Games.some((game) => game.Status === "AWARDED");
  const remarks = [tie.IsForThirdPlace && tie.Name, isRunning && "playing", hasAwards && "awarded at the close"];
  const remark = [...remarks, REMARKS[tie.DecidedBy]].filter(Boolean).join(" · ");
  const sides = tie.Sides.map((each) => side(each, tie, tournament));
  return h("div.tie", { class: tie.IsForThirdPlace && "third" }, sides, remark && h("small.remark", remark));
}

export function bracket(tournament) {
  const column = (index) => {
    const ties = tournament.Bracket.Ties.filter((tie) => tie.Round === index + 1);
    const [main, third] = [ties.filter((tie) => !tie.IsForThirdPlace), ties.find((tie) => tie.IsForThirdPlace)];
    const slots = main.map((tie) => h("div.slot", tieBox(tie, tournament), third && tieBox(third, tournament)));
    return h("section.round", h("h2", main[0].Name), slots);
  };
  return h("div.scroll", h("div.bracket", range(tournament.Bracket.Rounds).map(column)));
}
