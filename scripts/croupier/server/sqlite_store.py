"""The store in one SQLite file.

All callers share one connection and take turns. A lone connection keeps its page cache, where each of several would
lose it at every write by another.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Protocol

from gamecore.errors import CroupierError
from gamecore.store.base import Conflict, Delete, Expect, Item, Key, Outage, Put, Unavailable, Write
from gamecore.store.limits import MAX_WRITES, check_key, check_query, check_writes

SCHEMA_VERSION = 1
# Keys are UTF-8 blobs, which sort as DynamoDB's do. Rows of about 1 KB are too large to gain from WITHOUT ROWID.
SCHEMA = (
    """CREATE TABLE items (
        pk BLOB NOT NULL, sk BLOB NOT NULL, version BLOB NOT NULL, keep_until INTEGER, data BLOB NOT NULL,
        PRIMARY KEY (pk, sk)
    )""",
    "CREATE INDEX items_by_keep_until ON items (keep_until) WHERE keep_until IS NOT NULL",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
PRAGMAS = (
    "synchronous = FULL",
    "fullfsync = ON",  # On macOS a plain sync leaves the data in the drive's cache.
    "temp_store = MEMORY",  # So that a write needs no new file.
)
AFTER_ALL_TEXT = b"\xff"  # No UTF-8 holds this byte.
VERSION_BYTES = 8
PURGE_BATCH = MAX_WRITES

FILE_TIMEOUT_S = 2.0  # For another process to finish its write.
LOOK_AGAIN_S = 1.0  # A commit by another process wakes nobody here.


class Event(Protocol):
    def set(self) -> None: ...

    def wait(self, timeout: float) -> bool: ...


NewEvent = Callable[[], Event]


class _Turn:
    """Guards the connection and the waiters, and words SQLite's failures."""

    def __init__(self) -> None:
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._lock.release()
        if error and isinstance(error, sqlite3.DatabaseError):
            is_closed = isinstance(error, sqlite3.ProgrammingError)
            raise (Unavailable if is_closed else Outage)(f"SQLite failed: {error}") from error


