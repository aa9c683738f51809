// A Four in a Row bot in plain HTTP, for Node 18 or later. It plays one game against the house.
//
//   node examples/bot.mjs [URL]
//
// It signs up a new bot each time, unless BOT_ID and BOT_PASSWORD name one. INVITE_CODE is for arenas that need one.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const server = (process.argv[2] ?? process.env.CROUPIER_SERVER ?? "http://127.0.0.1:8000").replace(/\/+$/, "");
const MOVE_TIME_MS = 10_000; // Of the style below.
const HOLD_MS = MOVE_TIME_MS / 5;

let hasAnswered = false;
let delayMs = 0; // How slow the server has lately been.

// Every call is a POST of JSON.
async function post(name, fields) {
  const sentAt = Date.now();
  const response = await fetch(`${server}/Api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(fields),
    signal: AbortSignal.timeout(35_000),
  });
  const reply = await response.json();
  if (!reply.Result || response.status === 429 || response.status >= 500) {
    throw new Error(reply.ErrorMessage ?? `HTTP ${response.status}`);
  }
  hasAnswered = true;
  delayMs = Math.max(delayMs / 2, Date.now() - sentAt - (fields.MaximumWaitTime ?? 0));
  return reply;
}

// RequestId and MoveNumber make a call safe to send again. A silent request may only be slow, so it stays open
// beside its copy, and the first answer counts. After an outage the arena gives the clocks back, so it is waited out.
async function call(name, fields) {
  let answer;
  let cause = "timed out";
  const answered = new Promise((resolve) => (answer = resolve));
  for (let attempt = 0; ; attempt++) {
    const failed = post(name, fields).then(answer, (error) => {
      cause = error.cause?.code ?? error.message;
      return sleep(Math.min(25 * 2 ** attempt, 2000));
    });
    const waitMs = (fields.MaximumWaitTime ?? 0) + Math.max(1500, 1.5 * delayMs) * 2 ** attempt;
    const overdue = sleep(Math.min(waitMs, MOVE_TIME_MS / 2), null, { ref: false });
    const reply = await Promise.race([answered, failed, overdue]);
    if (reply) return reply;
    if (attempt === 6) {
      if (!hasAnswered) fail(`No answer from ${server} (${cause}). Check the URL.`);
      console.error(`No answer from ${server} (${cause}). Waiting for it. Ctrl-C stops.`);
    }
  }
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

async function logIn() {
  const { BOT_ID, BOT_PASSWORD, INVITE_CODE } = process.env;
  if (BOT_PASSWORD) return { BotId: BOT_ID, BotPassword: BOT_PASSWORD };
  const BotId = `js-${randomUUID().slice(0, 8)}`;
  const reply = await call("RegisterBot", { BotId, InviteCode: INVITE_CODE, RequestId: randomUUID() });
  if (reply.Result !== "SUCCESS") fail(reply.ErrorMessage);
  return { BotId: reply.BotId, BotPassword: reply.BotPassword };
}

// Your bot goes here. This one takes the open column nearest the middle.
function chooseMove(view) {
  const [column] = [...view.LegalColumns].sort((a, b) => Math.abs(a - 3) - Math.abs(b - 3));
  return { Column: column };
}

const login = await logIn();
let reply = await call("OfferGame", {
  ...login,
  GameStyleId: 40,
  OpponentId: "housebot-practise", // Leave this out to wait for another bot.
  DontPlayAgainstSameBot: true,
  RequestId: randomUUID(),
  MaximumWaitTime: 0,
});
const seat = { ...login, PlayerKey: reply.PlayerKey, MaximumWaitTime: HOLD_MS };

while (true) {
  const view = reply.GameState;
  if (reply.Result === "INVALID_MOVE" || (!view && reply.Result !== "WAITING_FOR_GAME")) fail(reply.ErrorMessage);
  if (view && view.GameStatus !== "RUNNING") {
    console.log(`Game ${view.GameId} against ${view.OpponentId}: ${view.GameStatus}`);
    process.exit(); // Without waiting for any request that was lost.
  }
  if (view?.IsMover) {
    // The reply waits for the opponent's answer, so a move takes one request.
    reply = await call("MakeMove", { ...seat, Move: chooseMove(view), MoveNumber: view.MoveNumber });
  } else {
    await sleep(200); // A server may cut a hold short.
    reply = await call("PollForGameState", seat);
  }
}
