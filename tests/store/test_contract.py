"""What both stores promise."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from croupier.server.sqlite_store import SqliteStore
from gamecore.clock import SystemClock
from gamecore.store.base import Conflict, Delete, Expect, Item, Key, Put
from tests.support.aws import dynamodb_store

A, B, C = Key("p", "a"), Key("p", "b"), Key("q", "a")
ABSENT, ANYTHING = Expect.ABSENT, Expect.ANYTHING
LONG_MS = 60_000


@pytest.fixture(params=["dynamodb", "sqlite"])
def store(request, tmp_path):
    on_dynamodb = request.param == "dynamodb"
    with dynamodb_store(SystemClock()) if on_dynamodb else closing(SqliteStore(tmp_path / "db")) as store:
        yield store


def put(store, key, data=b"x"):
    store.commit([Put(key, data, ANYTHING)])
    return store.get(key).version


def sorts(items):
    return [item.key.sort for item in items]


@pytest.mark.parametrize("data", [b"", bytes(range(256))], ids=["empty", "every byte"])
def test_an_item_comes_back_as_it_was_put(store, data):
    key = Key("bot 'é' \0 🎲", '%_"; --')
    assert store.get(key) is None
    store.commit([Put(key, data, ABSENT)])
    item = store.get(key)
    assert item == Item(key, data, item.version)
    assert store.query(key.partition) == [item]


def test_a_commit_returns_the_version_of_each_put(store):
    put(store, C)
    versions = store.commit([Put(A, b"a", ABSENT), Put(B, b"b", ANYTHING), Delete(C)])
    assert versions == {A: store.get(A).version, B: store.get(B).version}
    for _ in range(10):
        versions = store.commit([Put(A, b"a", versions[A])])
        assert versions == {A: store.get(A).version}
    assert store.commit([]) == {}


def test_a_version_never_comes_back(store):
    versions = [put(store, A), put(store, A)]
    for _ in range(10):
        store.commit([Put(A, b"x", versions[-1])])
        versions.append(store.get(A).version)
    store.commit([Delete(A)])
    versions.append(put(store, A))
    assert len(set(versions)) == 13


@pytest.mark.parametrize("others", [[], [Put(C, b"other", ABSENT)]], ids=["alone", "in a transaction"])
@pytest.mark.parametrize("deleting", [False, True], ids=["put", "delete"])
@pytest.mark.parametrize(
    ("exists", "expect", "holds"),
    [
        (True, "current", True),
        (True, "stale", False),
        (True, ABSENT, False),
        (True, ANYTHING, True),
        (False, "current", False),
        (False, ABSENT, True),
        (False, ANYTHING, True),
    ],
)
def test_a_commit_lands_whole_if_its_conditions_hold_and_else_not_at_all(
    store, exists, expect, holds, deleting, others
):
    expect = {"stale": put(store, A), "current": put(store, A)}.get(expect, expect)
    if not exists:
        store.commit([Delete(A)])
    before = store.get(A)
    writes = [*others, Delete(A, expect) if deleting else Put(A, b"new", expect)]
    if holds:
        store.commit(writes)
        assert [item.data for item in store.query("p")] == ([] if deleting else [b"new"])
        assert store.count("q") == len(others)
    else:
        with pytest.raises(Conflict):
            store.commit(writes)
        assert (store.get(A), store.get(C)) == (before, None)


def test_a_commit_takes_from_none_to_a_hundred_writes(store):
    store.commit([])
    assert store.count("p") == 0
    store.commit([Put(Key("p", str(number)), b"", ABSENT) for number in range(100)])
    assert store.count("p") == 100


def test_an_item_past_keep_until_is_read_as_usual(store):
    store.commit([Put(A, b"x", ABSENT, keep_until=1000)])
    assert (store.get(A).data, store.count("p")) == (b"x", 1)


def test_queries_select_order_and_resume_by_utf8_bytes(store):
    names = ["A", "a", "a\0", "a#1", "a#10", "a#2", "a%", "aé", "a\uffff", "a🎲", "a\U0010ffff", "b"]
    store.commit([Put(Key("p", name), b"", ABSENT) for name in reversed(names)] + [Put(Key("pa", "a"), b"", ABSENT)])
    assert sorts(store.query("p")) == names
    assert sorts(store.query("p", "a")) == names[1:-1]
    assert sorts(store.query("p", "a%")) == ["a%"]
    assert sorts(store.query("p", "a#", descending=True)) == ["a#2", "a#10", "a#1"]
    assert sorts(store.query("p", "a", after="a", limit=2)) == ["a\0", "a#1"]
    assert sorts(store.query("p", "a#", after="a#10", descending=True)) == ["a#1"]
    assert sorts(store.query("p", "a#", after="a#11")) == ["a#2"]
    assert sorts(store.query("p", "a#", after="a#11", descending=True, limit=1)) == ["a#10"]
    assert store.query("p", "a#", after="a#2") == store.query("p", limit=0) == store.query("none") == []
    assert [store.count("p"), store.count("p", "a#"), store.count("p", "c"), store.count("none")] == [12, 3, 0, 0]


def test_a_query_is_not_cut_off_at_a_megabyte(store):
    for name in "abcdefg":
        store.commit([Put(Key("p", name), bytes(250_000), ABSENT)])
    assert sorts(store.query("p")) == list("abcdefg")
    assert sorts(store.query("p", limit=6, descending=True)) == list("gfedcb")
    assert store.count("p") == 7


def test_the_longest_keys_are_accepted(store):
    key = Key("é" * 1024, "é" * 512)
    put(store, key, b"long")
    assert store.get(key).data == b"long"


@pytest.mark.parametrize(
    ("writes", "message"),
    [
        ([Put(Key("", "a"), b"", ABSENT)], "partition key"),
        ([Delete(Key("p", ""))], "sort key"),
        ([Put(Key("é" * 1024 + "x", "a"), b"", ABSENT)], "partition key"),
        ([Put(Key("p", "é" * 512 + "x"), b"", ABSENT)], "sort key"),
        ([Put(B, bytes(400 * 1024), ABSENT)], "An item takes"),
        ([Put(Key("p", str(number)), bytes(400_000), ABSENT) for number in range(11)], "4194304 bytes"),
        ([Delete(Key("p", str(number))) for number in range(100)], "100 writes"),
        ([Delete(A)], "one write for each key"),
    ],
)
def test_a_commit_past_a_limit_is_refused(store, writes, message):
    with pytest.raises(ValueError, match=message):
        store.commit([Put(A, b"x", ABSENT), *writes])
    assert store.count("p") == 0


@pytest.mark.parametrize(
    ("read", "message"),
    [
        (lambda store: store.get(Key("p", "")), "sort key"),
        (lambda store: store.wait(Key("", "a"), b"v", 0, 1), "partition key"),
        (lambda store: store.count(""), "partition key"),
        (lambda store: store.query("p", "x" * 1025), "prefix"),
        (lambda store: store.query("p", "a", after="b"), "resume"),
        (lambda store: store.query("p", limit=-1), "negative"),
    ],
)
def test_a_read_past_a_limit_is_refused(store, read, message):
    with pytest.raises(ValueError, match=message):
        read(store)


@pytest.mark.parametrize("timeout_ms", [-5, 0, 20])
def test_a_wait_without_news_returns_the_same_item(store, timeout_ms):
    version = put(store, A)
    assert store.wait(A, version, timeout_ms, 5) == Item(A, b"x", version)


def test_a_wait_that_comes_late_returns_the_news(store):
    stale = put(store, A)
    put(store, A, b"new")
    assert store.wait(A, stale, LONG_MS, 1).data == b"new"
    assert store.wait(B, stale, LONG_MS, 1) is None


@pytest.mark.parametrize("writes", [[Put(A, b"new", ANYTHING)], [Delete(A)], [Delete(B), Put(A, b"new", ANYTHING)]])
def test_every_waiter_sees_a_commit(store, writes):
    version = put(store, A)
    with ThreadPoolExecutor(3) as pool:
        waits = [pool.submit(store.wait, A, version, LONG_MS, 5) for _ in range(3)]
        store.commit(writes)
        assert [wait.result(timeout=30) for wait in waits] == [store.get(A)] * 3


def test_one_of_many_racing_threads_creates_an_item(store):
    start = threading.Barrier(12)

    def create(number):
        start.wait()
        try:
            store.commit([Put(Key("q", str(number)), b"", ABSENT), Put(A, str(number).encode(), ABSENT)])
        except Conflict:
            return False
        return True

    with ThreadPoolExecutor(12) as pool:
        [winner] = [str(number) for number, won in enumerate(pool.map(create, range(12))) if won]
    assert (store.get(A).data.decode(), sorts(store.query("q"))) == (winner, [winner])


def test_racing_threads_lose_no_update(store):
    store.commit([Put(A, b"", ABSENT), Put(B, b"", ABSENT)])

    def append(number):
        keys = [A, B] if number % 2 else [A]
        while True:
            items = [store.get(key) for key in keys]
            try:
                return store.commit([Put(item.key, item.data + bytes([number]), item.version) for item in items])
            except Conflict:
                continue

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(append, range(24)))
    assert sorted(store.get(A).data) == list(range(24))
    assert list(store.get(B).data) == [number for number in store.get(A).data if number % 2]
