// The frame round a table, shared by the live view, the replay and a person's own game.

import { fill, h, refresh, setTitle } from "../lib/dom.js";
import { isLargerTable, isolated, isVoid, moment, namesOf, seconds, winnerOf } from "../lib/words.js";
import { shortened } from "./names.js";
import { seatMark } from "./pieces.js";
import { playerList } from "./players.js";

/** What a game's drawing needs beside the view. `you` is the seat of the person at the page, if they play. */
export function sceneOf(record, you = null) {
  const names = namesOf(record).map((name, seat) => (seat === you ? "You" : name));
  const spoken = isLargerTable(record) ? shortened(names) : names;
  const who = (seat) => (seat === you ? "You" : isolated(spoken[seat]));
  return { names, you, who, rules: record.Rules, winner: winnerOf(record) };
}

const UNRATED = {
  NAMED_OPPONENT: "Unrated: one side named its opponent",
  ONE_USER: "Unrated: one user has both bots",
};
const UNRATED_AT_A_LARGER_TABLE = {
  NAMED_OPPONENT: "Unrated: a bot named an opponent",
  ONE_USER: "Unrated: one user has several of the seats",
};

function whetherRated(record) {
  if (isVoid(record) || record.Disqualified?.length) return "Unrated, by the host's ruling";
  if (record.Rated) return "Rated";
  if (record.Versions) return "Unrated, as are all games of hand-ins";
  if (record.PlayerKinds.includes("HOUSE")) return "Unrated: the house plays";
  if (record.PlayerKinds.includes("GUEST")) return "Unrated: a guest plays";
  return (isLargerTable(record) ? UNRATED_AT_A_LARGER_TABLE : UNRATED)[record.UnratedBecause] ?? "Unrated";
}

function facts(record, game) {
  const tournament = record.TournamentId;
  return [
    h("p.note", [...game.terms(record.Rules), `${seconds(record.MoveTime)} a move`].join(" · ")),
    h("p.note", `Game ${record.GameId} · ${moment(record.StartedAt)}`),
    h("p.note.rated", whetherRated(record)),
    tournament && h("p.note", "Tournament ", h("a", { href: `#/tournaments/${tournament}` }, tournament)),
  ];
}

/** The moves of a view's deal, or of one that has ended. False if it has none. */
export function logOf(game, deal, scene) {
  const line = ([seat, text, title]) => [title && h("li.street", title), h("li", seatMark(seat), h("span", text))];
  const lines = game.log(deal, scene);
  return lines.length > 0 && h("ol.log", lines.map(line));
}

export class Stage {
  constructor(record, game, ...tags) {
    this.game = game;
    this.progress = h("span.progress");
    this.felt = h("div.felt");
    this.caption = h("p.caption", { role: "status" });
    this.controls = h("div.controls", { tabindex: -1 });
    this.players = h("div.player-list", playerList(record));
    this.story = h("div.story");
    this.extras = h("div.extras");
    this.element = h(
      "div.stage",
      { "data-game": game.id, class: isLargerTable(record) && "larger" },
      h("header.heading", h("h1", this.game.title), tags, this.progress),
      h("div.play-area", this.felt, this.caption, this.controls),
      h("aside", h("section.panel", this.players, facts(record, this.game), this.extras), this.story),
    );
    setTitle(`${namesOf(record).join(isLargerTable(record) ? ", " : " vs ")} · ${this.game.title}`);
  }

  /** Whether the view holds a deal or round that has ended. */
  hasResult(view) {
    return this.game.endedNumber(view) != null;
  }

  /** Whether a deal or round ended between two views. */
  endedBetween(before, view) {
    return Boolean(before) && this.hasResult(view) && this.game.endedNumber(view) !== this.game.endedNumber(before);
  }

  /** With `asResult`, the table shows the deal that has just ended, and not the one that follows it. */
  draw(view, scene, asResult = false) {
    const { game } = this;
    const showsResult = asResult && this.hasResult(view);
    (scene.send ? fill : refresh)(this.felt, showsResult ? game.result(view, scene) : game.table(view, scene));
    this.progress.textContent = game.progress(view, showsResult);
    const log = logOf(game, showsResult ? view.Previous : view, scene);
    refresh(
      this.story,
      log && h("section.panel", h("h2", `This ${game.unit}`), log),
      this.hasResult(view) &&
        !showsResult &&
        h("section.panel.recap", h("h2", `Last ${game.unit}`), game.recap(view, scene)),
    );
  }

  /** Draws a running game's record, and returns the words for it. `before` is the view that was drawn last. */
  drawLive({ View, Text }, before, scene) {
    const ended = this.endedBetween(before, View);
    this.draw(View, { ...scene, text: Text }, ended);
    return ended ? this.game.verdict(View, scene) : this.game.log(View, scene).at(-1)?.[1];
  }

  say(...content) {
    refresh(this.caption, content);
  }
}
