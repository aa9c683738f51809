"""The outages that one process knows of. The local server needs no more."""

from collections import deque
from math import inf

from gamecore.clock import Clock

_STALLS_KEPT = 1000


class MemoryOutages:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._down_until = 0
        self._stalls: deque[tuple[int, int]] = deque(maxlen=_STALLS_KEPT)  # When each ended, and its length.

    def note(self) -> None:
        """The arena was down until now."""
        self._down_until = self._clock.now()

    def note_stall(self, ms: int) -> None:
        """The arena has just stood still for a moment."""
        self._stalls.append((self._clock.now(), ms))

    def lost_ms(self, since: int) -> float:
        """The time that the arena has cost a clock that started then: infinite if it was down. Raises Unavailable."""
        if self._down_until > since:
            return inf
        return sum(min(ms, ended_at - since) for ended_at, ms in self._stalls if ended_at > since)
