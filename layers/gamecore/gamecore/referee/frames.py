"""An ended game as a run of views, for a front end that knows no rules."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

from pydantic import Field

from gamecore.catalog import GAMES
from gamecore.kit.replay import Step
from gamecore.kit.wire import PascalModel

from .game import Game
from .listing import Listing
from .record import for_game, is_none, list_of, view_fields


class Frame(PascalModel):
    """The table at one moment, and what led to it."""

    cause: Literal["START", "MOVE", "INTERLUDE", "FORFEIT"]
    """INTERLUDE: the frame before was only there to be seen, as a showdown is, and play has gone on from it."""
    move_number: int
    """The moves of all seats so far."""
    seat: int | None
    """The seat that moved, if a move led here."""
    move: Any
    forfeited: list[int]
    """The seats that were put out, if a forfeit led here."""
    view: Any
    text: str | None = Field(default=None, exclude_if=is_none)
    """View as plain text. Only for a game that brings no drawing of its own to the web page."""


class FramesPage(PascalModel):
    game_id: int
    game: str
    sealed: bool
    """Whether the views lack the cards and dice that were never shown."""
    total: int
    """The frames of the whole game."""
    next: int | None
    """The `from` of the next page. Null on the last."""
    frames: list[Any]


@cache
def frames_model(game: str) -> type[FramesPage]:
    wire = GAMES[game].wire
    frame = for_game(Frame, game, move=wire.move | None, view=wire.spectator_view)
    model: type[FramesPage] = for_game(FramesPage, game, game=Literal[game], frames=list_of(frame))
    return model


def frames_of(game: Game, steps: Sequence[Step], first: int, total: int, *, sealed: bool) -> FramesPage:
    """`steps` are those from `first` on, of an ended game that has `total`."""
    names, end = Listing.of(game).public_names, first + len(steps)
    return frames_model(game.state.game)(
        game_id=game.id,
        game=game.state.game,
        sealed=sealed,
        total=total,
        next=end if end < total else None,
        frames=[_frame(step, names, sealed) for step in steps],
    )


def _frame(step: Step, names: Sequence[str], sealed: bool) -> dict[str, object]:
    return {
        "cause": step.cause.upper(),
        "move_number": step.move_number,
        "seat": step.seats[0] if step.cause == "move" else None,
        "move": GAMES[step.state.game].wire.move.from_move(step.move) if step.cause == "move" else None,
        "forfeited": step.seats if step.cause == "forfeit" else (),
        **view_fields(step.state, names, revealed=not sealed),
    }
