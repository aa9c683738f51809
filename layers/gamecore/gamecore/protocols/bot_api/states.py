"""A seat's sight of a game as a GameState, and a Move as the rules' own."""

from collections.abc import Mapping
from typing import Any

from gamecore.arena.sight import Sight
from gamecore.clock import timestamp
from gamecore.games.base import Move
from gamecore.protocols.wire import read

from .games import WIRE_GAMES
from .games.base import GameStatus


def game_state(sight: Sight) -> Any:
    """An instance of that game's GameState."""
    return WIRE_GAMES[sight.game].state.model_validate(
        {
            **{name: getattr(sight.view, name) for name in sight.view.__dataclass_fields__},
            "game_id": sight.game_id,
            "game_status": _status(sight),
            "end_reason": sight.ending.reason.upper() if sight.ending else None,
            "is_mover": sight.is_mover,
            "mandatory_response": True,
            "response_deadline": timestamp(sight.deadline),
            "time_left_ms": sight.time_left_ms,
            "move_number": sight.move_number,
            "opponent_id": sight.names[1 - sight.seat],
            "seed_hash": sight.seed_hash,
        }
    )


def read_move(game: str, fields: Mapping[str, Any]) -> Move:
    """Raises Unreadable."""
    return read(WIRE_GAMES[game].move, fields, within="Move").to_move()


def _status(sight: Sight) -> GameStatus:
    if sight.ending is None:
        return "RUNNING"
    if sight.ending.winner is None:
        return "DRAWN"
    won = sight.ending.winner == sight.seat
    if sight.ending.reason == "timeout":
        return "WON_BY_TIMEOUT" if won else "LOST_BY_TIMEOUT"
    return "WON" if won else "LOST"
