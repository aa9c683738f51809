"""A copy of a table on disk, which says what each new reading changed."""

import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from gamecore.store.base import Key

from .rows import Row
from .table import Span

Change = tuple[Row | None, Row | None]  # Before and after.

_AFTER_ALL_TEXT = "\U0010ffff"
_IN_SPAN = "pk = ? AND sk >= ? AND sk < ? AND sk > ?"


class Mirror:
    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path)
        self._db.execute("PRAGMA journal_mode = OFF")
        self._db.execute("CREATE TABLE items (pk, sk, data, keep_until, version, reading, PRIMARY KEY (pk, sk))")
        self._readings = 0

    def close(self) -> None:
        self._db.close()

    def get(self, key: Key) -> Row | None:
        return next(self._select("pk = ? AND sk = ?", *key), None)

    def rows(self, partition_prefix: str = "") -> Iterator[Row]:
        return self._select("pk >= ? AND pk < ?", partition_prefix, partition_prefix + _AFTER_ALL_TEXT)

    def put(self, row: Row) -> None:
        self._db.execute("REPLACE INTO items VALUES (?, ?, ?, ?, ?, ?)", (*row.key, *row[1:], self._readings))

    def take(self, rows: Iterable[Row], span: Span | None = None) -> Iterator[Change]:
        """`rows` are all that the span, or else the table, now holds."""
        self._readings += 1
        for row in rows:
            before = self.get(row.key)
            self.put(row)
            if before != row:
                yield before, row
        unseen = "reading < ?"
        values: list[object] = [self._readings]
        if span:
            unseen += f" AND {_IN_SPAN}"
            values += [span.partition, span.prefix, span.prefix + _AFTER_ALL_TEXT, span.after]
        for gone in self._select(unseen, *values):
            yield gone, None
        self._db.execute(f"DELETE FROM items WHERE {unseen}", values)

    def _select(self, condition: str, *values: object) -> Iterator[Row]:
        found = self._db.execute(
            f"SELECT pk, sk, data, keep_until, version FROM items WHERE {condition} ORDER BY pk, sk", values
        )
        return (Row(Key(partition, sort), *rest) for partition, sort, *rest in found)
