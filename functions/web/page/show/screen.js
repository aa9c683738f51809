// One slide of a tie, under its score so far.

import { h } from "../lib/dom.js";
import { totalsGraph } from "../parts/deals.js";
import { keepingItsEnd } from "../parts/names.js";
import { seatMark } from "../parts/pieces.js";
import { logOf } from "../parts/stage.js";
import { asPercent, hasTables, scoreIn } from "../parts/table-scores.js";
import { scoreOf, teamOf } from "./ties.js";

function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance < 1 && chance > 0.99 ? ">99%" : `${asPercent(chance)}%`;
}

function oddsPanel({ Of, BySeat }, { names }) {
  const row = (chance, seat) =>
    chance !== null &&
    h(
      "div.chance",
      { class: `seat-${seat}`, "--chance": chance },
      seatMark(seat),
      keepingItsEnd(names[seat]),
      h("b", percent(chance)),
    );
  return h("section.panel.odds", h("h2", Of), BySeat.map(row));
}

function table({ table: { game, view, scene, odds, graph, isSealed }, endsDeal }) {
  const totals = graph && totalsGraph(graph.deals, game, scene, null, graph.start);
  totals?.mark(graph.deals.at(-1)?.number ?? 0);
  const log = logOf(game, endsDeal ? view.Previous : view, scene);
  return h(
    "div.scene",
    { "data-game": game.id },
    h("div.felt", endsDeal ? game.result(view, scene) : game.table(view, scene)),
    h(
      "aside",
      totals?.element,
      odds && oddsPanel(odds, scene),
      log && h("section.panel.latest", log),
      isSealed && h("p.note", "Until the tournament closes, what was never shown stays hidden."),
    ),
  );
}

function scoreboard(tournament, { tie, part, slide }) {
  const soFar = scoreOf(tie.Games.slice(0, part + Boolean(slide.result)), tie.Sides).map((each) =>
    scoreIn(tournament, each),
  );
  const names = tie.Sides.map(({ Team }) => {
    const name = teamOf(tournament, Team)?.Team ?? "Bye";
    const seat = slide.table?.scene.names.indexOf(name) ?? -1;
    return h("span", seat >= 0 && seatMark(seat), keepingItsEnd(name));
  });
  if (!hasTables(tournament)) return h("p.scoreboard", names[0], h("b", soFar.join(" : ")), names[1]);
  return h(
    "p.table-scores",
    names.map((name, side) => h("span", name, h("b", soFar[side]))),
  );
}

/** The picture and the words under it. */
export function screen(tournament, stop) {
  const { slide } = stop;
  return {
    picture: [scoreboard(tournament, stop), slide.table ? table(slide) : h("div.felt.title-card", h("p", slide.card))],
    words: [slide.words, slide.result && [" ", h("strong", `${slide.result}.`)]],
  };
}
