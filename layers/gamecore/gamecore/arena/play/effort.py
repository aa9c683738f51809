"""How far each seat really played an ended game. Ratings and tournament awards both depend on it."""

from itertools import pairwise
from typing import Literal

from gamecore.referee.game import Game
from gamecore.referee.replaying import steps_of

from .game_store import GameStore

FEWEST_REAL_MOVES = 4

# "untested": the game was cut short, through no fault of this seat's, before it had really played.
Effort = Literal["played", "left", "untested"]


def was_cut_short(game: Game) -> bool:
    """With more than two seats, a game may lose one and still be played to its end."""
    return game.ending is not None and game.ending.reason != "finished"


def effort_of(game: Game, seat: int) -> Effort:
    if any(seat in forfeit.seats and forfeit.reason in ("resigned", "timeout") for forfeit in game.forfeits):
        return "left"
    return "untested" if was_cut_short(game) and game.seats[seat].moves < FEWEST_REAL_MOVES else "played"


def left_without_playing(game: Game, seat: int, games: GameStore) -> bool:
    """Leaving a lost position is not that, however soon: it would take an earned win away."""
    made = game.seats[seat].moves
    if effort_of(game, seat) != "left" or made >= FEWEST_REAL_MOVES:
        return False
    if not made:
        return True
    steps = pairwise(steps_of(game, games.moves(game)))
    before_leaving = next(before for before, step in steps if step.cause == "forfeit" and seat in step.seats)
    return not before_leaving.state.is_lost(seat)
