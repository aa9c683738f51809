"""A seat's sight of a game as a GameState, and a Move as the rules' own."""

from collections.abc import Mapping
from typing import Any

from gamecore.catalog import GAMES
from gamecore.clock import timestamp
from gamecore.kit.game_wire import GameStatus
from gamecore.kit.state import Move
from gamecore.kit.wire import read

from .updates import SeatUpdate


def game_state(update: SeatUpdate) -> Any:
    """An instance of that game's GameState."""
    return GAMES[update.game].wire.state.model_validate(
        {
            **{name: getattr(update.view, name) for name in update.view.__dataclass_fields__},
            "game_id": update.game_id,
            "game_status": _status(update),
            "end_reason": update.ending.reason.upper() if update.ending else None,
            "is_mover": update.is_mover,
            "mandatory_response": True,
            "response_deadline": timestamp(update.deadline),
            "time_left_ms": update.time_left_ms,
            "move_number": update.move_number,
            "opponent_id": update.names[1 - update.seat],
            "seed_hash": update.seed_hash,
        }
    )


def read_move(game: str, fields: Mapping[str, Any]) -> Move:
    """Raises Unreadable."""
    return read(GAMES[game].wire.move, fields, within="Move").to_move()


def _status(update: SeatUpdate) -> GameStatus:
    if update.ending is None:
        return "RUNNING"
    won = update.ending.ranks[update.seat] == 1
    if won and update.ending.winner is None:
        return "DRAWN"
    if update.ending.reason == "timeout":
        return "WON_BY_TIMEOUT" if won else "LOST_BY_TIMEOUT"
    return "WON" if won else "LOST"
