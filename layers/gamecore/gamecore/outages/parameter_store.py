"""The outages that any of a stack's functions has met, shared through one Systems Manager parameter."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from botocore.exceptions import ClientError

from gamecore.aws import error_code, retrying
from gamecore.clock import Clock
from gamecore.store.base import Unavailable

from .memory import MemoryOutages


class ParameterOutages(MemoryOutages):
    """The parameter holds the time of the latest. Only an outage writes it, and only a clock that runs out reads it."""

    def __init__(self, connect: Callable[[], Any], name: str, clock: Clock) -> None:
        super().__init__(clock)
        self._client = cache(connect)
        self._name = name

    def note(self) -> None:
        super().note()

        def attempt(_: bool) -> None:
            self._client().put_parameter(Name=self._name, Value=str(self._clock.now()), Type="String", Overwrite=True)

        # Its throttle turns this away only while other functions are writing the same news.
        with suppress(Unavailable):
            retrying(self._clock, "Parameter Store", attempt)

    def lost_ms(self, since: int) -> float:
        def attempt(_: bool) -> int:
            try:
                return int(self._client().get_parameter(Name=self._name)["Parameter"]["Value"])
            except ClientError as error:
                if error_code(error) != "ParameterNotFound":
                    raise
                return 0

        if self._down_until <= since:
            self._down_until = max(self._down_until, retrying(self._clock, "Parameter Store", attempt))
        return super().lost_ms(since)
