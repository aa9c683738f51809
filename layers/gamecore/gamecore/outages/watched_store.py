"""A store whose failures and long silences are noted as outages, even where a caller carries on without it."""

from collections.abc import Callable, Sequence
from math import inf
from typing import TypeVar

from gamecore.clock import Clock
from gamecore.store.base import Item, Key, Outage, Store, Write

from .memory import MemoryOutages

SLOW_MS = 1000

T = TypeVar("T")


class WatchedStore:
    """Only calls for one item are timed. A bot could make a query or a transaction slow, to buy itself time."""

    def __init__(self, store: Store, outages: MemoryOutages, clock: Clock) -> None:
        self._store = store
        self._outages = outages
        self._clock = clock

    def get(self, key: Key) -> Item | None:
        return self._watch(lambda: self._store.get(key), SLOW_MS)

    def query(
        self,
        partition: str,
        prefix: str = "",
        *,
        after: str | None = None,
        limit: int | None = None,
        descending: bool = False,
    ) -> list[Item]:
        return self._watch(
            lambda: self._store.query(partition, prefix, after=after, limit=limit, descending=descending)
        )

    def count(self, partition: str, prefix: str = "") -> int:
        return self._watch(lambda: self._store.count(partition, prefix))

    def commit(self, writes: Sequence[Write]) -> dict[Key, bytes]:
        return self._watch(lambda: self._store.commit(writes), SLOW_MS if len(writes) == 1 else inf)

    def wait(self, key: Key, version: bytes, timeout_ms: int, pace_ms: int) -> Item | None:
        return self._watch(lambda: self._store.wait(key, version, timeout_ms, pace_ms))

    def _watch(self, call: Callable[[], T], slow_ms: float = inf) -> T:
        started = self._clock.now()
        try:
            result = call()
        except Outage:
            self._outages.note()
            raise
        if self._clock.now() - started > slow_ms:
            self._outages.note()
        return result
