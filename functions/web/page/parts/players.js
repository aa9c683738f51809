// Who plays a game. At a larger table that has ended, they are in the order of finish.

import { h } from "../lib/dom.js";
import { isLargerTable, isVoid, namesOf, number } from "../lib/words.js";
import { howItLeft } from "./captions.js";
import { botLink } from "./layout.js";
import { seatMark } from "./pieces.js";

function player(record, seat) {
  const [id, kind, name] = [record.Players[seat], record.PlayerKinds[seat], namesOf(record)[seat]];
  const isTeam = Boolean(record.Teams) && record.Teams[seat] !== id;
  const label = isTeam ? id : name;
  return [
    isTeam && h("bdi", name),
    kind === "BOT" ? botLink(id, label) : h("bdi", label),
    kind === "GUEST" && h("small", "guest"),
  ];
}

function orderOfFinish(record, totals) {
  const ranks = record.Ranks;
  function row(seat) {
    const note = record.Disqualified?.includes(seat) ? "was disqualified" : howItLeft(record, seat);
    return h(
      "li",
      h("span.rank", { class: `rank-${ranks[seat]}` }, ranks[seat]),
      seatMark(seat),
      h("span.grow", player(record, seat), note && h("small", note)),
      totals && !note && h("span.total", number(totals[seat])),
    );
  }
  const seats = [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
  return [h("h2", "Order of finish"), h("ol.seats.finish", seats.map(row))];
}

/** `totals` are what each seat held at the end, if that is known. */
export function playerList(record, totals) {
  if (isLargerTable(record) && record.Status === "ENDED" && !isVoid(record)) return orderOfFinish(record, totals);
  const row = (_, seat) => h("li", seatMark(seat), player(record, seat));
  return [h("h2", "Players"), h("ul.seats", record.Players.map(row))];
}
