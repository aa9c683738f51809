"""Four in a Row on 7 columns by 8 rows, with no options. Seat 0 is cyan and moves first.

A cell is row * 7 + column, counted from the top left.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from operator import itemgetter
from typing import ClassVar, NamedTuple, Self

from gamecore.kit.outcome import Outcome
from gamecore.kit.state import IllegalMove, State

COLUMNS = 7
ROWS = 8
CELLS = COLUMNS * ROWS
COLORS = ("cyan", "magenta")
TOKENS = "cm"
EMPTY = "e"

_MOVERS = (frozenset({0}), frozenset({1}))
_WINS = (Outcome.by_merit((1, 0)), Outcome.by_merit((0, 1)))
_DRAW = Outcome.by_merit((0, 0))


@dataclass(frozen=True, slots=True)
class FourInARowRules:
    pass


class FourInARowMove(NamedTuple):
    column: int | None = None


@dataclass(slots=True)  # Not frozen, which would make it slow to build.
class FourInARowView:
    board: str  # A token or EMPTY for each cell.
    color: str
    legal_columns: tuple[int, ...]  # Those with room, whoever's turn it is. Empty once the game has ended.


@dataclass(frozen=True, slots=True)
class FourInARowSpectatorView:
    board: str
    last_cell: int | None
    winning_line: tuple[int, ...]  # Longer than four if the last token joined two runs or finished two lines.

    @property
    def previous(self) -> None:
        return None


@dataclass(frozen=True, slots=True)
class FourInARow(State[FourInARowRules, FourInARowMove, FourInARowView]):
    game: ClassVar[str] = "four_in_a_row"
    rules_type: ClassVar[type[FourInARowRules]] = FourInARowRules
    move_type: ClassVar[type[FourInARowMove]] = FourInARowMove

    rules: FourInARowRules
    seed: str = field(repr=False)
    board: str = EMPTY * CELLS
    last_cell: int | None = None
    outcome: Outcome | None = None

    @classmethod
    def start(cls, rules: FourInARowRules, seed: str, seats: int = 2) -> Self:
        return cls(rules, seed)

    @property
    def movers(self) -> frozenset[int]:
        return frozenset() if self.outcome else _MOVERS[(CELLS - self.board.count(EMPTY)) % 2]

    def legal_moves(self, seat: int) -> Sequence[FourInARowMove]:
        return tuple(map(FourInARowMove, _columns_with_room(self.board[:COLUMNS]))) if seat in self.movers else ()

    def check(self, seat: int, move: FourInARowMove) -> FourInARowMove:
        self._landing(seat, move)
        return move

    def after(self, seat: int, move: FourInARowMove) -> Self:
        cell = self._landing(seat, move)
        board = self.board[:cell] + TOKENS[seat] + self.board[cell + 1 :]
        outcome = None
        if _makes_four(board, cell):
            outcome = _WINS[seat]
        elif EMPTY not in board:
            outcome = _DRAW
        return type(self)(self.rules, self.seed, board, cell, outcome)

    def without(self, seats: frozenset[int]) -> Self:
        if self.outcome or not seats:
            return self
        return replace(self, outcome=Outcome.by_merit([seat not in seats for seat in (0, 1)]))

    def is_lost(self, seat: int, moves_ahead: int = 4) -> bool:
        if self.outcome or not moves_ahead:
            return self.outcome == _WINS[1 - seat]
        [mover] = self.movers
        following = (self.after(mover, move) for move in self.legal_moves(mover))
        return (all if mover == seat else any)(state.is_lost(seat, moves_ahead - 1) for state in following)

    def view(self, seat: int) -> FourInARowView:
        columns = () if self.outcome else _columns_with_room(self.board[:COLUMNS])
        return FourInARowView(self.board, COLORS[seat], columns)

    def spectator_view(self, *, revealed: bool) -> FourInARowSpectatorView:
        line = () if self.last_cell is None else _winning_line(self.board, self.last_cell)
        return FourInARowSpectatorView(self.board, self.last_cell, line)

    def _landing(self, seat: int, move: FourInARowMove) -> int:
        """The cell where the token comes to rest. Raises IllegalMove."""
        if seat not in self.movers:
            raise IllegalMove("The game has ended." if self.outcome else "It is not your turn.")
        if move.column is None or not 0 <= move.column < COLUMNS:
            raise IllegalMove(f"A move needs a column from 0 to {COLUMNS - 1}.")
        row = self.board[move.column :: COLUMNS].rfind(EMPTY)
        if row < 0:
            raise IllegalMove(f"Column {move.column} is full.")
        return row * COLUMNS + move.column


@cache
def _columns_with_room(top_row: str) -> tuple[int, ...]:
    return tuple(column for column, token in enumerate(top_row) if token == EMPTY)


def _makes_four(board: str, cell: int) -> bool:
    return board[cell] * 4 in _line_reader(cell)(board)


@cache
def _line_reader(cell: int) -> Callable[[str], tuple[str, ...]]:
    return itemgetter(*_lines_through(cell))


def _winning_line(board: str, cell: int) -> tuple[int, ...]:
    """The cells of every four in a row that passes through this one."""
    four = board[cell] * 4
    won = [range(CELLS)[line] for line in _lines_through(cell) if board[line] == four]
    return tuple(sorted(set().union(*won))) if won else ()


@cache
def _lines_through(cell: int) -> tuple[slice, ...]:
    """Each line of four cells that holds this one, as a slice of the board."""
    row, column = divmod(cell, COLUMNS)
    lines = []
    for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
        step = down * COLUMNS + right
        for before in range(4):
            ends = (-before, 3 - before)
            if all(0 <= row + end * down < ROWS and 0 <= column + end * right < COLUMNS for end in ends):
                first = cell - before * step
                lines.append(slice(first, first + 3 * step + 1, step))
    return tuple(lines)
