import { h, range } from "croupier/dom.js";
import { keyButton } from "croupier/keys.js";
import { die } from "croupier/pieces.js";
import { bidWords } from "./bids.js";

const endedRound = (round) => ({ ...round, Dice: round.AllDice });

function view({ RoundNumber, Dice, Seats, Bids, Mover, PreviousRound }, seat) {
  return {
    ...{ RoundNumber, Bids, Mover },
    Dice: Seats.map((_, each) => (each === seat ? Dice : null)),
    DiceCounts: Seats.map((each) => each.DiceCount),
    Previous: PreviousRound && endedRound(PreviousRound),
  };
}

function controls(state, send) {
  const last = state.Bids.at(-1);
  const inPlay = state.Seats.reduce((sum, each) => sum + each.DiceCount, 0);
  const least = (face) => (last ? last.BidCount + (face <= last.BidDie) : 1);
  const challenge = keyButton("C", { disabled: !last, onclick: () => send({ Challenge: true }) }, "Challenge");
  if (least(6) > inPlay) return h("div.actions", challenge);

  let bid;
  function choose(count, face) {
    bid = { BidCount: Math.max(least(face), Math.min(inPlay, count)), BidDie: face };
    shownCount.textContent = `${bid.BidCount} ×`;
    submit.firstChild.data = `Bid ${bidWords(bid)}`;
    faces.forEach((button, at) => (button.ariaPressed = at + 1 === face));
  }

  // Until the person sets a count, it is the lowest that the face allows.
  let wanted = 1;
  const step = (key, name, by, label) =>
    keyButton(
      key,
      { class: "small", "aria-label": name, onclick: () => choose((wanted = bid.BidCount + by), bid.BidDie) },
      label,
    );
  const faceButton = (face) => {
    const attributes = { class: "icon face", disabled: least(face) > inPlay, onclick: () => choose(wanted, face) };
    return keyButton(String(face), attributes, die(face));
  };
  const faces = range(6).map((at) => faceButton(at + 1));
  const shownCount = h("output.count");
  const submit = keyButton("B", { class: "primary", onclick: () => send(bid) }, "Bid");
  choose(wanted, last ? (last.BidDie % 6) + 1 : 1);
  return h(
    "div.move",
    h("div.actions", challenge, submit),
    h(
      "div.actions",
      h("div.actions", step("ArrowDown", "Fewer", -1, "−"), shownCount, step("ArrowUp", "More", 1, "+")),
      h("div.actions", faces),
    ),
  );
}

export const play = {
  styleId: 52,
  help: "A bid says that at least so many of all the dice show a face. Raise the count, or keep it and raise the face, or challenge. Whoever is wrong loses a die.",
  view,
  controls,
  results: ({ EndedRounds }, now) => EndedRounds.map((round) => ({ ...now, Previous: endedRound(round) })),
};
