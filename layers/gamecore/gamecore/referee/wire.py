"""A seat's view of a game as a GameState, and a Move as the rules' own."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import attrgetter
from typing import Any

from gamecore.catalog import GAMES
from gamecore.clock import timestamp
from gamecore.kit.game_wire import GameState, GameStatus
from gamecore.kit.state import Move
from gamecore.kit.wire import read

from .json_writer import NotPlain, json_writer
from .updates import Ending, SeatUpdate

_COMMON_FIELDS = tuple(GameState.model_fields)


def game_state(update: SeatUpdate) -> Any:
    """An instance of that game's GameState."""
    fields = {name: getattr(update.view, name) for name in update.view.__dataclass_fields__}
    fields.update(zip(_COMMON_FIELDS, _common_values(update), strict=True))
    return GAMES[update.game].wire.state.model_validate(fields)


def game_state_json(update: SeatUpdate) -> bytes:
    """The JSON of `game_state(update)`, in a fraction of the time where the game's model allows."""
    if write := _writer(update.game):
        try:
            return write(update)
        except (TypeError, AttributeError, ValueError):
            pass  # A view may hold lists, or leave a field to its default. If it is at fault, the model says how.
    text: str = game_state(update).model_dump_json()
    return text.encode()


def read_move(game: str, fields: Mapping[str, Any]) -> Move:
    """Raises Unreadable."""
    return read(GAMES[game].wire.move, fields, within="Move").to_move()


@cache
def _writer(game: str) -> Callable[[SeatUpdate], bytes] | None:
    model = GAMES[game].wire.state
    try:
        write = json_writer(model)
    except NotPlain:
        return None
    own_fields = list(model.model_fields)[len(_COMMON_FIELDS) :]
    if len(own_fields) < 2:  # `attrgetter` would give no tuple.
        return None
    own_values = attrgetter(*own_fields)
    return lambda update: write(_common_values(update) + own_values(update.view))


def _common_values(update: SeatUpdate) -> tuple[object, ...]:
    """In the order of GameState's fields."""
    game_id, _, names, seat, _, is_mover, move_number, deadline, time_left_ms, seed_hash, ending, _ = update
    status, reason = (_status(ending, seat), ending.reason.upper()) if ending else ("RUNNING", None)
    opponent = names[(seat + 1) % len(names)]
    return game_id, status, reason, is_mover, True, timestamp(deadline), time_left_ms, move_number, opponent, seed_hash


def _status(ending: Ending, seat: int) -> GameStatus:
    won = ending.ranks[seat] == 1
    if won and ending.ranks.count(1) > 1:
        return "DRAWN"
    if ending.reason == "timeout":
        return "WON_BY_TIMEOUT" if won else "LOST_BY_TIMEOUT"
    return "WON" if won else "LOST"
