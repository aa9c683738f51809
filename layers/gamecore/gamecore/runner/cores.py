"""Taking turns with a bot on one core.

Linux wakes a process on an idle core, with cold caches, which costs a quick bot more than its move. So each of the two
is held to the referee's core while it sleeps. Once awake it has all its cores again: the bot's host sees to its own.
"""

import ctypes
import os
import sys
import time

# A slower bot would gain nothing, and might wait behind another on this core while others were idle.
_QUICK_S = 0.001


class SharedCore:
    """With one bot."""

    def __init__(self) -> None:
        self.cores = os.sched_getaffinity(0)
        self._current_core = ctypes.PyDLL(None).sched_getcpu
        self._is_quick = False
        self._asked_at = 0.0

    def hold(self, pid: int) -> None:
        """That process and this thread, if its last answer was quick."""
        self._asked_at = time.monotonic()
        if not self._is_quick:
            return
        try:
            core = (self._current_core(),)
            os.sched_setaffinity(pid, core)
            os.sched_setaffinity(0, core)
        except (OSError, ValueError):  # The bot has gone, or the system won't say which core this is.
            pass

    def release(self) -> None:
        if self._is_quick:
            os.sched_setaffinity(0, self.cores)
        self._is_quick = time.monotonic() - self._asked_at < _QUICK_S


def shared_core() -> SharedCore | None:
    """None where there is no choice of core, or no say in it."""
    if sys.platform != "linux":
        return None
    shared = SharedCore()
    try:
        os.sched_setaffinity(0, shared.cores)
    except OSError:
        return None
    return shared if len(shared.cores) > 1 else None
