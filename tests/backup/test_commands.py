"""`croupier admin backup` and `restore`."""

import json
import os
import shutil
import sqlite3
import tracemalloc
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest

from croupier.backup import into_folder, saving
from croupier.backup.archive import read_archive, write_archive
from croupier.backup.database import read_database, write_database
from croupier.backup.rows import Row
from croupier.server.data_folder import DATABASE, claim
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import encode
from gamecore.errors import CroupierError
from gamecore.referee.replaying import steps_of
from gamecore.store.base import Key, Unavailable
from tests.arena.tournaments.test_tournaments import join, tournament
from tests.backup.crowd import Crowd
from tests.support.admin import typed
from tests.support.guests import Table, pair
from tests.support.world import Player, TestedBot, event, play_out

slow = pytest.mark.slow  # moto takes seconds to import its CloudFormation.
KINDS = ["folder", pytest.param("stack", marks=slow)]
RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1"
WEEK_MS = 7 * 86_400_000


def facts(world):
    arena = world.arena
    bots = arena.accounts.all()
    games = [arena.games.get(listing.game_id).value for listing in arena.listings.live()]
    return {
        "bots": bots,
        "balances": [arena.lobby.balance(bot.id) for bot in bots],
        "ratings": [rating for bot in bots for rating in arena.ratings.of(bot).items()],
        "standings": arena.tournaments.standings("cup"),
        "offers": [offer.key for offer in arena.queues.stored()],
        "running": [(game.id, game.state, arena.games.moves(game)) for game in games],
        "ended": world.invoke("public.games", event(method="GET", query={"status": "ended"})),
    }


def bots_in(place):
    return [line.split()[0] for line in typed(f"bots {place.flags}").splitlines()[1:]]


@pytest.fixture
def saved(place):
    """saved.backup, of an arena whose only bot is ann."""
    place("folder", "original").open().register("ann")
    typed("backup saved.backup --data original")
    return Path("saved.backup")


@pytest.mark.parametrize("source", KINDS)
@pytest.mark.parametrize("destination", KINDS)
def test_a_busy_arena_is_restored_intact_and_its_games_play_on(place, clock, source, destination):
    old, new = place(source, "old"), place(destination, "new")
    crowd = Crowd(old.open())
    crowd.run(12)
    play_out(crowd.world.match(41, ("cy", "di")))
    players, guests, table = crowd.world.match(41), pair_of_guests(crowd), Table.started(crowd.world)
    players[0].move({"Column": 3})
    waiting = players[0].bot.offer(14)
    before = facts(crowd.world)
    assert all(before.values())
    typed(f"backup busy.backup {old.flags}")
    crowd.run(5)

    clock.sleep(3_600_000)
    assert f"Running games: {len(before['running'])}" in typed(f"restore busy.backup {new.flags}")
    world = new.open(seed=2)
    assert facts(world) == before
    if destination == "stack":
        assert new.games_with_timers() >= {game_id for game_id, _, _ in before["running"]}
    players = [Player(replace(player.bot, world=world), player.key, None) for player in (*players, waiting)]
    assert players.pop().call("CancelGameOffer")["Result"] == "SUCCESS"
    game = world.arena.games.get(players[1].state["GameId"]).value
    assert game.deadline(1) == clock.now() + game.terms.move_time_ms
    assert replace(guests[0], site=world).place(0) == "accepted"
    assert replace(table, site=world).play_out()[-1]["game_state"] != "playing"
    play_out(players)
    assert sum(player.bot.balance for player in players) == 40_000 - 20 + game.terms.prize
    assert world.register("newcomer").offer(40).key


@pytest.mark.parametrize("kind", KINDS)
def test_a_laptops_tournament_is_restored_with_the_time_that_it_had_left(place, clock, kind):
    world, new = place("folder", "old").open(), place(kind, "new")
    join(tournament(world)[0])
    left = world.arena.tournaments.get("cup").closes_at - world.arena.host.beat()
    typed("backup first --data old")
    clock.sleep(WEEK_MS)
    typed(f"restore first {new.flags}")
    world = new.open()
    assert world.arena.tournaments.get("cup").closes_at == clock.now() + left
    assert bool(world.store.get(keys.HEARTBEAT)) == (kind == "folder")


def pair_of_guests(crowd):
    for guest in crowd.guests:
        guest.ask("disconnect")
    return pair(crowd.world)


