"""What the probe found. It is kept outside the table, so that no backup carries it to another stack."""

from collections.abc import Callable
from functools import cache
from typing import Any

from gamecore.aws import retrying
from gamecore.clock import Clock

_UNTESTED = "untested"  # The template's value.
_HOLDS = "holds"


class Verdict:
    def __init__(self, connect: Callable[[], Any], parameter: str, clock: Clock) -> None:
        self._client = cache(connect)
        self._parameter = parameter
        self._clock = clock

    def objection(self) -> str | None:
        """Why no hand-in may run, or None if the sandbox holds."""
        found = retrying(self._clock, "Parameter Store", lambda _: self._client().get_parameter(Name=self._parameter))
        value: str = found["Parameter"]["Value"]
        if value == _UNTESTED:
            return "The arena is testing its sandbox before its first hand-in. Try again in a minute."
        return None if value == _HOLDS else value

    def record(self, objection: str | None) -> None:
        fields = {"Name": self._parameter, "Value": objection or _HOLDS, "Type": "String", "Overwrite": True}
        retrying(self._clock, "Parameter Store", lambda _: self._client().put_parameter(**fields))
