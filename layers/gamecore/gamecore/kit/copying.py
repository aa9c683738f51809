"""Changed copies of frozen dataclasses, of which each move makes several."""

from typing import TypeVar

_new, _set = object.__new__, object.__setattr__
T = TypeVar("T")


def changed(original: T, **changes: object) -> T:
    """`dataclasses.replace` at a fifth of the cost, for a class without slots."""
    fields = original.__dict__ | changes
    assert len(fields) == len(original.__dict__), "A change names no field."
    copy = _new(type(original))
    _set(copy, "__dict__", fields)
    return copy
