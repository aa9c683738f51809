"""A worker's store. It reads the file itself, and the server makes its commits.

A second writer would hold the file's lock against the server's thread, empty its cache with each commit, and grow a log
that only the server's own commits checkpoint.
"""

from collections.abc import Sequence

from gamecore.store.base import Key, Write

from . import worker_process
from .sqlite_store import SqliteStore


class RelayedStore(SqliteStore):
    def _commit(self, writes: Sequence[Write]) -> dict[Key, bytes]:
        return worker_process.commit(writes)
