"""Any game's state as plain data, with the name of its game."""

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from gamecore.catalog import NoSuchGame, game_named
from gamecore.kit.state import AnyState
from gamecore.kit.validation import adapter


class MissingGame(NoSuchGame):
    """A stored game waits for its package. Anyone may read the message: only the host is told the cause."""


def _dump(state: AnyState) -> list[Any]:
    return [state.game, adapter(type(state)).dump_python(state, mode="json", exclude_defaults=True)]


def _load(stored: list[Any]) -> AnyState:
    """Raises MissingGame."""
    game, fields = stored
    try:
        spec = game_named(game)
    except NoSuchGame:
        raise MissingGame(f"The game {game} is not installed here, or does not load.") from None
    state: AnyState = adapter(spec.state_type).validate_python(fields)
    return state


StoredState = Annotated[AnyState, PlainValidator(_load), PlainSerializer(_dump)]
