"""Changed copies of frozen dataclasses without slots, of which each move makes several."""

from typing import Any, TypeVar

_new, _set = object.__new__, object.__setattr__
new_tuple = tuple.__new__  # Makes a NamedTuple in half the time.
T = TypeVar("T")


def changed(original: T, **changes: object) -> T:
    """`dataclasses.replace` at a fifth of the cost."""
    fields = original.__dict__ | changes
    assert len(fields) == len(original.__dict__), "A change names no field."
    copy = _new(type(original))
    _set(copy, "__dict__", fields)
    return copy


def draft_of(original: T) -> tuple[T, dict[str, Any]]:
    """A copy and its fields, for a change of several steps. They must not be changed once the copy is handed on."""
    copy, fields = _new(type(original)), original.__dict__.copy()
    _set(copy, "__dict__", fields)
    return copy, fields
