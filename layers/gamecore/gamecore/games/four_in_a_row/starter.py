"""A Four in a Row bot. It wins at once if it can, and otherwise plays at random."""

import random

from croupier import FourInARowMove, FourInARowView

GAME = "four_in_a_row"

COLUMNS, ROWS = 7, 8


def wins(view: FourInARowView, column: int, token: str) -> bool:
    """Whether a token, "c" or "m", would make a line of four if dropped in this column."""
    # Cells go by (row, column), and row 0 is the top.
    cells = {divmod(index, COLUMNS): str(cell) for index, cell in enumerate(view.board)}
    row = max(row for row in range(ROWS) if cells[row, column] == "e")
    cells[row, column] = token
    return any(
        token * 4 in "".join(cells.get((row + step * down, column + step * right), "e") for step in range(-3, 4))
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    )


def move(view: FourInARowView) -> FourInARowMove:
    for column in view.legal_columns:
        if wins(view, column, view.color[0]):
            return FourInARowMove(column=column)
    # To improve: block the opponent's wins, prefer the middle, and look further ahead.
    return FourInARowMove(column=random.choice(view.legal_columns))
