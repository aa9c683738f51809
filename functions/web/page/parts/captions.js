// What a frame of an ended game says under its table.

const FORFEITS = { TIMEOUT: "ran out of time", RESIGNED: "resigned", DISQUALIFIED: "was disqualified" };
// A hand-in has no way to resign.
const FORFEITS_OF_HAND_INS = { ...FORFEITS, RESIGNED: "crashed, moved illegally or passed a limit, and so resigned" };

function whatHappened(frame, before, record, game, scene) {
  if (frame.Cause === "MOVE") {
    const words = game.describe(frame, before, scene);
    return words && `${scene.who(frame.Seat)} ${words}.`;
  }
  if (frame.Cause !== "FORFEIT") return frame.Cause === "START" ? "The game begins." : `The next ${game.unit} begins.`;
  const { Reason } = record.Forfeits.find(({ Seats }) => Seats.includes(frame.Forfeited[0]));
  const words = (record.Versions ? FORFEITS_OF_HAND_INS : FORFEITS)[Reason];
  return Reason === "VOID" ? "" : frame.Forfeited.map((seat) => `${scene.who(seat)} ${words}.`).join(" ");
}

/** What happened, and the verdict if that ended a deal. A deal can end with no move, as when a blind is all-in. */
export function caption(frame, before, endsDeal, record, game, scene) {
  return [
    (!endsDeal || frame.Cause === "MOVE") && whatHappened(frame, before, record, game, scene),
    endsDeal && game.verdict(frame.View, scene),
  ];
}
