"""Any game's state as plain data, with the name of its game."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, ValidationError

from gamecore.catalog import GAMES
from gamecore.kit.state import AnyState
from gamecore.kit.validation import adapter


@dataclass(frozen=True)
class UninstalledState:
    """Stands in while a game's package is absent, broken or too changed to read it. The arena can still keep it."""

    game: str
    fields: Any


def _dump(state: AnyState | UninstalledState) -> list[Any]:
    if isinstance(state, UninstalledState):
        return [state.game, state.fields]
    return [state.game, adapter(type(state)).dump_python(state, mode="json", exclude_defaults=True)]


def _load(stored: list[Any]) -> AnyState | UninstalledState:
    game, fields = stored
    if game not in GAMES:
        return UninstalledState(game, fields)
    try:
        state: AnyState = adapter(GAMES[game].state_type).validate_python(fields)
    except ValidationError:
        return UninstalledState(game, fields)
    return state


StoredState = Annotated[AnyState, PlainValidator(_load), PlainSerializer(_dump)]
