// Handing in a bot, a team's versions, and what its bot printed in a game.

import { gameNamed, gameOf } from "../games/index.js";
import { ask, loginLine, logInPanels, team } from "../hand-ins/team.js";
import { uploadForm } from "../hand-ins/upload.js";
import { fill, h } from "../lib/dom.js";
import { moment } from "../lib/words.js";
import { gameTabs, heading, panel } from "../parts/layout.js";
import { empty } from "../parts/states.js";
import { watched } from "../parts/watch.js";

const CHECKING_EVERY_MS = 1000;
const TAGS = { CHECKING: ["Checking", "live"], GOOD: ["Passed", ""], FAILED: ["Failed", ""] };

const printed = (text) => (text ? h("pre.shell.printed", text) : h("p.note", "It printed nothing."));

function versionRow({ Version, Game, Sha256, SubmittedAt, Status, Reason, InUse }) {
  const [word, look] = InUse ? ["In use", "won"] : TAGS[Status];
  const facts = `${gameOf(Game).title} · ${moment(SubmittedAt)} · ${Sha256.slice(0, 12)}`;
  return h(
    "a.row",
    { href: `#/hand-in/versions/${Version}` },
    h("span.grow", h("strong", `Version ${Version}`), h("small", Reason?.split("\n")[0] ?? facts)),
    h("span.tag", { class: look }, word),
  );
}

const versionList = (signal) =>
  watched(signal, {
    get: () => ask("GetSubmissions", {}, signal),
    draw: ({ Submissions }) => (Submissions.length ? Submissions.map(versionRow) : empty("Nothing is handed in yet.")),
    isLast: ({ Submissions }) => Submissions.every((each) => each.Status !== "CHECKING"),
    everyMs: CHECKING_EVERY_MS,
  });

/** Shows `draw()` to a team that is logged in, and otherwise the ways to log in. */
function forTheTeam({ root, signal }, draw) {
  const body = h("div.stack");
  const show = () => fill(body, team.login.get() ? [loginLine(show), draw()] : logInPanels(root, signal, show));
  root.append(body);
  show();
}

export function handInView(view, id) {
  const game = gameNamed(id);
  view.root.append(
    heading("Hand in a bot", "The arena checks it in two games, and plays your last good version in its tournaments."),
    gameTabs("hand-in", game),
  );
  forTheTeam(view, () => {
    const versions = h("div", versionList(view.signal));
    const form = uploadForm(game, view.signal, () => fill(versions, versionList(view.signal)));
    const needs = h(
      "p.note",
      "A zip needs a ",
      h("code", "bot.py"),
      ", or a ",
      h("code", "croupier.toml"),
      " that gives its game and command.",
    );
    return h("div.columns", panel("A new version", null, form, needs), panel("Your versions", null, versions));
  });
}

export function versionView(view, number) {
  view.root.append(heading(`Version ${number}`, h("a", { href: "#/hand-in" }, "All your versions")));
  const draw = ({ Submissions: [version], Output }) => [
    versionRow(version),
    version.Reason && h("pre.shell.printed", version.Reason),
    version.Status !== "CHECKING" && [h("h2", "What it printed in its check"), printed(Output)],
  ];
  const get = () => ask("GetSubmissions", { Version: Number(number) }, view.signal);
  const isLast = ({ Submissions }) => Submissions[0].Status !== "CHECKING";
  forTheTeam(view, () => h("section.panel", watched(view.signal, { get, draw, isLast, everyMs: CHECKING_EVERY_MS })));
}

export function logView(view, gameId) {
  view.root.append(heading("Your bot's output", h("a", { href: `#/games/${gameId}` }, `Game ${gameId}`)));
  const draw = ({ Output, Fault }) => [Fault && h("pre.shell.printed.problem", Fault), printed(Output)];
  const get = () => ask("GetGameLog", { GameId: Number(gameId) }, view.signal);
  forTheTeam(view, () => h("section.panel", watched(view.signal, { get, draw, isLast: () => true })));
}
