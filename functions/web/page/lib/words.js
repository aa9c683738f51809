// How numbers, times and results are worded.

export const number = (value) => value.toLocaleString("en");
export const signed = (value) => (value > 0 ? "+" : value < 0 ? "−" : "±") + number(Math.abs(value));
export const count = (amount, one, many = `${one}s`) => `${number(amount)} ${amount === 1 ? one : many}`;
export const rating = (value) => value.toFixed(1).replace("-", "−");
export const points = (value) => (value % 1 ? `${Math.floor(value) || ""}½` : String(value));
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

export const HOW_IT_ENDED = {
  FINISHED: "",
  TIMEOUT: " on time",
  RESIGNED: " by resignation",
  DISQUALIFIED: " by disqualification",
};

/** Here and below, of a record or a listed game. The host can void a game even after it was played out. */
export const isVoid = ({ Voided, Reason }) => Voided || Reason === "VOID";

export function outcome(game) {
  const { Players, Ranks, Winner, Reason } = game;
  if (isVoid(game)) return "Voided by the host";
  if (Winner !== null) return `${isolated(Players[Winner])} won${HOW_IT_ENDED[Reason]}`;
  const isShared = Ranks?.some((rank) => rank > 1);
  return (isShared ? "First place shared" : "Drawn") + HOW_IT_ENDED[Reason];
}
