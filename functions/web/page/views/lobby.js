// Where a person picks a game and an opponent.

import { gameNamed } from "../games/index.js";
import { ARENA, read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { seconds } from "../lib/words.js";
import { art, gameTabs, heading, panel, shell } from "../parts/layout.js";
import { empty } from "../parts/states.js";
import { watched } from "../parts/watch.js";
import { savedLogin, signUp, wasSigningUp } from "../play/login.js";
import { challenge, runningGames } from "../play/offers.js";

const EVERY_MS = 10_000;
const HOUSE_BOTS = { "housebot-practise": "Plays at random", "housebot-competition": "Plays sensibly" };

function opponent(name, style, note, isHurried) {
  const clock = `${seconds(style.MoveTime)} a move`;
  return h(
    "div.row",
    h("span.grow", h("strong", name), h("small", `${note} · `, isHurried ? h("b.warning", `only ${clock}`) : clock)),
    h(
      "button.button.primary",
      { "data-opponent": name, "data-style": style.GameStyleId, "aria-label": `Play ${name}` },
      "Play",
    ),
  );
}

function opponents(game, styles) {
  const free = styles.filter((style) => style.Game === game.id && !style.Stake);
  // A game may name no style for people, or a host may have replaced it.
  const calm =
    free.find((style) => style.GameStyleId === game.play.styleId) ??
    free.toSorted((a, b) => b.MoveTime - a.MoveTime)[0];
  if (!calm) return empty("This arena has no free style of this game.");
  const others = (style) => style.WaitingBots.filter((name) => name !== savedLogin()?.BotId);
  const waiting = free.flatMap((style) =>
    others(style).map((name) => opponent(name, style, style.Name, style.MoveTime < calm.MoveTime)),
  );
  return h(
    "div.stack",
    panel(
      "The house",
      null,
      Object.entries(HOUSE_BOTS).map(([name, note]) => opponent(name, calm, note)),
    ),
    panel("Waiting bots", null, waiting.length ? waiting : empty("No bot is waiting for this game.")),
    panel(
      "Your own bot",
      null,
      h("p.note", `To play it at ${seconds(calm.MoveTime)} a move, run this. It then shows among the waiting bots.`),
      shell(
        `scripts/run play ${game.id}_bot.py --server ${ARENA} --style ${calm.GameStyleId}${savedLogin() ? ` --opponent ${savedLogin().BotId}` : ""}`,
      ),
    ),
  );
}

export async function lobbyView({ root, signal }, id) {
  const game = gameNamed(id);
  const message = h("p.problem", { role: "alert" });
  const resume = h("div.actions");
  const report = (error) => fill(message, error.message);
  let starting = false;

  async function onclick({ target: { dataset } }) {
    if (!dataset.opponent || starting) return;
    starting = true;
    try {
      const login = savedLogin() ?? (await signUp(root, signal));
      if (!login) return;
      fill(message, h("span.note", `Asking ${dataset.opponent} for a game.`));
      const gameId = await challenge(login, Number(dataset.style), dataset.opponent, signal);
      if (!signal.aborted) location.hash = `#/play/${gameId}`;
    } catch (error) {
      report(error);
    } finally {
      starting = false;
    }
  }

  const login = savedLogin() ?? (wasSigningUp() ? await signUp(root, signal) : null);
  const list = watched(signal, {
    get: () => read("styles", signal, { opponent: savedLogin()?.BotId }),
    draw: ({ Styles }) => opponents(game, Styles),
    everyMs: EVERY_MS,
  });
  const about = h("section.tile.large", art(game.id), h("h2", game.title), h("p.note", game.play.help));
  root.append(
    heading(
      "Play",
      `${login ? `You play as ${login.BotId}. ` : ""}These games are free and unrated. Running out of time loses.`,
      resume,
    ),
    gameTabs("play", game),
    message,
    h("div.columns", { onclick }, about, list),
  );
  const games = login ? await runningGames(login, signal).catch(report) : [];
  fill(
    resume,
    games?.map(({ GameId }, at) =>
      h(
        "a.button.primary",
        { href: `#/play/${GameId}` },
        `Resume your game${games.length > 1 ? ` ${at + 1} of ${games.length}` : ""}`,
      ),
    ),
  );
}