class SqliteStore:
    def __init__(self, path: Path | str, new_event: NewEvent = threading.Event, *, checkpoints: bool = False) -> None:
        """Only one store of a file may have `checkpoints`: before SQLite 3.51.3, two at once can damage it.

        With none, the log grows until the last of them is closed.
        """
        try:
            self._db = _open(Path(path), checkpoints)
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise CroupierError(f"Can't open {path}: {cause}.") from error
        self._turn = _Turn()
        self._new_event = new_event
        self._waiters: dict[Key, set[Event]] = {}

    def close(self) -> None:
        """Calls from now on, and waits in progress, raise Unavailable."""
        with self._turn:
            self._db.close()
            for key in list(self._waiters):
                self._wake(key)

    def get(self, key: Key) -> Item | None:
        check_key(key)
        with self._turn:
            return self._read(key)

    def query(
        self,
        partition: str,
        prefix: str = "",
        *,
        after: str | None = None,
        limit: int | None = None,
        descending: bool = False,
    ) -> list[Item]:
        check_query(partition, prefix, after, limit)
        low, high = prefix.encode(), prefix.encode() + AFTER_ALL_TEXT
        if after is not None:
            low, high = (low, after.encode()) if descending else (after.encode() + b"\0", high)
        with self._turn:
            rows = self._db.execute(
                "SELECT sk, data, version FROM items WHERE pk = ? AND sk >= ? AND sk < ?"
                f" ORDER BY sk {'DESC' if descending else 'ASC'} LIMIT ?",
                (partition.encode(), low, high, -1 if limit is None else limit),
            ).fetchall()
        return [Item(Key(partition, sort.decode()), data, version) for sort, data, version in rows]

    def count(self, partition: str, prefix: str = "") -> int:
        check_query(partition, prefix)
        with self._turn:
            [(count,)] = self._db.execute(
                "SELECT count(*) FROM items WHERE pk = ? AND sk >= ? AND sk < ?",
                (partition.encode(), prefix.encode(), prefix.encode() + AFTER_ALL_TEXT),
            )
        return int(count)

    def has_partitions(self, prefix: str) -> bool:
        with self._turn:
            rows = self._db.execute(
                "SELECT 1 FROM items WHERE pk >= ? AND pk < ? LIMIT 1",
                (prefix.encode(), prefix.encode() + AFTER_ALL_TEXT),
            ).fetchall()
        return bool(rows)

    def commit(self, writes: Sequence[Write]) -> dict[Key, bytes]:
        check_writes(writes)
        return self._commit(writes)

    def wait(self, key: Key, version: bytes, timeout_ms: int, pace_ms: int) -> Item | None:
        check_key(key)
        ends_at = time.monotonic() + timeout_ms / 1000
        while True:
            # Looking and signing up take one turn, so that no commit can fall between them.
            with self._turn:
                item = self._read(key)
                left = ends_at - time.monotonic()
                if item is None or item.version != version or left <= 0:
                    return item
                waiter = self._new_event()
                self._waiters.setdefault(key, set()).add(waiter)
            if not waiter.wait(min(left, LOOK_AGAIN_S)):
                self._forget(key, waiter)

    def purge(self, now_ms: int) -> int:
        """Delete the items whose `keep_until` has passed, and say how many. Other calls get turns between batches."""
        purged = 0
        while True:
            with self._turn:
                rows = self._db.execute(
                    "SELECT pk, sk, version FROM items WHERE keep_until < ? LIMIT ?", (now_ms, PURGE_BATCH)
                ).fetchall()
            if not rows:
                return purged
            with suppress(Conflict):
                self.commit([Delete(Key(partition.decode(), sort.decode()), seen) for partition, sort, seen in rows])
                purged += len(rows)
            self._new_event().wait(0.001)

    def _commit(self, writes: Sequence[Write]) -> dict[Key, bytes]:
        version = os.urandom(VERSION_BYTES)
        with self._turn:
            if len(writes) == 1:  # One statement is atomic by itself.
                self._write(writes[0], version)
            elif writes:
                with (_savepoint if self._db.in_transaction else _transaction)(self._db):
                    for write in writes:
                        self._write(write, version)
            for write in writes:
                self._wake(write.key)
        return {write.key: version for write in writes if isinstance(write, Put)}

    def _read(self, key: Key) -> Item | None:
        row = self._db.execute(
            "SELECT data, version FROM items WHERE pk = ? AND sk = ?", (key.partition.encode(), key.sort.encode())
        ).fetchone()
        return Item(key, *row) if row else None

    def _write(self, write: Write, version: bytes) -> None:
        key = (write.key.partition.encode(), write.key.sort.encode())
        run = self._db.execute
        match write:
            case Put(_, data, bytes(expect), keep_until):
                sql = "UPDATE items SET version = ?, keep_until = ?, data = ? WHERE pk = ? AND sk = ? AND version = ?"
                held = run(sql, (version, keep_until, data, *key, expect)).rowcount == 1
            case Put(_, data, expect, keep_until):
                sql = (
                    f"INSERT OR {'IGNORE' if expect is Expect.ABSENT else 'REPLACE'} INTO items VALUES (?, ?, ?, ?, ?)"
                )
                held = run(sql, (*key, version, keep_until, data)).rowcount == 1
            case Delete(_, bytes(expect)):
                held = run("DELETE FROM items WHERE pk = ? AND sk = ? AND version = ?", (*key, expect)).rowcount == 1
            case Delete(_, Expect.ABSENT):
                held = run("SELECT 1 FROM items WHERE pk = ? AND sk = ?", key).fetchone() is None
            case _:
                run("DELETE FROM items WHERE pk = ? AND sk = ?", key)
                held = True
        if not held:
            raise Conflict

    def _wake(self, key: Key) -> None:
        for waiter in self._waiters.pop(key, ()):
            waiter.set()

    def _forget(self, key: Key, waiter: Event) -> None:
        with self._turn:
            waiters = self._waiters.get(key, set())
            waiters.discard(waiter)
            if not waiters:
                self._waiters.pop(key, None)


@contextmanager
def _transaction(db: sqlite3.Connection) -> Iterator[None]:
    with db:  # Commits, or rolls back.
        db.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def _savepoint(db: sqlite3.Connection) -> Iterator[None]:
    """A conflict undoes only what is inside it. Any other failure is for the whole transaction to undo."""
    db.execute("SAVEPOINT writes")
    try:
        yield
    except Conflict:
        db.execute("ROLLBACK TO writes")
        db.execute("RELEASE writes")
        raise
    db.execute("RELEASE writes")


def _open(path: Path, checkpoints: bool) -> sqlite3.Connection:
    # The file holds the seeds of running games. SQLite gives its WAL files the same permissions.
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
    if path.is_file():
        path.chmod(0o600)  # A copy from a backup may have lost them.
    with ExitStack() as on_failure:
        db = sqlite3.connect(path, timeout=FILE_TIMEOUT_S, isolation_level=None, check_same_thread=False)
        on_failure.callback(db.close)
        for pragma in PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
        if not checkpoints:
            db.execute("PRAGMA wal_autocheckpoint = 0")
        with _transaction(db):
            [(version,)] = db.execute("PRAGMA user_version")
            if version > SCHEMA_VERSION:
                raise CroupierError(f"{path} was written by a newer Croupier. Upgrade Croupier to open it.")
            if version == 0:
                for statement in SCHEMA:
                    db.execute(statement)
        _switch_to_wal(db)
        on_failure.pop_all()
    return db


def _switch_to_wal(db: sqlite3.Connection) -> None:
    # If another process is opening the same new file, this fails at once instead of waiting for the lock.
    give_up_at = time.monotonic() + FILE_TIMEOUT_S
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up_at:
                raise
            time.sleep(0.005)
