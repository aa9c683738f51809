"""Four in a Row for `croupier.imagine` and `croupier.rl`."""

from random import Random

from gamecore.kit.chance import imagined_seed
from gamecore.kit.lab import Imagined
from gamecore.kit.outcome import Outcome

from . import wire
from .state import COLORS, COLUMNS, EMPTY, TOKENS, FourInARow, FourInARowMove, FourInARowRules, FourInARowView

_MOVES = [FourInARowMove(column) for column in range(COLUMNS)]
_MARKS = [bytes.maketrans((TOKENS + EMPTY).encode(), marks) for marks in (b"\1\0\0", b"\0\1\0")]  # By seat.


def imagine(view: wire.FourInARowView, rules: FourInARowRules, luck: Random) -> Imagined:
    seat, outcome = COLORS.index(view.color), None
    if view.game_status != "RUNNING":
        lead = (view.game_status == "WON") - (view.game_status == "LOST")
        outcome = Outcome.by_merit([lead if each == seat else 0 for each in range(len(COLORS))])
    return Imagined(FourInARow(rules, imagined_seed(luck, {}), "".join(view.board), outcome=outcome), seat)


def actions(view: FourInARowView) -> list[FourInARowMove | None]:
    """The columns."""
    return [move if token == EMPTY else None for move, token in zip(_MOVES, view.board, strict=False)]


def observation(view: FourInARowView) -> bytes:
    """The cells that hold this seat's tokens, and then those that hold the opponent's."""
    seat, board = COLORS.index(view.color), view.board.encode()
    return board.translate(_MARKS[seat]) + board.translate(_MARKS[1 - seat])
