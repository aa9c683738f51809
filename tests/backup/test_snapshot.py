"""A backup of a table is one of the moments that the table went through, whatever lands between its reads."""

from collections import Counter
from contextlib import closing
from itertools import cycle
from random import Random

import pytest

from croupier.backup.mirror import Mirror
from croupier.backup.rows import Row
from croupier.backup.snapshot import PATIENCE_MS, snapshot
from croupier.backup.table import Table
from gamecore.arena.play.game_store import MovesHash
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode
from gamecore.arena.storage.database import create
from gamecore.errors import CroupierError
from gamecore.referee.game import Game
from gamecore.store.base import Put
from tests.arena.tournaments.test_tournaments import join, tournament
from tests.backup.crowd import Crowd, HandInCrowd
from tests.support.world import play_out

DRAW = [int(column) for column in "44264652452214602336400211510020034205533366654516115331"]


class LiveTable:
    """What a world has committed, read a few items at a time in no order of partitions, with play in between."""

    def __init__(self, world, between_pages, between_queries=lambda: None, seed=0):
        self._commits, self._applied, self._rows = world.store.commits, 0, {}
        self._between_pages, self._between_queries, self._seed = between_pages, between_queries, seed
        self._ranks = {}

    def _now(self):
        for number, commit in enumerate(self._commits[self._applied :], self._applied):
            for write in commit:
                self._rows.pop(write.key, None)
                if isinstance(write, Put):
                    self._rows[write.key] = Row(write.key, write.data, write.keep_until, b"%d" % number)
        self._applied = len(self._commits)
        return self._rows

    def _place(self, key):
        if key.partition not in self._ranks:
            self._ranks[key.partition] = Random(f"{self._seed}{key.partition}").random()
        return self._ranks[key.partition], key

    def scan(self, page_size=20):
        last = (-1,)
        while page := sorted(place for place in map(self._place, self._now()) if place > last)[:page_size]:
            yield from [self._rows[key] for _, key in page]
            last = page[-1]
            self._between_pages()

    def read(self, spans):
        for partition, prefix, after in spans:
            self._between_queries()
            yield sorted(
                row
                for (its_partition, sort), row in self._now().items()
                if its_partition == partition and sort.startswith(prefix) and sort > after
            )


def must_agree(key, data):
    """An item without its own progress: moves, renewals, what was seen, and an offer that came to nothing."""
    value, kind = decode(object, data), key.partition.partition("#")[0]
    if kind == "game":
        result = (value["state"], value["ending"]) if value.get("settled") else "unsettled"
        return {"game": result, "table": value}.get(key.sort)
    if kind == "hand-ins" and key.sort.startswith("upload") and not value.get("number"):
        return None
    if kind == "ticket" and not (value.get("offer") or value.get("place")):
        return None
    return {"queue": "waiting", "due-checks": "due", "cards": kind == "cards" and value.get("fixtures")}.get(
        kind, value
    )


def is_a_moment_of(world, rows):
    copy, state = {row.key: part for row in rows if (part := must_agree(row.key, row.data))}, {}
    for commit in world.store.commits:
        for write in commit:
            state.pop(write.key, None)
            if isinstance(write, Put) and (part := must_agree(write.key, write.data)):
                state[write.key] = part
        if state == copy:
            return True
    return False


@pytest.fixture
def copy_of(tmp_path):
    with closing(Mirror(tmp_path / "mirror")) as mirror:
        yield lambda table, clock: list(snapshot(table, mirror, clock))


@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 16))])
@pytest.mark.parametrize("kind", [Crowd, HandInCrowd])
def test_play_between_any_two_reads_leaves_one_moment(sqlite_world, copy_of, kind, seed):
    crowd, luck = kind(sqlite_world, seed), Random(seed)
    crowd.run(40)
    steps_left = iter(range(luck.randrange(30)))

    def now_and_then():
        if luck.random() < 0.05 and next(steps_left, None) is not None:
            crowd.run(1)

    table = LiveTable(sqlite_world, lambda: crowd.run(2), now_and_then, seed)
    assert not is_a_moment_of(sqlite_world, list(table.scan()))
    assert is_a_moment_of(sqlite_world, copy_of(table, sqlite_world.clock))


