import threading
from contextlib import closing
from random import Random

import pytest

from croupier.server import cached_store
from croupier.server.cached_store import CachedStore
from croupier.server.sqlite_store import SqliteStore
from gamecore.store.base import Conflict, Delete, Expect, Key, Put, Unavailable

KEYS = [Key("p", letter) for letter in "abcde"]


@pytest.fixture
def stores(tmp_path):
    """The server's, and another process's."""
    path = tmp_path / "db"
    with closing(CachedStore(path, threading.Event)) as cached, closing(SqliteStore(path)) as other:
        yield cached, other


@pytest.mark.parametrize("room", [3, 100])
def test_it_shows_what_the_file_holds_whoever_wrote_it(stores, monkeypatch, room):
    monkeypatch.setattr(cached_store, "CACHED_ITEMS", room)
    (cached, other), random = stores, Random(1)
    for step in range(300):
        writer = random.choice([cached, cached, other])
        writes = [
            random.choice([Put(key, b"%d" % step, Expect.ANYTHING, random.choice([None, 1])), Delete(key)])
            for key in random.sample(KEYS, 2)
        ]
        writer.purge(2) if step % 10 == 0 else writer.commit(writes)
        if writer is other:
            cached.catch_up()
        assert [cached.get(key) for key in KEYS] == [other.get(key) for key in KEYS]
        assert len(cached._items) <= room


def test_a_write_from_a_stale_read_fails_and_the_next_read_is_fresh(stores):
    (cached, other), key = stores, KEYS[0]
    cached.commit([Put(key, b"old", Expect.ABSENT)])
    other.commit([Put(key, b"new", Expect.ANYTHING)])
    with pytest.raises(Conflict):
        cached.commit([Put(KEYS[1], b"", Expect.ABSENT), Put(key, b"lost", cached.get(key).version)])
    assert (cached.get(key).data, cached.get(KEYS[1])) == (b"new", None)


def test_a_file_that_cannot_be_read_is_not_answered_from_memory(stores):
    cached, _ = stores
    cached.commit([Put(KEYS[0], b"", Expect.ABSENT)])
    cached.close()
    cached.catch_up()
    with pytest.raises(Unavailable):
        cached.get(KEYS[0])


def test_that_an_item_is_absent_is_checked_in_the_file(stores):
    (cached, other), key = stores, KEYS[0]
    assert cached.get(key) is None
    other.commit([Put(key, b"new", Expect.ABSENT)])
    with pytest.raises(Conflict):
        cached.commit([Put(KEYS[1], b"", Expect.ABSENT), Delete(key, Expect.ABSENT)])
    assert (cached.get(key).data, cached.get(KEYS[1])) == (b"new", None)
