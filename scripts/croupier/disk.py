"""Putting files in place so that a crash leaves them whole or absent."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from gamecore.runner.watchdog import Watchdog


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """Owner-only, and on the same disk as the result: the system's temporary folder may be in memory."""
    with TemporaryDirectory(prefix=".croupier-partial-", dir=folder) as scratch:
        yield Path(scratch)


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """It goes even if this process is killed."""
    with ExitStack() as last, TemporaryDirectory(prefix="croupier-") as folder:
        last.callback(Watchdog("rm", "-rf", "--", folder).cancel)
        yield Path(folder)


def sync(path: Path) -> None:
    """A file, or a folder's list of names."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def publish(finished: Path, path: Path) -> None:
    """Raises FileExistsError rather than replace a file."""
    sync(finished)
    try:
        os.link(finished, path)
    except FileExistsError:
        raise
    except OSError:  # A USB stick has no hard links.
        path.touch(0o600, exist_ok=False)
        finished.replace(path)
    sync(path.parent)