@pytest.mark.slow
def test_the_same_on_dynamodb(dynamodb_world, copy_of):
    crowd, store, calls = Crowd(dynamodb_world), dynamodb_world.store.inner, Counter()
    crowd.run(15)

    def play_before_a_short_page(params, **_):
        params["Limit"] = 25
        calls["Scan"] += 1
        crowd.run(2)

    store.client.meta.events.register("provide-client-params.dynamodb.Scan", play_before_a_short_page)
    try:
        rows = copy_of(Table(store, dynamodb_world.clock), dynamodb_world.clock)
    finally:
        store.client.meta.events.unregister("provide-client-params.dynamodb.Scan", play_before_a_short_page)
    assert calls["Scan"] > 9
    assert is_a_moment_of(dynamodb_world, rows)


def test_moves_do_not_hold_it_up_and_a_running_game_keeps_nothing_from_its_future(sqlite_world, copy_of):
    players = sqlite_world.match(40)
    game_id, columns = players[0].state["GameId"], enumerate(DRAW)

    def move(times=1):
        for _, (number, column) in zip(range(times), columns, strict=False):
            assert players[number % 2].move({"Column": column})["Result"] == "SUCCESS"

    class Overtaken(LiveTable):
        def scan(self):
            for row in super().scan(page_size=1):
                yield row
                if row.key == keys.game(game_id):
                    move(17)

    turns = cycle([0, 1])  # A move at every query would end the game.
    rows = copy_of(Overtaken(sqlite_world, lambda: None, lambda: move(next(turns))), sqlite_world.clock)
    [game] = [decode(Game, row.data) for row in rows if row.key == keys.game(game_id)]
    assert 16 <= game.archived_moves < sqlite_world.arena.games.get(game_id).value.archived_moves
    chunks = [row.key for row in rows if row.key.sort.startswith("moves#")]
    assert chunks == [keys.moves(game_id, first) for first in range(0, game.archived_moves, 16)]


def test_a_running_game_is_saved_without_the_hash_of_how_it_later_ended(sqlite_world, copy_of):
    players = sqlite_world.match(40)
    game_id = players[0].state["GameId"]
    sqlite_world.store.commit([create(keys.moves_hash(game_id), MovesHash("later"))])
    rows = copy_of(LiveTable(sqlite_world, lambda: None), sqlite_world.clock)
    assert [row.key for row in rows if row.kind == "game"] == [keys.game(game_id)]


def test_a_timeout_that_is_applied_long_after_its_deadline_is_not_missed(sqlite_world, copy_of):
    forgotten = sqlite_world.match(41)
    sqlite_world.clock.sleep(3_600_000)
    play_out(sqlite_world.match(41, ("cy", "di")))
    queries = iter(range(1000))
    table = LiveTable(sqlite_world, lambda: None, lambda: next(queries) == 9 and forgotten[0].poll())
    rows = copy_of(table, sqlite_world.clock)
    assert Counter(row.key.partition for row in rows)["ended"] == 2
    assert is_a_moment_of(sqlite_world, rows)


@pytest.mark.parametrize("ruling", ["void", "disqualify"])
def test_a_ruling_is_saved_with_the_ratings_that_it_changed(sqlite_world, copy_of, ruling):
    ann, bob, _ = tournament(sqlite_world)
    game_id, _ = (play_out([join(ann), join(bob)])[0]["GameId"] for _ in range(2))
    director, queries = sqlite_world.arena.director, iter(range(1000))

    def rule():
        if next(queries) == 9:
            director.void("cup", game_id) if ruling == "void" else director.set_disqualified("cup", "ann", True)

    rows = copy_of(LiveTable(sqlite_world, lambda: None, rule), sqlite_world.clock)
    assert {row.key for row in rows if row.kind == "leaderboard"} == {
        item.key for item in sqlite_world.store.query(*keys.leaderboard("four_in_a_row"))
    }
    assert is_a_moment_of(sqlite_world, rows)


def test_it_gives_up_rather_than_save_a_torn_arena(sqlite_world, copy_of):
    bot = sqlite_world.register("ann")

    def another_game():
        sqlite_world.clock.sleep(PATIENCE_MS // 100)
        bot.offer(40, OpponentId="housebot-practise")

    class Restless(LiveTable):
        def read(self, spans):
            another_game()
            return super().read(spans)

    with pytest.raises(CroupierError, match="no backup was made"):
        copy_of(Restless(sqlite_world, lambda: None), sqlite_world.clock)
