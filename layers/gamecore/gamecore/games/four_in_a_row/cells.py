"""Sets of cells as integers, for quick search."""

from .state import COLUMNS, ROWS

# A set of cells is an integer's bits, column by column from the bottom. A spare bit tops each, so that no line wraps.
_HEIGHT = ROWS + 1
COLUMN_CELLS = [((1 << ROWS) - 1) << column * _HEIGHT for column in range(COLUMNS)]
_ALL_CELLS = sum(COLUMN_CELLS)
_BOTTOM_ROW = sum(1 << column * _HEIGHT for column in range(COLUMNS))


def cells_of(board: str, token: str) -> int:
    return sum(
        1 << cell % COLUMNS * _HEIGHT + ROWS - 1 - cell // COLUMNS for cell, held in enumerate(board) if held == token
    )


def playable_cells(filled: int) -> int:
    """The lowest empty cell of each column."""
    return (filled + _BOTTOM_ROW) & _ALL_CELLS


def threats_of(mine: int, theirs: int) -> int:
    """The empty cells that would complete a line of mine."""
    cells = mine << 1 & mine << 2 & mine << 3
    for step in _HEIGHT - 1, _HEIGHT, _HEIGHT + 1:
        before, after = mine << step, mine >> step
        cells |= before & mine << 2 * step & (mine << 3 * step | after)
        cells |= after & mine >> 2 * step & (mine >> 3 * step | before)
    return cells & _ALL_CELLS & ~(mine | theirs)
