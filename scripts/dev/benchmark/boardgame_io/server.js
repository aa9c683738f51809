// Croupier's Four in a Row on boardgame.io's in-memory server. Prints its port, and ends when its input closes.
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const COLUMNS = 7;
const ROWS = 8;

function runLength(board, row, column, down, right, token) {
  let length = 0;
  for (;;) {
    row += down;
    column += right;
    if (column < 0 || column >= COLUMNS || board[row * COLUMNS + column] !== token) return length;
    length += 1;
  }
}

// The board is a string, as in Croupier. An array would cost boardgame.io more to copy, check and send.
function drop({ G, playerID }, column) {
  if (!Number.isInteger(column) || column < 0 || column >= COLUMNS) return INVALID_MOVE;
  let row = ROWS - 1;
  while (row >= 0 && G.board[row * COLUMNS + column] !== "e") row -= 1;
  if (row < 0) return INVALID_MOVE;
  const cell = row * COLUMNS + column;
  const token = "cm"[playerID];
  const board = G.board.slice(0, cell) + token + G.board.slice(cell + 1);
  const won = [[0, 1], [1, 0], [1, 1], [1, -1]].some(
    ([down, right]) =>
      runLength(board, row, column, down, right, token) + runLength(board, row, column, -down, -right, token) >= 3,
  );
  return { board, winner: won ? playerID : null };
}

const game = {
  name: "four",
  disableUndo: true, // Or every state would carry earlier ones.
  setup: () => ({ board: "e".repeat(COLUMNS * ROWS), winner: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { drop },
  endIf: ({ G }) => (G.winner ? { winner: G.winner } : G.board.includes("e") ? undefined : { draw: true }),
};

process.stdin.on("end", () => process.exit()).resume();
Server({ games: [game], origins: [] })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(appServer.address().port));
