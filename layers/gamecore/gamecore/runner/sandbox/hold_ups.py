"""How much of a bot's turn the machine took from it, by being busy with other work or by standing still.

Whatever a bot does to look held up, it pays for all the processor time that it uses.
"""

import time
from contextlib import suppress

from .threads import each_thread

_USUAL_GAP_S = 0.06  # A waiting referee looks more often than this.
_STALL_S = 0.1


class HoldUps:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._cpu_clock = ~pid << 3 | 2  # As clock_getcpuclockid makes it, which Python lacks.
        self._cpu_s = self._queued_s = 0.0
        self.begin_turn(time.monotonic())

    def begin_turn(self, now: float) -> None:
        """Most turns are too short to be worth a reading, so it counts from the last."""
        self._began_at = self._looked_at = now
        self._cpu_before, self._queued_before, self._stalled_s = self._cpu_s, self._queued_s, 0.0

    def measure(self) -> float:
        """In seconds, since the turn began."""
        now = time.monotonic()
        if (gap := now - self._looked_at) > _STALL_S:
            self._stalled_s += gap - _USUAL_GAP_S
        self._looked_at = now
        with suppress(OSError):  # It has ended.
            self._cpu_s = time.clock_gettime(self._cpu_clock)
            # How long each has been ready, with no core to run on. Not their sum: they keep each other waiting.
            waits_s = (int(figures.split()[1]) / 1e9 for figures in each_thread(self._pid, "schedstat"))
            self._queued_s = max(waits_s, default=self._queued_s)
        idle_s = now - self._began_at - (self._cpu_s - self._cpu_before)
        return max(0, min(self._queued_s - self._queued_before + self._stalled_s, idle_s))
