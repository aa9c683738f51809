// The server's public routes and its bot API. Every request is safe to repeat, and is sent until it is answered.

import { NoAnswer, resend } from "./resend.js";

// To these, 429 says that a limit of the arena's is reached. To the rest it can only mean "later".
const LIMITED = /^Api\/(RegisterBot|OfferGame|StartSubmission|FinishSubmission)$/;

/** Addresses are relative to the page, as a proxy may serve the arena under a path. */
export const ARENA = new URL(".", location).href.slice(0, -1);

/** The server answered, and asking again won't change its answer. */
export class Refusal extends Error {
  constructor(reply) {
    super(reply.ErrorMessage ?? reply.error);
    this.result = reply.Result;
  }
}

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new NoAnswer("The arena can't be reached.");
  });
  const reply = await response.json().catch(() => null);
  // What a gateway or a proxy says in the arena's place, such as its throttling, has none of these.
  const isArenas = reply && (options.body ? reply.Result : response.ok || reply.Result || reply.error);
  if (!isArenas || response.status >= 500 || (response.status === 429 && !LIMITED.test(path))) {
    throw new NoAnswer("The arena is having trouble.", 1000 * Number(response.headers.get("Retry-After")) || 0);
  }
  if (!response.ok) throw new Refusal(reply);
  return reply;
}

/** Here and below, `options` are those of `resend`. */
export function read(path, signal, query = {}, options = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null));
  const address = `arena/${path}${given.size ? "?" : ""}${given}`;
  return resend((stop) => request(address, { signal: stop }), signal, options);
}

/** A record without its moves, which the page takes from frames. */
export const readRecord = (id, signal, options) => read(`games/${id}`, signal, { moves_from: 2 ** 31 - 1 }, options);

export function call(name, fields, signal, options) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  const send = (stop) => request(`Api/${name}`, { ...post, signal: stop });
  return resend(send, signal, { urgent: true, heldMs: fields.MaximumWaitTime, ...options });
}

/** A call that outlives the page, and whose answer nobody reads. */
export function callWhileClosing(name, fields) {
  navigator.sendBeacon(`Api/${name}`, new Blob([JSON.stringify(fields)], { type: "application/json" }));
}

/** A secret of 128 bits, by which the server knows a repeated call. `crypto.randomUUID` is missing over plain HTTP. */
export function newRequestId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