@pytest.mark.parametrize("kind", KINDS)
def test_items_keep_their_expiry_times_and_a_pause_is_kept(place, clock, kind):
    world = place("folder", "old").open()
    pair(world)[0].ask("disconnect")
    typed("pause --data old")
    typed("backup first --data old")
    new = place(kind, "new")
    clock.sleep(60_000)
    typed(f"restore first {new.flags}")
    typed(f"backup second {new.flags}")
    rows = list(read_archive(Path("second")))
    assert rows == list(read_archive(Path("first")))
    assert {row.keep_until for row in rows} == {None, clock.now() - 60_000 + WEEK_MS}


@pytest.mark.parametrize("kind", KINDS)
def test_an_arena_is_erased_only_with_replace(place, saved, kind):
    other = place(kind, "other")
    world = other.open()
    world.match(41, ("bob", "cy"))
    if kind == "folder":
        world.store.close()
    with pytest.raises(CroupierError, match="add --replace"):
        typed(f"restore {saved} {other.flags}")
    assert bots_in(other) == ["bob", "cy"]
    typed(f"restore {saved} --replace {other.flags}")
    typed(f"backup again {other.flags}")
    assert list(read_archive(Path("again"))) == list(read_archive(saved))


def test_a_folder_that_init_made_needs_no_replace(saved):
    typed("init")
    assert "Bots: 1" in typed(f"restore {saved}")
    assert Path("croupier-data", DATABASE).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("kind", KINDS)
def test_a_missing_or_empty_arena_makes_no_backup(place, kind):
    empty = place(kind, "empty")
    empty.open()
    before = sorted(Path().iterdir())
    for flags, cause in {"": "There is no arena in", empty.flags: "There is nothing in"}.items():
        with pytest.raises(CroupierError, match=cause):
            typed(f"backup first {flags}")
    assert sorted(Path().iterdir()) == before


def test_a_backup_is_private_and_overwrites_nothing(saved, monkeypatch):
    assert saved.stat().st_mode & 0o077 == 0
    for name, cause in {saved: "already there", "original": "already there", "absent/file": "Can't write"}.items():
        with pytest.raises(CroupierError, match=cause):
            typed(f"backup {name} --data original")
    monkeypatch.setattr(saving, "write_archive", lambda *given: Path("late").write_text("x") and write_archive(*given))
    with pytest.raises(CroupierError, match="already there"):
        typed("backup late --data original")
    assert Path("late").read_text() == "x"


def fail(*_):
    raise OSError(28, "No space left on device")


def test_a_disk_without_hard_links_takes_a_backup(saved, monkeypatch):
    monkeypatch.setattr(os, "link", fail)
    typed("backup stick --data original")
    assert list(read_archive(Path("stick"))) == list(read_archive(saved))


def test_a_full_disk_leaves_no_backup_and_the_old_arena(place, saved, monkeypatch):
    other = place("folder", "other")
    other.open().register("bob")
    before = sorted(Path().iterdir())
    monkeypatch.setattr(saving, "write_archive", lambda *given: fail(write_archive(*given)))
    monkeypatch.setattr(into_folder, "write_database", lambda *given: fail(write_database(*given)))
    for line in ("backup second", f"restore {saved} --replace"):
        with pytest.raises(CroupierError, match="No space left"):
            typed(f"{line} {other.flags}")
    assert (sorted(Path().iterdir()), bots_in(other)) == (before, ["bob"])


def test_a_damaged_or_wrong_file_is_refused_before_anything_changes(saved):
    whole, database = saved.read_bytes(), (RELEASED / DATABASE).read_bytes()
    with closing(sqlite3.connect("empty")) as nothing, closing(sqlite3.connect("of-nothing")) as copy:
        nothing.backup(copy)
    with ZipFile("photos", "w") as photos:
        photos.writestr("cat.jpg", "")
    write_archive(Path("twice"), [*read_archive(saved)] * 2, None)
    contents = [b"", b"Team\nAces\n", database[:-1], database[:-4096], database[:100]]
    contents += [Path(name).read_bytes() for name in ("of-nothing", "photos", "twice")]
    contents += [whole[:length] for length in range(1, len(whole), 37)]
    contents += [whole[:at] + bytes([whole[at] ^ 16]) + whole[at + 1 :] for at in range(70, 300, 23)]
    for content in contents:
        Path("bad").write_bytes(content)
        with pytest.raises(CroupierError, match="is not a backup"):
            typed("restore bad --data new --replace")
    with pytest.raises(CroupierError, match="Can't read absent"):
        typed("restore absent --data new")
    assert not Path("new").exists()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["game", "live", "queue"])
