"""SQLite with its latest items in memory. A move then needs one statement, where it took five."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gamecore.store.base import Conflict, Item, Key, Put, Unavailable, Write

from .sqlite_store import NewEvent, SqliteStore

CACHED_ITEMS = 10_000


class CachedStore(SqliteStore):
    """For one thread. It sees what another process wrote, such as `croupier admin`, after the next `catch_up`."""

    def __init__(self, path: Path, new_event: NewEvent) -> None:
        super().__init__(path, new_event, checkpoints=True)
        self._items: dict[Key, Item | None] = {}
        self.file_version: int | None = None

    def catch_up(self) -> None:
        known, self.file_version = self.file_version, None
        with suppress(Unavailable), self._turn:  # The next read meets the same failure, and reports it.
            [(self.file_version,)] = self._db.execute("PRAGMA data_version")  # Only others' commits change it.
        if known is None or known != self.file_version:
            self._items.clear()

    def close(self) -> None:
        self._items.clear()
        super().close()

    def get(self, key: Key) -> Item | None:
        return self._items.get(key) or super().get(key)

    def _commit(self, writes: Sequence[Write]) -> dict[Key, bytes]:
        try:
            versions = super()._commit(writes)
        except Conflict:
            self.catch_up()
            raise
        for write in writes:
            self._keep(write.key, Item(write.key, write.data, versions[write.key]) if isinstance(write, Put) else None)
        return versions

    def _read(self, key: Key) -> Item | None:
        if key not in self._items:
            self._keep(key, super()._read(key))
        return self._items[key]

    def _keep(self, key: Key, item: Item | None) -> None:
        if len(self._items) >= CACHED_ITEMS:
            self._items.clear()
        self._items[key] = item
