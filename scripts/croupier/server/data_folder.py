"""The folder where the local server keeps its data."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gamecore.errors import CroupierError

from .sqlite_store import SqliteStore

DATABASE = "croupier.sqlite3"
LOCK = "server.lock"


class InUse(CroupierError):
    pass


def open_store(folder: Path) -> SqliteStore:
    """Any number of processes may have it open, beside the one server."""
    return SqliteStore(folder / DATABASE)


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Make the folder if need be, and be its only server. The lock is the system's, so it ends with the process."""
    import fcntl  # Windows has none, and a client there needs this module's names.

    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        lock = (folder / LOCK).open("a")
    except OSError as error:
        cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise CroupierError(f"Can't keep data in {folder}: {cause}. Choose another folder with --data.") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InUse(
                f"Another server is using {folder}, or a contest is. Stop it, or choose another --data."
            ) from None
        except OSError as error:
            raise CroupierError(f"Can't lock {folder}: {error.strerror}. Choose a local disk with --data.") from None
        yield
