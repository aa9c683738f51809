import sqlite3
from contextlib import closing
from functools import partial

import pytest

from croupier.server import tasks as tasks_module
from croupier.server.batched_store import BatchedStore
from croupier.server.sqlite_store import SqliteStore
from gamecore.store.base import Conflict, Expect, Key, Outage, Put, Unavailable

A, B, C = Key("p", "a"), Key("p", "b"), Key("q", "c")


class Disk:
    """A connection that counts its syncs, and can fail the next."""

    def __init__(self, db):
        self._db, self.syncs, self.fails = db, 0, False

    def __getattr__(self, name):
        return getattr(self._db, name)

    def commit(self):
        if self.fails:
            self.fails = False
            raise sqlite3.OperationalError("disk I/O error")
        self._db.commit()
        self.syncs += 1


@pytest.fixture
def store(tmp_path, tasks, monkeypatch):
    monkeypatch.setattr(tasks_module, "SLICE_S", 60)
    with closing(BatchedStore(tmp_path / "db", tasks)) as store:
        store.commit([Put(key, b"old", Expect.ABSENT) for key in (A, B, C)])
        store._db = Disk(store._db)
        tasks.after_each_slice = store.sync
        yield store


def put(store, *keys):
    return partial(store.commit, [Put(key, b"new", Expect.ANYTHING) for key in keys])


def readers(store):
    return (
        lambda: store.get(A).data,
        lambda: store.query("p")[0].data,
        partial(lambda version: store.wait(A, version, 100, 1).data, store.get(A).version),
    )


def test_the_commits_of_a_slice_share_one_sync(store, finish):
    keys = [Key("many", str(number)) for number in range(50)]
    versions = finish(*(put(store, key) for key in keys))
    assert versions == [{key: store.get(key).version} for key in keys]
    assert store._db.syncs == 1


def test_a_request_that_arrives_during_a_slice_joins_its_sync(store, tasks, finish):
    finish(lambda: tasks.loop.call_soon(tasks.start, put(store, C)) and put(store, A)())
    assert (store.get(C).data, store._db.syncs) == (b"new", 1)


def test_nobody_hears_of_a_write_before_its_sync(store, finish):
    jobs = (put(store, A), *readers(store))
    heard = finish(*(lambda job=job: (job(), store._db.syncs) for job in jobs))
    assert heard == [({A: store.get(A).version}, 1), *[(b"new", 1)] * 3]


def test_a_conflict_undoes_its_own_writes_and_no_others(store, finish):
    stale = partial(store.commit, [Put(B, b"lost", Expect.ANYTHING), Put(A, b"lost", store.get(A).version)])
    _, refused, _ = finish(put(store, A), stale, put(store, C))
    assert isinstance(refused, Conflict)
    assert [item.data for item in store.query("p") + store.query("q")] == [b"new", b"old", b"new"]
    assert store.get(B).data == b"old"


def test_a_failed_sync_fails_its_commits_and_nobody_sees_them(store, finish):
    store._db.fails = True
    first, second, *seen = finish(put(store, A), put(store, B, C), *readers(store))
    assert (type(first), type(second), seen) == (Outage, Outage, [b"old"] * 3)
    assert [store.get(key).data for key in (A, B, C)] == [b"old"] * 3
    assert finish(put(store, A)) == [{A: store.get(A).version}]


def test_tasks_that_change_one_item_take_turns_without_conflicts(store, finish):
    def append():
        item = store.get(A)
        store.commit([Put(A, item.data + b"+", item.version)])

    assert finish(*[append] * 100) == [None] * 100
    assert store.get(A).data == b"old" + b"+" * 100


def test_closing_fails_a_waiting_commit_and_is_no_outage(store, finish):
    assert type(finish(put(store, A), store.close)[0]) is Unavailable


def test_every_store_syncs_and_only_the_servers_checkpoints(store, tmp_path):
    def pragmas(one):
        names = ("synchronous", "fullfsync", "wal_autocheckpoint")
        return [one._db.execute(f"PRAGMA {name}").fetchone()[0] for name in names]

    with closing(SqliteStore(tmp_path / "db")) as other:
        assert (pragmas(store), pragmas(other)) == ([2, 1, 1000], [2, 1, 0])
