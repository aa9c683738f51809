"""House bots for Four in a Row."""

from contextlib import suppress
from itertools import count
from random import Random

from .cells import COLUMN_CELLS, cells_of, playable_cells, threats_of
from .state import COLORS, COLUMNS, EMPTY, TOKENS, FourInARowMove, FourInARowView

# The search is bounded by work, not by time, so that a seed replays on any machine.
MAX_NODES = 4000

_CENTER = COLUMNS // 2
_CENTER_FIRST = [COLUMN_CELLS[column] for column in sorted(range(COLUMNS), key=lambda column: abs(column - _CENTER))]
_CENTER_CELLS = _CENTER_FIRST[0]
_INNER_CELLS = sum(_CENTER_FIRST[:3])

_WIN = 10_000
_THREAT = 6


def practise(view: FourInARowView, luck: Random) -> FourInARowMove:
    return FourInARowMove(luck.choice(view.legal_columns))


def competition(view: FourInARowView, luck: Random) -> FourInARowMove:
    """Alpha-beta, one move deeper at a time until the nodes are spent."""
    seat = COLORS.index(view.color)
    mine, theirs = cells_of(view.board, TOKENS[seat]), cells_of(view.board, TOKENS[1 - seat])
    # The first of equally good columns is played, so luck breaks ties.
    columns = sorted(view.legal_columns, key=lambda column: abs(column - _CENTER) + 2 * luck.random())
    landings = {column: playable_cells(mine | theirs) & COLUMN_CELLS[column] for column in columns}
    for column in columns:
        if landings[column] & threats_of(mine, theirs):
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
        playable = playable_cells(mine | theirs)
        if not playable:
            return 0
        my_threats = threats_of(mine, theirs)
        if my_threats & playable:
            return _WIN + depth + 1
        their_threats = threats_of(theirs, mine)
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


def _worth(cells: int, threats: int) -> int:
    return _THREAT * threats.bit_count() + (cells & _CENTER_CELLS).bit_count() + (cells & _INNER_CELLS).bit_count()
