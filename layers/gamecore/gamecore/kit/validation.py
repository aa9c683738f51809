"""Checking plain data against a type, with pydantic, and saying what is wrong with it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class Fault:
    """As text, it is the place and the reason, and never repeats the value."""

    kind: str  # Pydantic's type of error, such as "missing".
    place: str  # Like "Moves[3].Seat". Empty for a fault of the whole.
    reason: str
    value: object = field(repr=False)

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}" if self.place else self.reason


def first_fault(error: ValidationError, within: str = "") -> Fault:
    """`within` is the field that held the data."""
    # A misspelt key is also a missing one, and the spelling is the cause.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    place = within + "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"])
    return Fault(fault["type"], place.removeprefix("."), fault["msg"].removeprefix("Value error, "), fault["input"])
