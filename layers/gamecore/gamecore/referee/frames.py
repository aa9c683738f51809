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
from .record import for_game, list_of, view_fields
from .summary import is_none


class SeatOdds(PascalModel):
    of: str
    """What they are the chances of, as a heading."""
    by_seat: list[float | None]
    """From 0 to 1. Null for a seat that they don't apply to."""


class Table(PascalModel):
    """A spectator's view, and what follows from it alone."""

    view: Any
    text: str | None = Field(default=None, exclude_if=is_none)
    """View as plain text. Only for a game that brings no drawing of its own to the web page."""
    odds: SeatOdds | None = Field(default=None, exclude_if=is_none)
    """Only if odds were asked for, and the game can tell them from View."""


class Frame(Table):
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
    run_out: list[Any]
    """With odds, the tables that led up to View if several cards were turned at once, as after an all-in."""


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
    table = for_game(Table, game, view=wire.spectator_view)
    frame = for_game(Frame, game, move=wire.move | None, view=wire.spectator_view, run_out=list_of(table))
    model: type[FramesPage] = for_game(FramesPage, game, game=Literal[game], frames=list_of(frame))
    return model


def frames_of(
    game: Game, steps: Sequence[Step], first: int, total: int, *, sealed: bool, with_odds: bool = False
) -> FramesPage:
    """`steps` are those from `first` on, of an ended game that has `total`."""
    names, end = Listing.of(game).public_names, first + len(steps)
    return frames_model(game.state.game)(
        game_id=game.id,
        game=game.state.game,
        sealed=sealed,
        total=total,
        next=end if end < total else None,
        frames=[_frame(step, names, sealed, with_odds) for step in steps],
    )


def _frame(step: Step, names: Sequence[str], sealed: bool, with_odds: bool) -> dict[str, object]:
    spec, view = GAMES[step.state.game], step.state.spectator_view(revealed=not sealed)

    def table(shown: object) -> dict[str, object]:
        odds = spec.odds(shown, step.state.rules) if with_odds else None
        return view_fields(spec.name, shown, names) | {"odds": odds and odds._asdict()}

    return {
        "cause": step.cause.upper(),
        "move_number": step.move_number,
        "seat": step.seats[0] if step.cause == "move" else None,
        "move": spec.wire.move.from_move(step.move) if step.cause == "move" else None,
        "forfeited": step.seats if step.cause == "forfeit" else (),
        "run_out": list(map(table, spec.run_out(view))) if with_odds else [],
        **table(view),
    }
