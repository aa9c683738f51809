"""What the kernel says of a bot's threads. It is asked many times a second, which is too often for pathlib."""

import os
from collections.abc import Iterator

_MOST_BYTES = 1 << 16


def each_thread(pid: int, file: str) -> Iterator[bytes]:
    """That file of each thread in /proc, but for those that have gone."""
    try:
        threads = os.listdir(f"/proc/{pid}/task")  # noqa: PTH208
    except (FileNotFoundError, ProcessLookupError):
        return
    for thread in threads:
        try:
            descriptor = os.open(f"/proc/{pid}/task/{thread}/{file}", os.O_RDONLY)
            try:
                content = os.read(descriptor, _MOST_BYTES)
            finally:
                os.close(descriptor)
        except (FileNotFoundError, ProcessLookupError):
            continue
        yield content
