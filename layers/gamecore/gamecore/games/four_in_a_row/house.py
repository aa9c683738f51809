"""House bots for Four in a Row."""

from contextlib import suppress
from itertools import count
from random import Random

from .state import COLORS, COLUMNS, EMPTY, ROWS, TOKENS, FourInARowMove, FourInARowView

# The search is bounded by work, not by time, so that a seed replays on any machine.
MAX_NODES = 4000

# A set of cells is an integer's bits, column by column from the bottom. A spare bit tops each, so that no line wraps.
_HEIGHT = ROWS + 1
_COLUMN_CELLS = [((1 << ROWS) - 1) << column * _HEIGHT for column in range(COLUMNS)]
_ALL_CELLS = sum(_COLUMN_CELLS)
_BOTTOM_ROW = sum(1 << column * _HEIGHT for column in range(COLUMNS))
_CENTER = COLUMNS // 2
_CENTER_FIRST = [_COLUMN_CELLS[column] for column in sorted(range(COLUMNS), key=lambda column: abs(column - _CENTER))]
_CENTER_CELLS = _CENTER_FIRST[0]
_INNER_CELLS = sum(_CENTER_FIRST[:3])

_WIN = 10_000
_THREAT = 6


def practise(view: FourInARowView, luck: Random) -> FourInARowMove:
    return FourInARowMove(luck.choice(view.legal_columns))


def competition(view: FourInARowView, luck: Random) -> FourInARowMove:
    """Alpha-beta, one move deeper at a time until the nodes are spent."""
    seat = COLORS.index(view.color)
    mine, theirs = _cells_of(view.board, TOKENS[seat]), _cells_of(view.board, TOKENS[1 - seat])
    # The first of equally good columns is played, so luck breaks ties.
    columns = sorted(view.legal_columns, key=lambda column: abs(column - _CENTER) + 2 * luck.random())
    landings = {column: _playable(mine | theirs) & _COLUMN_CELLS[column] for column in columns}
    for column in columns:
        if landings[column] & _threats(mine, theirs):
            return FourInARowMove(column)

    search = _Search()
    with suppress(_NodesSpent):
        for depth in count():
            best = -2 * _WIN
            for column in tuple(columns):
                score = -search.score(theirs, mine | landings[column], depth, -2 * _WIN, -best)
                if score > best:
                    best = score
                    columns.remove(column)
                    columns.insert(0, column)
            if abs(best) >= _WIN or depth >= view.board.count(EMPTY):
                break
    return FourInARowMove(columns[0])


class _NodesSpent(Exception):
    pass


class _Search:
    def __init__(self) -> None:
        self._nodes_left = MAX_NODES

    def score(self, mine: int, theirs: int, depth: int, alpha: int, beta: int) -> int:
        """The position's worth to the side that holds `mine` and moves next. Quicker wins are worth more."""
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise _NodesSpent
        playable = _playable(mine | theirs)
        if not playable:
            return 0
        my_threats = _threats(mine, theirs)
        if my_threats & playable:
            return _WIN + depth + 1
        their_threats = _threats(theirs, mine)
        forced = their_threats & playable
        # A token under one of their threats would let them play it.
        safe = (forced or playable) & ~(their_threats >> 1)
        if not safe or forced.bit_count() > 1:
            return -_WIN - depth
        if depth == 0:
            return _worth(mine, my_threats) - _worth(theirs, their_threats)
        for column_cells in _CENTER_FIRST:
            if cell := safe & column_cells:
                alpha = max(alpha, -self.score(theirs, mine | cell, depth - 1, -beta, -alpha))
                if alpha >= beta:
                    break
        return alpha


def _cells_of(board: str, token: str) -> int:
    return sum(
        1 << cell % COLUMNS * _HEIGHT + ROWS - 1 - cell // COLUMNS for cell, held in enumerate(board) if held == token
    )


def _playable(filled: int) -> int:
    """The lowest empty cell of each column."""
    return (filled + _BOTTOM_ROW) & _ALL_CELLS


def _threats(mine: int, theirs: int) -> int:
    """The empty cells that would complete a line of mine."""
    cells = mine << 1 & mine << 2 & mine << 3
    for step in _HEIGHT - 1, _HEIGHT, _HEIGHT + 1:
        before, after = mine << step, mine >> step
        cells |= before & mine << 2 * step & (mine << 3 * step | after)
        cells |= after & mine >> 2 * step & (mine >> 3 * step | before)
    return cells & _ALL_CELLS & ~(mine | theirs)


def _worth(cells: int, threats: int) -> int:
    return _THREAT * threats.bit_count() + (cells & _CENTER_CELLS).bit_count() + (cells & _INNER_CELLS).bit_count()
