"""Any game's state as plain data, with the name of its game."""

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from gamecore.catalog import game_named
from gamecore.kit.state import AnyState
from gamecore.kit.validation import adapter


def _dump(state: AnyState) -> list[Any]:
    return [state.game, adapter(type(state)).dump_python(state, mode="json", exclude_defaults=True)]


def _load(stored: list[Any]) -> AnyState:
    """Raises NoSuchGame."""
    game, fields = stored
    state: AnyState = adapter(game_named(game).state_type).validate_python(fields)
    return state


StoredState = Annotated[AnyState, PlainValidator(_load), PlainSerializer(_dump)]
