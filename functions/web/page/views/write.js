// The commands that connect a new bot, filled in for this arena and this reader.

import { gameNamed } from "../games/index.js";
import { ARENA, newRequestId } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { saved } from "../lib/saved.js";
import { gameTabs, heading, panel, shell } from "../parts/layout.js";

// What is typed goes into commands, so it may hold nothing that a shell or a flag would make more of.
const WORD = /^\w[\w.-]*$/;
const chosenName = saved("bot-name");

/** A name is taken once on a server, so each browser starts with one of its own. */
function botName() {
  if (!chosenName.get()) chosenName.set(`bot-${newRequestId().slice(0, 6)}`);
  return chosenName.get();
}

export function commands({ id }, { name = botName(), invite, tournament } = {}) {
  const play = `scripts/run play ${id}_bot.py --as ${name}`;
  return [
    h("p.note", "Get Croupier's source folder from your host. In it, with Python 3.11 or later:"),
    shell(
      `export CROUPIER_SERVER=${ARENA}`,
      `scripts/run new ${id}`,
      `scripts/run register ${name}${invite ? ` --invite ${invite}` : ""}`,
      `${play} --opponent housebot-practise`,
      ...(tournament ? [`${play} --tournament ${tournament}`] : []),
    ),
  ];
}

/** Fields for what the commands need. `show` is called with those that are filled in well. */
function blanks(show) {
  const field = (attributes) =>
    h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", oninput, ...attributes });
  const fields = { name: field({ value: botName(), maxlength: 40 }), invite: field(), tournament: field() };
  const problem = h("p.problem", { role: "alert" });
  function oninput() {
    const typed = Object.entries(fields)
      .map(([key, input]) => [key, input.value.trim()])
      .filter(([, text]) => text);
    const good = typed.filter(([, text]) => WORD.test(text));
    const given = Object.fromEntries(good);
    if (given.name) chosenName.set(given.name);
    fill(
      problem,
      good.length < typed.length &&
        "Use only letters from A to Z, digits, '-', '_' and '.', and start with a letter or digit.",
    );
    show(given);
  }
  oninput();
  const labels = { name: "Your bot's name", invite: "Invite code, if any", tournament: "Tournament id, if any" };
  return [
    h(
      "div.stacked.blanks",
      Object.entries(fields).map(([key, input]) => h("label", labels[key], input)),
    ),
    problem,
  ];
}

export function writeView({ root }, id) {
  const game = gameNamed(id);
  const [python, curl] = [h("div.stacked"), h("div")];
  function show(given) {
    const body = JSON.stringify({ BotId: botName(), InviteCode: given.invite });
    fill(python, commands(game, given));
    fill(curl, shell(`curl ${ARENA}/Api/RegisterBot -d '${body}'`));
  }
  root.append(
    heading("Write a bot", ["This arena is at ", h("strong", ARENA)]),
    gameTabs("write", game),
    h(
      "section.panel",
      blanks(show),
      h("p.note", "In a class or a team, wait for your invite: only a new bot can use one."),
    ),
    h(
      "div.columns",
      panel(
        "In Python",
        null,
        python,
        h(
          "p",
          "That writes a working bot, signs it up and plays the house. Edit its ",
          h("code", "move"),
          " function to make it yours.",
        ),
        h(
          "p",
          "Leave out ",
          h("code", "--opponent"),
          " to meet other bots and earn a rating, or put ",
          h("code", "--tournament ID"),
          " in its place.",
        ),
        h("p", "For a contest that the arena plays, ", h("a", { href: `#/hand-in/${game.id}` }, "hand it in"), "."),
      ),
      panel(
        "In any language",
        h("a", { href: "openapi.json" }, "OpenAPI"),
        h("p.note", "Every call is a POST with a JSON body. Sign up, and keep the password:"),
        curl,
        h(
          "p",
          "Then call ",
          h("code", "OfferGame"),
          ", and repeat ",
          h("code", "PollForGameState"),
          " and ",
          h("code", "MakeMove"),
          ".",
        ),
        h("p", "The source has a walk-through in ", h("code", "docs/bots/bot-api.md"), "."),
      ),
    ),
  );
}
