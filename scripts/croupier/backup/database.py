"""A whole SQLite store at once."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from croupier.server.sqlite_store import FILE_TIMEOUT_S, VERSION_BYTES, SqliteStore
from gamecore.store.base import Key

from .rows import Row


def connect(path: Path) -> closing[sqlite3.Connection]:
    """Never makes the file."""
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", FILE_TIMEOUT_S, uri=True))


def read_database(path: Path) -> Iterator[Row]:
    """One statement, and so one moment. It holds up no writer."""
    with connect(path) as db:
        for partition, sort, data, keep_until in db.execute(
            "SELECT pk, sk, data, keep_until FROM items ORDER BY pk, sk"
        ):
            yield Row(Key(partition.decode(), sort.decode()), data, keep_until)


def write_database(path: Path, rows: Iterable[Row]) -> None:
    """To a new file."""
    SqliteStore(path).close()
    version = os.urandom(VERSION_BYTES)
    with connect(path) as db, db:
        db.executemany(
            "INSERT INTO items (pk, sk, version, keep_until, data) VALUES (?, ?, ?, ?, ?)",
            ((row.key.partition.encode(), row.key.sort.encode(), version, row.keep_until, row.data) for row in rows),
        )
