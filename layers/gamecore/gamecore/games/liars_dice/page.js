import { h, range } from "croupier/dom.js";
import { count } from "croupier/words.js";
import { die, plate } from "croupier/pieces.js";
import { bidWords } from "./bids.js";
import { play } from "./play.js";

const bid = ({ BidCount, BidDie }) => h("span.bid", `${BidCount} ×`, die(BidDie));
const counts = (face, { BidDie }, rules) => face === BidDie || (rules.ones_wild && face === 1);
const found = (round, rules) => round.Dice.flat().filter((face) => counts(face, round.Bids.at(-1), rules)).length;

/** Half of the seats on each side of the table, so that play goes clockwise. */
function layout(scene, middle, seatOf) {
  const total = scene.names.length;
  const order = range(total).map((place) => (place + (scene.you ?? 0)) % total);
  const seat = (index) => {
    const { dice, tag, said, ...standing } = seatOf(index);
    const content = dice.length ? dice : h("span.tag", "out");
    return h(
      "div.dice-seat",
      { class: !dice.length && "out" },
      plate(scene, index, standing, tag),
      h("div.dice", content),
      total > 2 && h("small.said", said && `bid ${bidWords(said)}`),
    );
  };
  const near = Math.floor(total / 2);
  return [
    h("div.bench", order.slice(near).map(seat)),
    h("div.middle", middle),
    h("div.bench.near", order.slice(0, near).reverse().map(seat)),
  ];
}

function table(view, scene) {
  const last = view.Bids.at(-1);
  const inPlay = view.DiceCounts.reduce((sum, held) => sum + held);
  const middle = [
    last
      ? [h("small", `${scene.who(last.Seat)} bid`), bid(last)]
      : h("span.bid", scene.over ? "Game over" : "No bid yet"),
    h("small", `${count(inPlay, "die", "dice")} in play${scene.rules.ones_wild ? ", ones wild" : ""}`),
  ];
  return layout(scene, middle, (seat) => ({
    moving: !scene.over && view.Mover === seat,
    said: view.Bids.findLast((each) => each.Seat === seat),
    dice: range(view.DiceCounts[seat]).map((at) => die(view.Dice?.[seat]?.[at])),
  }));
}

function shownDice(round, seat, rules) {
  return round.Dice[seat].map((face) => die(face, counts(face, round.Bids.at(-1), rules) ? "counted" : "passed"));
}

function result(view, scene) {
  const round = view.Previous;
  if (round.Challenger === null) return table(view, scene);
  const middle = [
    h("small", `${scene.who(round.Challenger)} challenged`),
    bid(round.Bids.at(-1)),
    h("span.found", `${found(round, scene.rules)} on the table`),
  ];
  return layout(scene, middle, (seat) => ({
    dice: shownDice(round, seat, scene.rules),
    tag: round.Loser === seat && h("span.net.down", "−1 die"),
  }));
}

function verdict({ Previous: round }, scene) {
  if (round.Challenger === null) {
    const left = `${round.Loser === null ? "Several players" : scene.who(round.Loser)} left the table`;
    return scene.names.length > 2 ? `${left}, which ended the round.` : `${left}.`;
  }
  const last = round.Bids.at(-1);
  const lost =
    scene.names.length > 2 && round.Dice[round.Loser].length === 1
      ? `${round.Loser === scene.you ? "your" : "their"} last die`
      : "a die";
  return `Bid: ${bidWords(last)}. Found: ${found(round, scene.rules)}. ${scene.who(round.Loser)} lost ${lost}.`;
}

function recap(view, scene) {
  const round = view.Previous;
  const line = (name, seat) =>
    round.Dice[seat].length > 0 && h("div.line", h("div.dice", shownDice(round, seat, scene.rules)), h("bdi", name));
  return [h("p", verdict(view, scene)), round.Challenger !== null && scene.names.map(line)];
}

/** A seat that leaves a larger table takes all its dice. A round that several left doesn't say which they were. */
function totals(rounds, { names, rules }) {
  if (rounds.some((round) => round.Loser === null || (round.Challenger === null && names.length === 2))) return null;
  const held = [names.map(() => rules.dice_per_player)];
  for (const { Loser, Challenger } of rounds) {
    held.push(held.at(-1).map((dice, seat) => (seat !== Loser ? dice : Challenger === null ? 0 : dice - 1)));
  }
  return held;
}

export const page = {
  blurb: "Bid on dice that you can't see, or call the bluff.",
  unit: "round",
  emblem: () => die(5),
  art: () =>
    h(
      "div.dice.thrown",
      [5, null, 3].map((face) => die(face)),
    ),
  terms: (rules) => [
    `${count(rules.dice_per_player, "die", "dice")} each`,
    rules.ones_wild ? "ones wild" : "nothing wild",
  ],
  progress: (view, asResult) => `Round ${(asResult ? view.Previous : view).RoundNumber}`,
  endedNumber: (view) => view.Previous?.RoundNumber,
  log: (round, scene) => round.Bids.map((each) => [each.Seat, `${scene.who(each.Seat)} bid ${bidWords(each)}`]),
  describe: ({ Move }) => (Move.Challenge ? "challenged" : `bid ${bidWords(Move)}`),
  isOut: (view, seat) => !view.DiceCounts[seat],
  counters: "Dice",
  totals,
  table,
  result,
  verdict,
  recap,
  play,
};
