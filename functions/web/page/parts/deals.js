// An ended game deal by deal: what each was worth, as a graph and as lists. `pick(deal)` is told of a click.

import { fill, h, svg } from "../lib/dom.js";
import { count, number } from "../lib/words.js";
import { keepingItsEnd } from "./names.js";
import { net, seatMark } from "./pieces.js";

const COSTLIEST = 3;

/** Each deal's number, verdict, and by seat its nets and the totals before and after. None if the game has no totals. */
export function dealsOf(record, game, scene) {
  const totals = game.totals(record.Deals, scene);
  if (!totals) return [];
  return record.Deals.map((Previous, at) => ({
    number: game.endedNumber({ Previous }),
    verdict: game.verdict({ Previous }, scene),
    nets: totals[at + 1].map((total, seat) => total - totals[at][seat]),
    before: totals[at],
    after: totals[at + 1],
  }));
}

const titled = (unit) => unit[0].toUpperCase() + unit.slice(1);
export const sizeOf = (deal) => Math.max(...deal.nets.map(Math.abs));
export const differ = (deals) => deals.some((deal) => sizeOf(deal) !== sizeOf(deals[0]));

/** A line for each seat. `mark(number)` moves its cursor to the end of that deal. */
export function totalsGraph(deals, game, scene, pick, start = deals[0].before) {
  const length = Math.max(1, deals.length);
  const totals = [start, ...deals.map((deal) => deal.after)];
  const [low, high] = [Math.min, Math.max].map((most) =>
    totals.reduce((far, each) => most(far, ...each), totals[0][0]),
  );
  const y = (total) => (high === low ? 50 : (100 * (high - total)) / (high - low));
  const line = (_, seat) =>
    svg("polyline", { class: `seat-${seat}`, points: totals.map((each, at) => `${at},${y(each[seat])}`).join(" ") });
  const cursor = svg("line.cursor", { y2: 100 });
  function under({ clientX }) {
    const { left, width } = plot.getBoundingClientRect();
    return deals[Math.max(0, Math.min(deals.length - 1, Math.floor((deals.length * (clientX - left)) / width)))];
  }
  const plot = svg(
    "svg",
    {
      viewBox: `0 0 ${length} 100`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": `${game.counters} over ${count(deals.length, game.unit)}`,
      onclick: pick && ((event) => pick(under(event))),
    },
    svg("line", { x2: length, y1: y(totals[0][0]), y2: y(totals[0][0]) }),
    cursor,
    scene.names.map(line),
  );
  const legend = h("figcaption");
  function mark(ended) {
    const at = deals.findLastIndex((deal) => deal.number <= ended) + 1;
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, at);
    const held = (name, seat) => h("span", seatMark(seat), keepingItsEnd(name), h("b", number(totals[at][seat])));
    fill(
      legend,
      h("small", `${game.counters} ${at ? `after ${game.unit} ${ended}` : "at the start"}`),
      scene.names.map(held),
    );
  }
  const scale = h("div.scale", h("small", number(high)), h("small", number(low)));
  return { element: h("figure.graph.panel", legend, scale, plot), mark };
}

/** The deals in which each seat lost most, the game's losers first. */
export function costliestDeals(deals, game, scene, pick) {
  function of(seat) {
    const lost = deals.filter((deal) => deal.nets[seat] < 0).sort((a, b) => a.nets[seat] - b.nets[seat]);
    const button = (deal) =>
      h(
        "button.button.small",
        { onclick: () => pick(deal), title: deal.verdict },
        `${titled(game.unit)} ${deal.number}`,
        net(deal.nets[seat]),
      );
    return (
      lost.length > 0 && [
        h("h2", "Costliest for ", h("bdi", scene.names[seat])),
        h("div.costliest", lost.slice(0, COSTLIEST).map(button)),
      ]
    );
  }
  const seats = [...scene.names.keys()].sort((a, b) => (a === scene.winner) - (b === scene.winner));
  return differ(deals) && h("section.panel.costs", seats.map(of));
}

/** Every deal, in order or the biggest first. `mark(number)` picks out that deal's row. */
export function dealList(deals, game, scene, pick) {
  const row = (deal) =>
    h(
      "button.deal",
      { onclick: () => pick(deal) },
      h("b", `${titled(game.unit)} ${deal.number}`),
      h(
        "span.nets",
        deal.nets.map(
          (amount, seat) => (amount !== 0 || deal.nets.length === 2) && h("span", seatMark(seat), net(amount)),
        ),
      ),
      h("span.note", deal.verdict),
    );
  const rows = new Map(deals.map((deal) => [deal, row(deal)]));
  const list = h("div.deal-list", [...rows.values()]);
  function sort() {
    const bySize = order.ariaPressed !== "true";
    order.ariaPressed = String(bySize);
    fill(
      list,
      (bySize ? deals.toSorted((a, b) => sizeOf(b) - sizeOf(a)) : deals).map((deal) => rows.get(deal)),
    );
    list.scrollTop = 0;
  }
  const order = h("button.button.small", { onclick: sort, "aria-pressed": "false" }, "Biggest first");
  function mark(current) {
    for (const [deal, element] of rows) element.ariaCurrent = deal.number === current ? "true" : null;
    // Only the list scrolls, and not the page round it.
    const top = list.querySelector("[aria-current]")?.offsetTop;
    if (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 40)
      list.scrollTop = top - list.clientHeight / 3;
  }
  return {
    element: h("section.panel.deals", h("header", h("h2", `Every ${game.unit}`), differ(deals) && order), list),
    mark,
  };
}
