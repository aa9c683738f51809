"""What the SQLite store does beyond the contract in tests/store."""

import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from croupier.server import sqlite_store
from croupier.server.sqlite_store import SqliteStore
from gamecore.errors import CroupierError
from gamecore.store.base import Expect, Key, Outage, Put, Unavailable

A, B = Key("p", "a"), Key("p", "b")
ANYTHING = Expect.ANYTHING
LONG_MS = 60_000


@pytest.fixture
def path(tmp_path):
    return tmp_path / "arena.db"


@pytest.fixture
def store(path, monkeypatch):
    monkeypatch.setattr(sqlite_store, "LOOK_AGAIN_S", 3600)  # So that a lost wake-up shows.
    with closing(SqliteStore(path)) as store:
        store.commit([Put(A, b"a", ANYTHING), Put(B, b"b", ANYTHING)])
        yield store


@pytest.fixture
def waiting(store):
    """Starts a wait on a key, and returns its future once it is asleep."""

    def start(key):
        future = pool.submit(store.wait, key, store.get(key).version, LONG_MS, 1)
        while key not in store._waiters and not future.done():
            time.sleep(0.001)
        return future

    with ThreadPoolExecutor() as pool:
        yield start
        store.close()


def test_items_survive_reopening(store, path):
    before = store.query("p")
    store.close()
    with closing(SqliteStore(path)) as reopened:
        assert reopened.query("p") == before


def test_a_new_file_can_be_opened_by_several_at_once(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        for number in range(30):
            stores = list(pool.map(SqliteStore, [tmp_path / str(number)] * 4))
            for store in stores:
                assert store._db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
                store.close()


def test_only_the_owner_can_read_the_files(store, path):
    def modes():
        return {file.name: file.stat().st_mode & 0o777 for file in path.parent.iterdir()}

    private = {"arena.db": 0o600, "arena.db-wal": 0o600, "arena.db-shm": 0o600}
    assert modes() == private
    store.close()
    path.chmod(0o644)  # As a copy from a backup would be.
    with closing(SqliteStore(path)):
        assert modes() == private


def test_a_newer_file_is_refused_and_left_alone(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    with pytest.raises(CroupierError, match="newer Croupier"):
        SqliteStore(path)
    assert path.read_bytes() == before


def test_a_file_that_cannot_be_opened_gets_one_clear_line(path):
    with pytest.raises(CroupierError, match="No such file or directory"):
        SqliteStore(path / "missing" / "db")
    path.write_text("These are my notes.\n" * 50)
    with pytest.raises(CroupierError, match="not a database"):
        SqliteStore(path)
    assert path.read_text() == "These are my notes.\n" * 50


def test_purge_deletes_only_what_is_past_keep_until(store, monkeypatch):
    monkeypatch.setattr(sqlite_store, "PURGE_BATCH", 2)
    store.commit([Put(Key("old", str(ms)), b"", ANYTHING, keep_until=ms) for ms in range(8)])
    kept = store.get(Key("old", "0"))
    store.commit([Put(kept.key, b"", kept.version)])
    assert store.purge(6) == 5
    assert [item.key.sort for item in store.query("old")] == ["0", "6", "7"]
    assert store.count("p") == 2


def test_a_commit_wakes_only_the_waiters_of_its_keys(store, waiting):
    on_a, on_b = waiting(A), waiting(B)
    asleep = store._waiters[B]
    store.commit([Put(A, b"new", ANYTHING)])
    assert on_a.result(timeout=30).data == b"new"
    assert list(store._waiters) == [B]
    assert store._waiters[B] is asleep
    assert not on_b.done()


def test_purging_and_closing_wake_waiters(store, waiting):
    store.commit([Put(A, b"a", ANYTHING, keep_until=1)])
    on_a, on_b = waiting(A), waiting(B)
    store.purge(2)
    assert on_a.result(timeout=30) is None
    store.close()
    assert type(on_b.exception(timeout=30)) is Unavailable


def test_a_wait_that_runs_out_leaves_nothing_behind(store):
    store.wait(A, store.get(A).version, 5, 1)
    assert store._waiters == {}


def test_no_wake_up_is_lost_between_threads_that_take_turns(store):
    keys = [Key("game", str(number)) for number in range(20)]
    store.commit([Put(key, b"", ANYTHING) for key in keys])

    def play(key, seat):
        for _ in range(25):
            item = store.get(key)
            if len(item.data) % 2 != seat:
                item = store.wait(key, item.version, LONG_MS, 1)
            store.commit([Put(key, item.data + bytes([seat]), item.version)])

    with ThreadPoolExecutor(40) as pool:
        for seat in [pool.submit(play, key, seat) for key in keys for seat in (0, 1)]:
            seat.result(timeout=30)
    assert {item.data for item in store.query("game")} == {b"\0\1" * 25}
    assert store._waiters == {}


def test_a_waiter_notices_a_commit_by_another_connection(path, waiting, monkeypatch):
    monkeypatch.setattr(sqlite_store, "LOOK_AGAIN_S", 0.01)
    on_a = waiting(A)
    with closing(SqliteStore(path)) as admin:
        admin.commit([Put(A, b"new", ANYTHING)])
    assert on_a.result(timeout=30).data == b"new"


APPEND_200 = """
import sys
from croupier.server.sqlite_store import SqliteStore
from gamecore.store.base import Conflict, Key, Put

store, done = SqliteStore(sys.argv[1]), 0
print(flush=True)
sys.stdin.read()
while done < 200:
    try:
        store.commit([Put(item.key, item.data + b"+", item.version) for item in store.query("p")])
        done += 1
    except Conflict:
        pass
"""


def test_two_processes_lose_no_update(store, path):
    command = [sys.executable, "-c", APPEND_200, path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as first, subprocess.Popen(command, **pipes) as second:
        for process in (first, second):
            process.stdout.readline()
        for process in (first, second):
            process.stdin.close()
    assert (first.returncode, second.returncode) == (0, 0)
    assert [item.data for item in store.query("p")] == [b"a" + b"+" * 400, b"b" + b"+" * 400]


@pytest.mark.parametrize("keys", [[A], [A, B]])
def test_a_file_locked_for_too_long_is_an_outage_that_passes(store, path, keys):
    store._db.execute("PRAGMA busy_timeout = 1")
    writes = [Put(key, b"new", ANYTHING) for key in keys]
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Outage, match="locked"):
            store.commit(writes)
        assert store.get(A).data == b"a"
    store.commit(writes)
    assert store.get(A).data == b"new"


def test_a_full_disk_is_an_outage_and_writes_nothing(store):
    store._db.execute("PRAGMA max_page_count = 10")
    with pytest.raises(Outage, match="full"):
        store.commit([Put(A, b"new", ANYTHING), Put(B, bytes(100_000), ANYTHING)])
    assert [item.data for item in store.query("p")] == [b"a", b"b"]
