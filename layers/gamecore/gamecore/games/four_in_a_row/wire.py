"""Four in a Row as game type 101 of the bot API."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator

from gamecore.kit.game_wire import GameState, WireGame, WireMove
from gamecore.kit.wire import Integer, PascalModel

from .state import COLUMNS, ROWS
from .state import FourInARowMove as RulesMove


def _one_letter_a_cell(board: object) -> object:
    return list(board) if isinstance(board, str) else board


Board = Annotated[list[Literal["e", "c", "m"]], BeforeValidator(_one_letter_a_cell)]


class FourInARowView(GameState):
    """What a seat sees of Four in a Row."""

    board: Board
    """56 cells, each empty (e), cyan (c) or magenta (m). A cell is row * 7 + column, with 0 at the top left."""
    color: Literal["cyan", "magenta"]
    """This seat's color. Cyan moves first."""
    legal_columns: list[int]
    """The columns that have room. Empty once the game has ended."""


class FourInARowMove(WireMove):
    """Drops a token down a column."""

    column: Integer | None = None
    """From 0, at the left, to 6."""

    def to_move(self) -> RulesMove:
        return RulesMove(self.column)

    @classmethod
    def from_move(cls, move: RulesMove) -> Self:
        return cls(column=move.column)


class FourInARowSpectatorView(PascalModel):
    """What a spectator sees of Four in a Row. Seat 0 is cyan."""

    board: Board
    """The 56 cells, as the seats see them."""
    last_cell: int | None
    """Where the last token landed."""
    winning_line: list[int]
    """The cells of every line of four that the last token completed."""


WIRE = WireGame(
    state=FourInARowView,
    move=FourInARowMove,
    spectator_view=FourInARowSpectatorView,
    parameters=lambda rules, seats: (COLUMNS, ROWS),
)
