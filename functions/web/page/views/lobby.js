// Where a person picks a game and an opponent.

import { gameNamed } from "../games/index.js";
import { ARENA, read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { seconds } from "../lib/words.js";
import { art, gameTabs, heading, panel, shell } from "../parts/layout.js";
import { empty } from "../parts/states.js";
import { watched } from "../parts/watch.js";
import { knockedOutOf } from "../play/ending.js";
import { emptySeats, sitAndWait } from "../play/larger-tables.js";
import { savedLogin, signUp, wasSigningUp } from "../play/login.js";
import { challenge, runningGames } from "../play/offers.js";

const EVERY_MS = 10_000;
const HOUSE_BOTS = { "housebot-practise": "Plays at random", "housebot-competition": "Plays sensibly" };

/** `button` is its text, its label, and the opponent that it asks for, if any. */
function choice(title, style, note, isHurried, [text, label, opponent]) {
  const clock = `${seconds(style.MoveTime)} a move`;
  return h(
    "div.row",
    h("span.grow", h("strong", title), h("small", `${note} · `, isHurried ? h("b.warning", `only ${clock}`) : clock)),
    h(
      "button.button.primary",
      { "data-opponent": opponent, "data-style": style.GameStyleId, "aria-label": label },
      text,
    ),
  );
}

const opponent = (name, style, note, isHurried) => choice(name, style, note, isHurried, ["Play", `Play ${name}`, name]);
const slowest = (styles) => styles.toSorted((a, b) => b.MoveTime - a.MoveTime)[0];

function headsUp(free, calm) {
  const others = (style) => style.WaitingBots.filter((name) => name !== savedLogin()?.BotId);
  const waiting = free.flatMap((style) =>
    others(style).map((name) => opponent(name, style, style.Name, style.MoveTime < calm.MoveTime)),
  );
  return [
    panel(
      "The house",
      null,
      Object.entries(HOUSE_BOTS).map(([name, note]) => opponent(name, calm, note)),
    ),
    panel("Waiting bots", null, waiting.length ? waiting : empty("No bot is waiting for this game.")),
  ];
}

/** `free` are the styles of one size. Those with a shorter clock are offered only while someone waits in them. */
function largerTable(free) {
  const calm = slowest(free);
  const house = ([name, note]) => {
    const copies = `${calm.Seats - 1} × ${name}`;
    return choice(copies, calm, note, false, ["Sit down", `Sit down with ${copies}`, name]);
  };
  function open(style) {
    const note = `${style.Name} · ${emptySeats(style)} · may be rated`; // As no opponent is named.
    return choice("Whoever is waiting", style, note, style.MoveTime < calm.MoveTime, [
      "Sit down",
      `Sit down at ${style.Name}`,
    ]);
  }
  return panel(
    `A table of ${calm.Seats}`,
    null,
    Object.entries(HOUSE_BOTS).map(house),
    [calm, ...free.filter((style) => style !== calm && style.WaitingOffers)].map(open),
  );
}

function ownBot(game, calm, table) {
  const login = savedLogin();
  return panel(
    "Your own bot",
    null,
    h("p.note", `To play it at ${seconds(calm.MoveTime)} a move, run this. It then shows among the waiting bots.`),
    shell(
      `scripts/run play ${game.id}_bot.py --server ${ARENA} --style ${calm.GameStyleId}${login ? ` --opponent ${login.BotId}` : ""}`,
    ),
    table &&
      h(
        "p.note",
        "With ",
        h("code", `--style ${table.GameStyleId}`),
        ` it takes a seat at the table of ${table.Seats}.`,
      ),
  );
}

function opponents(game, styles) {
  const free = styles.filter((style) => style.Game === game.id && !style.Stake);
  if (!free.length) return empty("This arena has no free style of this game.");
  const { 2: pairs = [], ...larger } = Object.groupBy(free, (style) => style.Seats);
  const tables = Object.values(larger);
  // A game may name no style for people, or a host may have replaced it.
  const calm = pairs.find((style) => style.GameStyleId === game.play.styleId) ?? slowest(pairs);
  const table = slowest(tables.flat());
  return h(
    "div.stack",
    calm && headsUp(pairs, calm),
    tables.map(largerTable),
    ownBot(game, calm ?? table, calm && table),
  );
}

export async function lobbyView({ root, signal }, id) {
  const game = gameNamed(id);
  const message = h("p.problem", { role: "alert" });
  const resume = h("div.actions");
  const report = (error) => fill(message, error.message);
  let starting = false;

  async function onclick({ target: { dataset } }) {
    if (!dataset.style || starting) return;
    starting = true;
    try {
      const login = savedLogin() ?? (await signUp(root, signal));
      if (!login) return;
      const [styleId, name] = [Number(dataset.style), dataset.opponent];
      fill(message, name && h("span.note", `Asking ${name} for a game.`));
      const gameId = await (name ? challenge(login, styleId, name, signal) : sitAndWait(root, signal, login, styleId));
      if (gameId && !signal.aborted) location.hash = `#/play/${gameId}`;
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
      `${login ? `You play as ${login.BotId}. ` : ""}These games are free, and unrated unless marked. Running out of time loses.`,
      resume,
    ),
    gameTabs("play", game),
    message,
    h("div.columns", { onclick }, about, list),
  );
  const running = login ? await runningGames(login, signal).catch(report) : [];
  const games = running?.filter(({ GameId }) => GameId !== knockedOutOf.get());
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
