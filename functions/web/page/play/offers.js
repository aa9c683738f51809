// Starting a person's game, and finding those that they are in.

import { newRequestId, Refusal } from "../lib/api.js";
import { callAs } from "./login.js";

const MATCH_WAIT_MS = 2000;
const START_GRACE_MS = 15_000;

/** Returns the new game's id. Once `wanted` aborts, the offer is not sent again. */
export async function challenge(login, styleId, opponentId, wanted) {
  // Not the view's signal: an offer that was left waiting could start a game with nobody at the table.
  const { signal } = new AbortController();
  const offer = {
    GameStyleId: styleId,
    OpponentId: opponentId,
    RequestId: newRequestId(),
    MaximumWaitTime: MATCH_WAIT_MS,
    StartGraceMs: START_GRACE_MS,
  };
  let reply = await callAs(login, "OfferGame", offer, signal, { wanted });
  if (reply.Result === "WAITING_FOR_GAME") {
    reply = await callAs(login, "CancelGameOffer", { PlayerKey: reply.PlayerKey }, signal);
    if (!reply.GameState) throw new Error(`${opponentId} is no longer waiting. Choose another opponent.`);
  }
  if (!reply.GameState) throw new Refusal(reply);
  return reply.GameState.GameId;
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
