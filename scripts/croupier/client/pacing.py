"""When to send a call again. A copy saves a lost request, and only adds to the work of a slow server."""

from math import inf
from random import SystemRandom
from threading import Lock
from typing import NamedTuple

from gamecore.clock import Clock

_LONGEST_WAIT_MS = 10_000
_LONGEST_PAUSE_MS = 2000
_SLOWNESS_HALF_LIFE_MS = 10_000
_LOSS_MEMORY_MS = 60_000
_LOSSES_IN_A_ROW = 12  # After so many silences, even a network that loses requests is more likely down.
_COLD_START_MS = 5000
_SHORTEST_WAIT_MS = 250
_JITTER = SystemRandom()  # Bots may seed the shared generator.


class Urgency(NamedTuple):
    """How long a request may be silent, beyond its hold, before a copy is sent."""

    least_ms: float = 2000
    most_ms: float = _LONGEST_WAIT_MS
    first_most_ms: float = inf  # For a move that must be sent again before its deadline.
    clock_ms: float = inf  # How long after the first request a copy could still arrive in time.

    @classmethod
    def in_game(cls, move_time_ms: int) -> "Urgency":
        """Copies are never half a clock apart, so one arrives in time after an outage too."""
        least_ms = min(max(move_time_ms // 20, 500), _LONGEST_WAIT_MS)
        return cls(least_ms, min(max(move_time_ms // 2, least_ms), _LONGEST_WAIT_MS), clock_ms=move_time_ms)

    def hurried_ms(self, silent_ms: float, silences: int) -> float:
        """The longest wait that fits the rest of a dozen copies into the clock, once a cold start would be over."""
        if not _COLD_START_MS < silent_ms < self.clock_ms or silences >= _LOSSES_IN_A_ROW:
            return inf
        return max((self.clock_ms - silent_ms) / (_LOSSES_IN_A_ROW + 1 - silences), _SHORTEST_WAIT_MS)


class Pacing:
    """What all of a run's calls have lately learned of the server."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lock = Lock()
        self._slowness = 0.0, clock.now()  # The longest recent delay, and when it was that long.
        self._last_loss_at = -inf
        self._newest_answered_at = -inf  # When the latest request to be answered was sent.
        self._last_copy_at = -inf
        self._copies_since_answer = 0

    def note_answer(self, sent_at: int, hold_ms: int, *, overtook_a_copy: bool) -> None:
        now = self._clock.now()
        with self._lock:
            self._slowness = max(self._slowness_ms(), min(now - sent_at - hold_ms, _LONGEST_WAIT_MS)), now
            self._newest_answered_at = max(self._newest_answered_at, sent_at)
            self._copies_since_answer = 0
            if overtook_a_copy:
                self._last_loss_at = now

    def wait_ms(self, urgency: Urgency, silences: int) -> float:
        """For an answer, when the call has already met so many silences."""
        is_lossy = self._clock.now() - self._last_loss_at < _LOSS_MEMORY_MS
        doublings = min(max(0, silences - (_LOSSES_IN_A_ROW if is_lossy else 1)), 10)
        wanted_ms = max(urgency.least_ms, 1.5 * self._slowness_ms()) * 2.0**doublings
        return max(urgency.least_ms, min(wanted_ms, urgency.most_ms, inf if silences else urgency.first_most_ms))

    def take_turn(self, sent_at: int, urgency: Urgency, hurried_ms: float) -> bool:
        """Whether a request that is overdue may have a copy now.

        It may if a later one has been answered. Until then the server is probably stalled, and one copy at a time
        finds that out for all the games.
        """
        now = self._clock.now()
        with self._lock:
            gap_ms = int(min(self.wait_ms(urgency, self._copies_since_answer), hurried_ms))
            if self._newest_answered_at <= sent_at and 0 <= now - self._last_copy_at < gap_ms:
                return False
            self._last_copy_at = now
            self._copies_since_answer += 1
            return True

    def _slowness_ms(self) -> float:
        ms, at = self._slowness
        return float(ms * 0.5 ** (max(0, self._clock.now() - at) / _SLOWNESS_HALF_LIFE_MS))


def pause_ms(urgency: Urgency, failures: int) -> float:
    """After a request that failed outright. A seat's clock may be running, so it starts far below any Retry-After."""
    return min(20 * 1.6 ** min(failures, 20), urgency.most_ms / 2, _LONGEST_PAUSE_MS) * _JITTER.uniform(0.5, 1)
