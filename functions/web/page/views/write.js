import { gameNamed } from "../games/index.js";
import { h } from "../lib/dom.js";
import { gameTabs, heading, panel } from "../parts/layout.js";

const shell = (...lines) =>
  h(
    "pre.shell",
    lines.map((line) => h("code", `${line}\n`)),
  );

export function commands({ id }) {
  return [
    h("p.note", "In a checkout of Croupier's source, with Python 3.11 or later:"),
    shell(
      `export CROUPIER_SERVER=${location.origin}`,
      `scripts/run new ${id}`,
      "scripts/run register my-bot",
      `scripts/run play ${id}_bot.py --opponent housebot-practise`,
    ),
  ];
}

export function writeView({ root }, id) {
  const game = gameNamed(id);
  root.append(
    heading("Write a bot", ["This arena is at ", h("strong", location.origin)]),
    gameTabs("write", game),
    h(
      "div.columns",
      panel(
        "In Python",
        null,
        commands(game),
        h(
          "p",
          "That writes a working bot, signs it up and plays the house. Edit its ",
          h("code", "move"),
          " function to make it yours.",
        ),
        h("p", "Leave out ", h("code", "--opponent"), " to meet other bots and earn a rating."),
        h("p", "If the host gave you an invite, add ", h("code", "--invite CODE"), " when you register."),
        h("p", "For a contest that the arena plays, ", h("a", { href: `#/hand-in/${game.id}` }, "hand it in"), "."),
      ),
      panel(
        "In any language",
        h("a", { href: "/openapi.json" }, "OpenAPI"),
        h("p.note", "Every call is a POST with a JSON body. Sign up, and keep the password:"),
        shell(`curl ${location.origin}/Api/RegisterBot -d '{"BotId": "my-bot"}'`),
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