def test_an_item_that_cannot_be_read_is_met_before_a_stack_is_erased(place, kind):
    old, stack = place("folder", "old"), place("stack", "new")
    old.open().match(40)[0].bot.offer(40)
    stack.open().register("cy")
    rows = read_database(old.path / DATABASE)
    write_archive(
        Path("odd"), (row._replace(data=encode({})) if row.kind == kind else row for row in rows), open_zip=None
    )
    with pytest.raises(CroupierError, match="Nothing was changed"):
        typed(f"restore odd --replace {stack.flags}")
    assert bots_in(stack) == ["cy"]


def test_a_newer_backup_is_refused(clock):
    with ZipFile("newer-file", "w") as archive:
        archive.writestr("manifest.json", '{"croupier_backup": 3}')
    write_archive(Path("newer-items"), [Row(Key("a", "b"), b"\xff", None)], None)
    for name in ("newer-file", "newer-items"):
        with pytest.raises(CroupierError, match="newer Croupier"):
            typed(f"restore {name}")


def test_a_folder_that_is_in_use_is_refused(place, saved):
    other = place("folder", "other")
    other.open().register("bob")
    with claim(other.path), pytest.raises(CroupierError, match="server is using other"):
        typed(f"restore {saved} --replace {other.flags}")
    with pytest.raises(CroupierError, match="Another program has"):
        typed(f"restore {saved} --replace {other.flags}")
    assert bots_in(other) == ["bob"]


@pytest.fixture
def crashed(place):
    """A folder as `kill -9` leaves it, whose bots are only in its log."""
    place("folder", "running").open().match(41, ("bob", "cy"))
    shutil.copytree("running", "crashed")
    assert Path("crashed", f"{DATABASE}-wal").stat().st_size
    return place("folder", "crashed")


@pytest.mark.parametrize("is_damaged", [False, True])
def test_the_log_that_a_crash_left_does_not_reach_the_restored_arena(saved, crashed, is_damaged):
    if is_damaged:
        (crashed.path / DATABASE).write_bytes(b"rubbish" * 1000)
    typed(f"restore {saved} --replace {crashed.flags}")
    assert [row[:3] for row in read_database(crashed.path / DATABASE)] == [row[:3] for row in read_archive(saved)]


