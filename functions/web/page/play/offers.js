// Starting a person's game, and finding those that they are in.

import { callWhileClosing, newRequestId, Refusal } from "../lib/api.js";
import { sleep } from "../lib/waiting.js";
import { callAs } from "./login.js";

const MATCH_WAIT_MS = 2000;
const START_GRACE_MS = 15_000;

// Not the view's signal: an offer that was left waiting could start a game with nobody at the table.
const { signal: unending } = new AbortController();

/** Once `wanted` aborts, the offer is not sent again. */
function offer(login, GameStyleId, fields, wanted) {
  const terms = { GameStyleId, RequestId: newRequestId(), StartGraceMs: START_GRACE_MS, ...fields };
  return callAs(login, "OfferGame", terms, unending, { wanted });
}

/** Resolves to the game's id if it is too late, as the game has started. */
const withdraw = async (login, PlayerKey) =>
  (await callAs(login, "CancelGameOffer", { PlayerKey }, unending)).GameState?.GameId;

function gameIdIn(reply) {
  if (!reply.GameState) throw new Refusal(reply);
  return reply.GameState.GameId;
}

/** Returns the new game's id. */
export async function challenge(login, styleId, OpponentId, wanted) {
  const reply = await offer(login, styleId, { OpponentId, MaximumWaitTime: MATCH_WAIT_MS }, wanted);
  if (reply.Result !== "WAITING_FOR_GAME") return gameIdIn(reply);
  const gameId = await withdraw(login, reply.PlayerKey);
  if (!gameId) throw new Error(`${OpponentId} is no longer waiting. Choose another opponent.`);
  return gameId;
}

/** Returns the game's id once the table is full, or nothing if `wanted` aborts first. Calls `onWaiting` until then. */
export async function waitForTable(login, styleId, wanted, onWaiting) {
  let reply = await offer(login, styleId, { DontPlayAgainstSameBot: true, MaximumWaitTime: 0 }, wanted);
  const { PlayerKey } = reply;
  const onClosing = () => callWhileClosing("CancelGameOffer", { ...login, PlayerKey });
  addEventListener("pagehide", onClosing);
  try {
    for (let due = 0; reply.Result === "WAITING_FOR_GAME";) {
      await sleep(due - performance.now(), wanted); // A host may cut waits short.
      due = performance.now() + MATCH_WAIT_MS;
      await onWaiting();
      reply = await callAs(login, "PollForGameState", { PlayerKey, MaximumWaitTime: MATCH_WAIT_MS }, wanted);
    }
  } catch (error) {
    const gameId = await withdraw(login, PlayerKey);
    if (gameId || wanted.aborted) return gameId;
    throw error;
  } finally {
    removeEventListener("pagehide", onClosing);
  }
  return gameIdIn(reply);
}

/** Cancels any offer that a closed tab left waiting. */
export async function runningGames(login, signal) {
  const reply = await callAs(login, "GetMyGames", {}, signal);
  if (reply.Result !== "SUCCESS") throw new Refusal(reply);
  for (const game of reply.Games.filter(({ GameId }) => !GameId)) {
    const { GameState } = await callAs(login, "CancelGameOffer", { PlayerKey: game.PlayerKey }, signal);
    game.GameId = GameState?.GameId;
  }
  return reply.Games.filter(({ GameId }) => GameId);
}
