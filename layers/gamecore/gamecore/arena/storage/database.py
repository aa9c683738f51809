"""Typed values over the store, and the one loop that retries conflicts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from gamecore.clock import Clock
from gamecore.store.base import Conflict, Delete, Expect, Item, Key, Put, Store, Unavailable, Write

from .codec import decode, encode, is_older

_ATTEMPTS = 60
_LONGEST_PAUSE_MS = 100

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Stored(Generic[T]):
    """A value as it was read. Its writes land only if nobody has written it since."""

    key: Key
    value: T
    version: bytes | Expect

    def put(self, value: T, keep_until: int | None = None) -> Put:
        return Put(self.key, encode(value), self.version, keep_until)

    def delete(self) -> Delete:
        return Delete(self.key, self.version)


@dataclass(frozen=True)
class Migrated(Generic[T]):
    """A value of an older format, brought up to date, and what it takes to store it so."""

    value: T
    first: Iterable[Write] = ()  # Each is a commit, as there may be any number. Making them again does no harm.
    alongside: Sequence[Write] = ()
    keep_until: int | None = None


Migrate = Callable[[Any, Store, int], Migrated[Any] | None]


def create(key: Key, value: object, keep_until: int | None = None) -> Put:
    return Put(key, encode(value), Expect.ABSENT, keep_until)


def overwrite(key: Key, value: object, keep_until: int | None = None) -> Put:
    """For an item that another write of the same commit guards."""
    return Put(key, encode(value), Expect.ANYTHING, keep_until)


class Database:
    def __init__(self, store: Store, clock: Clock, entropy: Random, decoded_items: int, migrate: Migrate) -> None:
        """Up to `decoded_items` values are kept, and not decoded again until the store shows another version."""
        self._store = store
        self._clock = clock
        self._entropy = entropy
        self._decoded_items = decoded_items
        self._migrate = migrate
        self._latest: dict[Key, Stored[Any]] = {}

    def get(self, kind: type[T], key: Key) -> Stored[T] | None:
        item = self._store.get(key)
        return self._decoded(kind, item) if item else None

    def get_to_change(self, kind: type[T], key: Key) -> Stored[T] | None:
        """As `get`, for a caller that may write. A value that had to be migrated is first stored, with all it needs."""

        def attempt() -> Stored[T] | None:
            item = self._store.get(key)
            if item and (migrated := self._migrated(kind, item)):
                for write in migrated.first:
                    self.commit([write])
                older = Stored(key, migrated.value, item.version)
                return self.replace(older, migrated.value, migrated.keep_until, migrated.alongside)
            return self._decoded(kind, item) if item else None

        return self.retry(attempt)

    def get_or(self, default: T, key: Key) -> Stored[T]:
        return self.get(type(default), key) or Stored(key, default, Expect.ABSENT)

    def query(
        self, kind: type[T], start: Key, *, after: str | None = None, limit: int | None = None, descending: bool = False
    ) -> list[Stored[T]]:
        """The partition's values whose sort keys begin with `start.sort`."""
        items = self._store.query(start.partition, start.sort, after=after, limit=limit, descending=descending)
        return [self._decoded(kind, item) for item in items]

    def page(
        self, kind: type[T], start: Key, limit: int, after: str | None, *, descending: bool = False
    ) -> tuple[list[T], str | None]:
        """Up to `limit` values, and the `after` of the next page if there is one."""
        found = self.query(kind, start, after=after, limit=limit + 1, descending=descending)
        return [stored.value for stored in found[:limit]], found[limit - 1].key.sort if len(found) > limit else None

    def keys(self, start: Key) -> list[Key]:
        return [item.key for item in self._store.query(start.partition, start.sort)]

    def count(self, start: Key) -> int:
        return self._store.count(start.partition, start.sort)

    def commit(self, writes: Sequence[Write]) -> None:
        self._store.commit(writes)

    def replace(self, stored: Stored[T], value: T, keep_until: int | None, alongside: Sequence[Write]) -> Stored[T]:
        """Commits, and returns the value as it is now stored."""
        versions = self._store.commit([stored.put(value, keep_until), *alongside])
        return self._keep(Stored(stored.key, value, versions[stored.key]))

    def wait(self, stored: Stored[T], timeout_ms: int, pace_ms: int) -> Stored[T] | None:
        assert isinstance(stored.version, bytes)
        item = self._store.wait(stored.key, stored.version, timeout_ms, pace_ms)
        if item is None:
            return None
        return stored if item.version == stored.version else self._decoded(type(stored.value), item)

    def retry(self, attempt: Callable[[], T]) -> T:
        """Run a function that reads, decides and commits, until no other writer gets in between."""
        for failures in range(_ATTEMPTS):
            try:
                return attempt()
            except Conflict:
                if failures:
                    self._clock.sleep(self._entropy.uniform(0, min(2**failures, _LONGEST_PAUSE_MS)))
        raise Unavailable("Too many calls are changing the same item.")

    def _decoded(self, kind: type[T], item: Item) -> Stored[T]:
        known = self._latest.get(item.key)
        if known and known.version == item.version:
            return known
        if migrated := self._migrated(kind, item):  # It depends on other items, so it is not kept.
            return Stored(item.key, migrated.value, item.version)
        return self._keep(Stored(item.key, decode(kind, item.data), item.version))

    def _migrated(self, kind: type[T], item: Item) -> Migrated[T] | None:
        return self._migrate(decode(kind, item.data), self._store, self._clock.now()) if is_older(item.data) else None

    def _keep(self, stored: Stored[T]) -> Stored[T]:
        if self._decoded_items:
            if len(self._latest) >= self._decoded_items:
                self._latest.clear()
            self._latest[stored.key] = stored
        return stored
