// What a frame of an ended game says under its table.

import { isLargerTable } from "../lib/words.js";

const FORFEITS = { TIMEOUT: "ran out of time", RESIGNED: "resigned", DISQUALIFIED: "was disqualified" };
// A hand-in has no way to resign.
const FORFEITS_OF_HAND_INS = { ...FORFEITS, RESIGNED: "crashed, moved illegally or passed a limit, and so resigned" };

/** Null for a seat that stayed, or whose game was voided. */
export function howItLeft(record, seat) {
  const reason = record.Forfeits.find(({ Seats }) => Seats.includes(seat))?.Reason;
  return (record.Versions ? FORFEITS_OF_HAND_INS : FORFEITS)[reason] ?? null;
}

function whatHappened(frame, before, record, game, scene) {
  if (frame.Cause === "MOVE") {
    const words = game.describe(frame, before, scene);
    return words && `${scene.who(frame.Seat)} ${words}.`;
  }
  if (frame.Cause !== "FORFEIT") return frame.Cause === "START" ? "The game begins." : `The next ${game.unit} begins.`;
  const words = howItLeft(record, frame.Forfeited[0]);
  return words && frame.Forfeited.map((seat) => `${scene.who(seat)} ${words}.`).join(" ");
}

/** What happened, and the verdict if that ended a deal. A deal can end with no move, as when a blind is all-in. */
export function caption(frame, before, endsDeal, record, game, scene) {
  // At a larger table a seat's leaving can end a deal and not the game.
  const isCutShort =
    frame.Cause === "FORFEIT" && isLargerTable(record) && game.endedNumber(frame.View) !== game.endedNumber(before);
  return [
    (!endsDeal || frame.Cause === "MOVE") && whatHappened(frame, before, record, game, scene),
    (endsDeal || isCutShort) && game.verdict(frame.View, scene),
  ];
}
