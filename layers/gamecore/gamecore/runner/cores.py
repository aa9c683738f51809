"""Taking turns with a bot on one core.

Linux wakes a process on an idle core, with cold caches, which costs a quick bot more than its move. So each of the two
is held to the referee's core while it sleeps. Once awake it has all its cores again: the bot's host sees to its own.
"""

import ctypes
import os
import sys


class SharedCore:
    def __init__(self) -> None:
        self.cores = os.sched_getaffinity(0)
        self._current_core = ctypes.PyDLL(None).sched_getcpu

    def hold(self, pid: int) -> None:
        """That process and this thread."""
        try:
            core = (self._current_core(),)
            os.sched_setaffinity(pid, core)
            os.sched_setaffinity(0, core)
        except (OSError, ValueError):  # The bot has gone, or the system won't say which core this is.
            pass

    def release(self) -> None:
        os.sched_setaffinity(0, self.cores)


def shared_core() -> SharedCore | None:
    """None where there is no choice of core, or no say in it."""
    if sys.platform != "linux":
        return None
    shared = SharedCore()
    try:
        shared.release()
    except OSError:
        return None
    return shared if len(shared.cores) > 1 else None