def test_a_crashed_folder_can_be_backed_up_or_restored_from(place, crashed):
    typed(f"restore crashed/{DATABASE} --data first")
    typed(f"backup file {crashed.flags}")
    typed("restore file --data second")
    assert bots_in(place("folder", "first")) == bots_in(place("folder", "second")) == ["bob", "cy"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_that_sqlite_made_of_the_first_releases_data_is_restored(place, kind):
    shutil.copy(RELEASED / DATABASE, "released")
    with closing(sqlite3.connect("released")) as db, closing(sqlite3.connect("copy.sqlite3")) as copy:
        db.backup(copy)  # What `.backup` calls.
    new, known = place(kind, "new"), json.loads((RELEASED / "known.json").read_text())
    typed(f"restore copy.sqlite3 {new.flags}")
    world = new.open()
    bots = {bot_id: TestedBot(world, bot_id, *secrets) for bot_id, secrets in known["bots"].items()}
    assert {bot.id: bot.balance for bot in bots.values()} == known["balances"]
    finals = play_out([Player(bots[bot_id], key, None) for bot_id, key, _ in known["games"][0]])
    game = world.arena.games.get(finals[0]["GameId"]).value
    assert game.ending.reason == "finished"
    assert world.arena.spectators.frames(game.id).total == len(list(steps_of(game, world.arena.games.moves(game))))
    assert game.id not in [listing.game_id for listing in world.arena.listings.live()]


@pytest.fixture
def before_each_write(monkeypatch):
    """Of the restore's own, to a table."""
    from gamecore.store.dynamodb import DynamoDbStore

    commit, actions = DynamoDbStore.commit, []

    def watched(store, writes):
        if actions:
            action = actions.pop()
            action(writes)
            actions.append(action)
        return commit(store, writes)

    monkeypatch.setattr(DynamoDbStore, "commit", watched)
    monkeypatch.setattr("croupier.backup.into_table.MAX_WRITES", 1)
    return actions.append


@slow
def test_no_reader_times_a_game_out_or_is_told_of_a_wrong_password_during_a_restore(place, clock, before_each_write):
    stack, [player, _] = place("stack", "arena"), place("folder", "old").open().match(41)
    game_id, world, results = player.state["GameId"], stack.open(), set()
    typed("backup file --data old")
    bot = replace(player.bot, world=world)

    def a_slow_write_with_readers(writes):
        if world.arena.capacity.paused and not world.arena.accounts.find("bob"):
            clock.sleep(60_000)
            world.arena.deadlines.check(game_id, 0)
            results.update(
                reply["Result"] for reply in (bot.call("GetMyGames"), world.call("RegisterBot", BotId="bob"))
            )

    before_each_write(a_slow_write_with_readers)
    typed(f"restore file {stack.flags}")
    assert results == {"TRY_AGAIN", "SUCCESS"}  # Ann's account arrives before Bob's.
    assert world.arena.accounts.get("bob") == player.bot.world.arena.accounts.get("bob")
    assert world.arena.deadlines.current(game_id).value.ending is None
    clock.sleep(600_000)
    assert world.arena.deadlines.current(game_id).value.ending.reason == "timeout"


@slow
@pytest.mark.parametrize("writes_that_land", [1, 4, 9])
def test_a_stack_whose_restore_was_cut_off_is_closed_until_one_finishes(
    place, saved, before_each_write, writes_that_land
):
    stack = place("stack", "arena")
    world, left = stack.open(), iter(range(writes_that_land))
    world.register("bob")

    def cut_off(writes):
        if next(left, None) is None:
            raise Unavailable("The network is down.")

    before_each_write(cut_off)
    with pytest.raises(CroupierError, match="network is down"):
        typed(f"restore {saved} --replace {stack.flags}")
    for line in ("status", "backup half", "resume", f"restore {saved}"):
        with pytest.raises(CroupierError, match="has not finished"):
            typed(f"{line} {stack.flags}")
    assert (world.call("RegisterBot", BotId="ann").status, world.arena.capacity.paused) == (503, True)
    assert "New games: allowed" in typed(f"restore {saved} --replace {stack.flags}")
    assert bots_in(stack) == ["ann"]


@slow
def test_a_stand_in_for_dynamodb_takes_and_gives_a_backup(saved):
    from tests.support.aws import moto_server

    with moto_server() as url:
        typed(f"restore {saved} --replace --dynamodb-endpoint {url}")
        typed(f"backup again --dynamodb-endpoint {url}")
    assert [row[:2] for row in read_archive(Path("again"))] == [row[:2] for row in read_archive(saved)]


@pytest.mark.slow
def test_neither_command_holds_the_arena_in_memory(saved):
    typed(f"restore {saved} --data warmed-up")
    Path("large").mkdir()
    rows = (Row(Key(f"game#{number}", "moves#0"), b"\1" + bytes(10_000), None) for number in range(2000))
    write_database(Path("large", DATABASE), rows)
    tracemalloc.start()
    try:
        typed("backup file --data large")
        typed("restore file --data new")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 4_000_000  # Of 20 MB.


@slow
def test_a_real_server_is_backed_up_in_play_killed_and_restored(start_server, tmp_path):
    server, file = start_server(), tmp_path / "file"
    login = {"BotId": "ann", "BotPassword": server.call("RegisterBot", BotId="ann")["BotPassword"]}
    login["PlayerKey"] = server.call("OfferGame", GameStyleId=42, OpponentId="housebot-practise", **login)["PlayerKey"]
    board = server.call("MakeMove", Move={"Column": 3}, **login)["GameState"]["Board"]
    typed(f"backup {file} --data {server.data}")
    assert server.call("Resign", **login)["GameState"]["GameStatus"] != "RUNNING"
    with pytest.raises(CroupierError, match="server is using"):
        typed(f"restore {file} --replace --data {server.data}")
    server.kill()
    typed(f"restore {file} --replace --data {server.data}")
    server.restart()
    assert server.call("PollForGameState", **login)["GameState"]["Board"] == board
    assert server.call("MakeMove", Move={"Column": 3}, **login)["Result"] == "SUCCESS"
