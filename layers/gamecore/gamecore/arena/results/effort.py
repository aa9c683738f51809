"""How far each seat really played an ended game of two. Ratings and tournament awards both depend on it."""

from typing import Literal

from gamecore.arena.play.game_store import GameStore
from gamecore.kit.replay import replay
from gamecore.referee.game import Game

FEWEST_REAL_MOVES = 4

# "untested": the game was cut short, through no fault of this seat's, before it had really played.
Effort = Literal["played", "left", "untested"]


def effort_of(game: Game, seat: int) -> Effort:
    if any(seat in forfeit.seats and forfeit.reason in ("resigned", "timeout") for forfeit in game.forfeits):
        return "left"
    return "untested" if game.forfeits and game.seats[seat].moves < FEWEST_REAL_MOVES else "played"


def left_without_playing(game: Game, seat: int, games: GameStore) -> bool:
    """Leaving a lost position is not that, however soon: it would take an earned win away."""
    made = game.seats[seat].moves
    if effort_of(game, seat) != "left" or made >= FEWEST_REAL_MOVES:
        return False
    if not made:
        return True
    kind = type(game.state)
    moves = ((played.seat, kind.move_type(*played.move)) for played in games.moves(game))
    *_, before_leaving = replay(kind.start(game.state.rules, game.state.seed, len(game.seats)), moves)
    return not before_leaving.state.is_lost(seat)
