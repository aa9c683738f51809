// How numbers, times and results are worded.

export const number = (value) => value.toLocaleString("en").replace("-", "−");
export const signed = (value) => (value > 0 ? "+" : value < 0 ? "−" : "±") + number(Math.abs(value));
export const count = (amount, one, many = `${one}s`) => `${number(amount)} ${amount === 1 ? one : many}`;
export const rating = (value) => value.toFixed(2).replace("-", "−");
export const points = (value) => (value % 1 ? `${Math.floor(value) || ""}½` : String(value));
/** In whichever of points and chips the tournament ranks by. */
export const score = ({ RankBy }, value) => (RankBy === "CHIPS" ? signed(value) : points(value));
export const seconds = (ms) => `${number(ms / 1000)} s`;
export const moment = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function ago(time) {
  const minutes = Math.floor((Date.now() - new Date(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${count(Math.floor(minutes / 24 / 60), "day")} ago`;
}

/** A name within a sentence. The marks keep a right-to-left name from turning the rest round. */
export const isolated = (name) => `\u2068${name}\u2069`;

export const WHAT_IS_UNRATED =
  "Games with a named opponent, the house or a guest are unrated, as are those of hand-ins or between one user's bots.";

export const HOW_IT_ENDED = {
  FINISHED: "",
  TIMEOUT: " on time",
  RESIGNED: " by resignation",
  DISQUALIFIED: " by disqualification",
};

/** Here and below, of a record or a listed game. The host can void a game even after it was played out. */
export const isVoid = ({ Voided, Reason }) => Voided || Reason === "VOID";

/** In a tournament, the teams. */
export const namesOf = ({ Teams, Players }) => Teams ?? Players;

/** The seat that the game counts for, or null. A disqualification overrules what was played. */
export function winnerOf(game) {
  if (isVoid(game)) return null;
  if (!game.Disqualified?.length) return game.Winner;
  const left = [...game.Players.keys()].filter((seat) => !game.Disqualified.includes(seat));
  return left.length === 1 ? left[0] : null;
}

/** Given each seat's last `totals`, a game of two that was played out has its score. */
export function outcome(game, totals) {
  const { Ranks, Reason, Disqualified } = game;
  const [winner, name] = [winnerOf(game), (seat) => isolated(namesOf(game)[seat])];
  if (isVoid(game)) return "Voided by the host";
  if (Disqualified?.length) {
    const why = `${Disqualified.map(name).join(" and ")} ${Disqualified.length > 1 ? "were" : "was"} disqualified`;
    return `Awarded to ${winner === null ? "nobody" : name(winner)}: ${why}`;
  }
  if (winner === null) return (Ranks?.some((rank) => rank > 1) ? "First place shared" : "Drawn") + HOW_IT_ENDED[Reason];
  if (Reason !== "FINISHED" || totals?.length !== 2) return `${name(winner)} won${HOW_IT_ENDED[Reason]}`;
  return `${name(winner)} won the game, ${number(totals[winner])} to ${number(totals[1 - winner])}`;
}
