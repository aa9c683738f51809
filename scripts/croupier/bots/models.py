"""The bot API's models under the names that a bot's author uses."""

from functools import cache, lru_cache
from types import NoneType
from typing import TYPE_CHECKING

from pydantic import ValidationError
from pydantic.alias_generators import to_snake

from gamecore.catalog import GAMES
from gamecore.kit.game_wire import WireMove
from gamecore.kit.spec import GameSpec
from gamecore.kit.validation import first_fault

_PLAIN = frozenset({int, bool, str, NoneType})
_set = object.__setattr__


class _CheckedMove(WireMove):
    """Says plainly what is wrong with its arguments."""

    if not TYPE_CHECKING:  # Type checkers make a stricter signature from the fields.

        def __init__(self, *values, **sent):
            kind = type(self)
            if values:
                raise TypeError(f"{kind.__name__} takes keywords only: {_field_names(kind)}.")
            # A bot's own subclass may not make the same move of the same values.
            if kind.__module__ == "croupier" and _PLAIN.issuperset(map(type, sent.values())):
                known = _remembered(kind, **sent)
                _set(self, "__dict__", known.__dict__.copy())
                _set(self, "__pydantic_fields_set__", known.__pydantic_fields_set__.copy())
                _set(self, "__pydantic_extra__", known.__pydantic_extra__)
                _set(self, "__pydantic_private__", known.__pydantic_private__)
            else:
                _fill(self, sent)

    # By what they mean, so that a field left out equals its default, and a move is found among the legal ones.
    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.to_move() == other.to_move()

    def __hash__(self) -> int:
        return hash(self.to_move())


@lru_cache(256, typed=True)  # Bots make the same few moves again and again.
def _remembered(kind: type[_CheckedMove], /, **sent: object) -> _CheckedMove:
    _fill(move := object.__new__(kind), sent)
    return move


def _fill(move: _CheckedMove, sent: dict[str, object]) -> None:
    kind = type(move)
    # The server ignores keys that it doesn't know, which would turn a misspelt bet into a fold.
    if unknown := sent.keys() - _keywords(kind):
        raise TypeError(f"{kind.__name__} has no field {min(unknown)!r}. It takes: {_field_names(kind)}.")
    try:
        super(_CheckedMove, move).__init__(**sent)
    except ValidationError as error:
        fault = first_fault(error)
        given = f"{to_snake(fault.place)}={fault.value!r}" if fault.place else "these values"
        raise TypeError(f"{kind.__name__} can't take {given}. {fault.reason}.") from None


@cache
def _keywords(kind: type[WireMove]) -> set[str | None]:
    return {keyword for name, field in kind.model_fields.items() for keyword in (name, field.alias)}


def _field_names(kind: type[WireMove]) -> str:
    return ", ".join(name for name, field in kind.model_fields.items() if not field.exclude)


@cache
def move_class(spec: GameSpec) -> type[WireMove]:
    wire_move = spec.wire.move
    body = {"__module__": "croupier", "__doc__": wire_move.__doc__}
    return type(f"{spec.class_prefix}Move", (_CheckedMove, wire_move), body)


def classes_of(spec: GameSpec) -> dict[str, type]:
    classes = {"View": spec.wire.state, "Move": move_class(spec), **spec.wire.exports}
    return {spec.class_prefix + suffix: kind for suffix, kind in classes.items()}


def class_named(name: str) -> type | None:
    specs = (spec for spec in GAMES.values() if name.startswith(spec.class_prefix))
    return next((classes_of(spec)[name] for spec in specs if name in classes_of(spec)), None)
