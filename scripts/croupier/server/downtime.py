"""Noticing that the server was frozen, could not write or could not be reached, and making that cost nobody."""

import errno
import os
import sys
import time
from collections.abc import Callable

from gamecore import monitoring
from gamecore.clock import Clock
from gamecore.outages.memory import MemoryOutages
from gamecore.store.base import Outage, Unavailable

TICK_MS = 50
STALL_MS = TICK_MS + 100  # A move's grace covers anything shorter.
OUTAGE_MS = 1000
RESUME_EVERY_MS = 500


class Downtime(MemoryOutages):
    # Takes when the outage began. Set once there is an arena, which is built from its outages.
    resume: Callable[[int], None]

    def __init__(self, clock: Clock, cpu_seconds: Callable[[], float] = time.thread_time) -> None:
        super().__init__(clock)
        self._cpu_seconds = cpu_seconds
        self._looked_at, self._cpu_then = clock.now(), cpu_seconds()
        self._down_since: int | None = None  # While a resume is owed.
        self._tried_at = 0
        self.store_failure: str | None = None  # While there is one, no write may land ahead of the resume.

    def note(self) -> None:
        # The arena also notes a store's slow answer. Here that is a long line of tasks, which a client could make.
        if isinstance(sys.exception(), Outage):
            self._note_outage(self._clock.now())

    def tick(self) -> None:
        """Call every TICK_MS."""
        if _is_out_of_files():
            self._note_outage(self._looked_at)
        self.check()

    def check(self) -> None:
        """Call before tasks run, and before their writes land."""
        frozen_ms = self._frozen_ms()
        if frozen_ms >= OUTAGE_MS:
            self._note_outage(self._looked_at - frozen_ms)
        elif frozen_ms >= STALL_MS:
            self.note_stall(frozen_ms)
        if self._down_since is not None and abs(self._looked_at - self._tried_at) >= RESUME_EVERY_MS:
            self._try_to_resume(self._down_since)

    def _note_outage(self, since: int) -> None:
        super().note()
        self._down_since = min(since, self._down_since or since)

    def _frozen_ms(self) -> int:
        """Time since the last look that was not spent working, so that no request, however heavy, adds to it.

        It goes by the wall clock, as deadlines do: the monotonic one stops while a lid is closed.
        """
        now, cpu = self._clock.now(), self._cpu_seconds()
        frozen_ms = now - self._looked_at - round(1000 * (cpu - self._cpu_then))
        self._looked_at, self._cpu_then = now, cpu
        return frozen_ms

    def _try_to_resume(self, since: int) -> None:
        self._down_since = self.store_failure = None
        try:
            self.resume(since)
        except Unavailable as error:
            self._note_outage(since)
            self.store_failure = str(error)
        except Exception as error:
            monitoring.log_failure("Resume", error)
        if self._frozen_ms() >= OUTAGE_MS:
            super().note()  # Clocks are safe with that alone. To resume again might take as long again, for ever.
        self._tried_at = self._looked_at


def _is_out_of_files() -> bool:
    """Then no bot can connect."""
    try:
        os.close(os.open(os.devnull, os.O_RDONLY))
    except OSError as error:
        return error.errno in (errno.EMFILE, errno.ENFILE)
    return False
