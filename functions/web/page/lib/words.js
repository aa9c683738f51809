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

const ORDINALS = { 1: "1st", 2: "2nd", 3: "3rd" };
/** Of a place at a table. */
export const ordinal = (rank) => ORDINALS[rank] ?? `${rank}th`;
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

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

export const isLargerTable = ({ Players }) => Players.length > 2;

/** In a tournament, the teams. At a larger table, a name that repeats is numbered. */
export function namesOf(game) {
  const names = game.Teams ?? game.Players;
  const copies = (name, among) => among.filter((each) => each === name).length;
  const numbered = (name, seat) =>
    copies(name, names) > 1 ? `${name} #${copies(name, names.slice(0, seat + 1))}` : name;
  return isLargerTable(game) ? names.map(numbered) : names;
}

/** A larger table is played again without a team that is disqualified. Between two, the other is awarded the game. */
export const isSetAside = (game) => isLargerTable(game) && game.Disqualified?.length > 0;

const firstOf = ({ Ranks, Disqualified }) =>
  [...Ranks.keys()].filter((seat) => (Disqualified?.length ? !Disqualified.includes(seat) : Ranks[seat] === 1));

/** The seat that the game counts for, or null. */
export function winnerOf(game) {
  if (isVoid(game) || isSetAside(game) || !game.Ranks) return null;
  const first = firstOf(game);
  return first.length === 1 ? first[0] : null;
}

/** Given each seat's last `totals`, a game of two that was played out has its score. */
export function outcome(game, totals) {
  const { Reason, Disqualified } = game;
  const [winner, name] = [winnerOf(game), (seat) => isolated(namesOf(game)[seat])];
  if (isVoid(game)) return "Voided by the host";
  const first = firstOf(game);
  if (Disqualified?.length) {
    const why = `${listed(Disqualified.map(name))} ${Disqualified.length > 1 ? "were" : "was"} disqualified`;
    return isSetAside(game) ? `Set aside: ${why}` : `Awarded to ${listed(first.map(name)) || "nobody"}: ${why}`;
  }
  // At a larger table, the reason is only how the last loser went.
  const how = isLargerTable(game) ? "" : HOW_IT_ENDED[Reason];
  if (first.length === game.Players.length) return `Drawn${how}`;
  if (winner === null) return `${listed(first.map(name))} shared first place`;
  if (isLargerTable(game)) return `${name(winner)} won the game`;
  if (Reason !== "FINISHED" || !totals) return `${name(winner)} won${how}`;
  return `${name(winner)} won the game, ${number(totals[winner])} to ${number(totals[1 - winner])}`;
}
