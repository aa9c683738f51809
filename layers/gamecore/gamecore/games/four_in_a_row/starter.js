// A Four in a Row bot. It wins at once if it can, and otherwise plays at random.

const COLUMNS = 7;

// Whether a token, "c" or "m", would make a line of four if dropped in this column. Row 0 is the top.
function wins(view, column, token) {
  const cell = (r, c) => (c >= 0 && c < COLUMNS ? view.Board[r * COLUMNS + c] : undefined);
  let row = 0;
  while (cell(row + 1, column) === "e") row++;
  const run = (down, right, step = 1) =>
    cell(row + step * down, column + step * right) === token ? 1 + run(down, right, step + 1) : 0;
  return [[0, 1], [1, 0], [1, 1], [1, -1]].some(([down, right]) => run(down, right) + run(-down, -right) >= 3);
}

// From 0 up to 1. Unlike Math.random, it comes out the same when a match or a game is played again.
function luck(view) {
  const moment = `${view.SeedHash}/${view.GameId}/${view.Color}/${view.MoveNumber}`;
  return require("node:crypto").createHash("sha256").update(moment).digest().readUInt32BE() / 2 ** 32;
}

function move(view) {
  const columns = view.LegalColumns;
  const winning = columns.find((column) => wins(view, column, view.Color[0]));
  // To improve: block the opponent's wins, prefer the middle, and look further ahead.
  return { Column: winning ?? columns[Math.floor(luck(view) * columns.length)] };
}
