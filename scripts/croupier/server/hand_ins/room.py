"""How much of this machine's memory its bots may fill."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

_SHARE_FOR_BOTS = 0.75
_CONTAINERS_LIMIT = Path("/sys/fs/cgroup/memory.max")


@cache
def memory_for_bots_mb() -> int:
    size = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with suppress(OSError, ValueError):  # There is none, or it says "max".
        size = min(size, int(_CONTAINERS_LIMIT.read_text()))
    return int(_SHARE_FOR_BOTS * size) >> 20
