"""A seat's view of a game as a GameState, and a Move as the rules' own."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import attrgetter
from typing import Any

from gamecore.catalog import GAMES
from gamecore.clock import timestamp
from gamecore.kit.game_wire import GameState, TableState, named_seats, status_of
from gamecore.kit.state import Move
from gamecore.kit.wire import read

from .json_writer import NotPlain, json_writer
from .updates import SeatUpdate


def game_state(update: SeatUpdate) -> Any:
    """An instance of that game's GameState."""
    fields = {name: getattr(update.view, name) for name in update.view.__dataclass_fields__}
    model = GAMES[update.game].wire.state
    names, values_of = _common_fields(model)
    fields.update(zip(names, values_of(update), strict=True))
    return model.model_validate(fields)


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
    common_names, common_values = _common_fields(model)
    own_fields = list(model.model_fields)[len(common_names) :]
    if len(own_fields) < 2:  # `attrgetter` would give no tuple.
        return None
    own_values = attrgetter(*own_fields)
    return lambda update: write(common_values(update) + own_values(update.view))


@cache
def _common_fields(model: type[GameState]) -> tuple[list[str], Callable[[SeatUpdate], tuple[object, ...]]]:
    """The names of those that the referee fills in, and what gives their values in that order."""
    if issubclass(model, TableState):
        return list(TableState.model_fields), _table_values
    return list(GameState.model_fields), lambda update: _common_values(update, 1 - update.seat)


def _common_values(update: SeatUpdate, opponent: int) -> tuple[object, ...]:
    game_id, _, names, seat, _, is_mover, move_number, deadline, time_left_ms, seed_hash, ending, _ = update
    status = status_of(ending.ranks, seat, by_timeout=ending.reason == "timeout") if ending else "RUNNING"
    reason, due = ending and ending.reason.upper(), timestamp(deadline)
    return game_id, status, reason, is_mover, True, due, time_left_ms, move_number, names[opponent], seed_hash


def _table_values(update: SeatUpdate) -> tuple[object, ...]:
    view, seat, ending = update.view, update.seat, update.ending
    return *_common_values(update, view.opponent), seat, ending and ending.ranks[seat], named_seats(view, update.names)
