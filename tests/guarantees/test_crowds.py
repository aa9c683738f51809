"""A crowd of offers costs each of them no more than a few would."""

from collections import Counter

import pytest

from gamecore.arena.context import DAY_MS
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from tests.arena.lobby.test_lobby import counts
from tests.arena.tournaments.test_tournaments import join, tournament
from tests.simulation.bots import Account
from tests.simulation.cloud import Cloud, Conditions
from tests.support import hand_ins
from tests.support.deployed import deployed_settings
from tests.support.world import event

STYLE = 15


@pytest.mark.parametrize("spread_ms", [0, 300])
def test_two_hundred_offers_at_once_start_at_most_three_timers_a_game(spread_ms):
    cloud, games = Cloud(1, Conditions(), deployed_settings(Registration="open")), Counter()

    def offer(account):
        reply = account.ask(cloud, "OfferGame", GameStyleId=STYLE, MaximumWaitTime=5000)
        games[reply["GameState"]["GameId"]] += 1

    def arrive():
        accounts = cloud.new_arena().accounts
        for new in [accounts.register(f"bot{number}") for number in range(200)]:
            account = Account(new.bot_id, new.password, new.user_key)
            cloud.clock.spawn(offer, account, after_ms=cloud.luck.uniform(0, spread_ms))

    cloud.clock.spawn(arrive)
    cloud.run()
    assert list(games.values()) == [2] * 100
    assert cloud.seen["timers"] <= 3 * 100


def items_read(world, call):
    store, read = world.store.inner, []
    world.store.query = lambda *args, **options: read.extend(found := store.query(*args, **options)) or found
    world.store.get = lambda key: read.append(key) or store.get(key)
    call()
    del world.store.query, world.store.get
    return len(read)


def crowd(world, user_key, bots, **filters):
    """Twenty waiting offers each."""
    return [
        bot.offer(STYLE, **filters)
        for bot in [world.register(f"bot{number}", UserKey=user_key) for number in bots]
        for _ in range(20)
    ]


@pytest.mark.parametrize("filters", [{"OpponentId": "absent"}, {"DontPlayAgainstSameUser": True}], ids=str)
def test_a_waiting_poll_reads_no_more_of_a_long_queue_than_of_a_short_one(sqlite_world, filters):
    world = sqlite_world
    user_key = world.register("absent").user_key
    short = items_read(world, crowd(world, user_key, range(2), **filters)[-1].poll)
    assert items_read(world, crowd(world, user_key, range(2, 10), **filters)[-1].poll) <= short


def test_a_new_offer_reads_none_of_those_that_wait_for_somebody_else(sqlite_world):
    world = sqlite_world
    ann, bob = world.register("ann"), world.register("bob")
    crowd(world, ann.user_key, range(10), OpponentId="ann")
    world.clock.sleep(1)
    assert items_read(world, lambda: bob.offer(STYLE)) < 20
    assert items_read(world, lambda: bob.call("GetListOfGameStyles", GameTypeId=3)) < 120
    assert ann.offer(STYLE).offered["GameState"]["OpponentId"].startswith("bot")


def test_offers_deep_in_a_long_queue_meet_once_there_is_room(sqlite_world):
    world = sqlite_world
    ann, bob = world.register("ann"), world.register("bob")
    waiting = crowd(world, ann.user_key, range(3), DontPlayAgainstSameUser=True)
    for player in waiting:
        world.clock.sleep(1)
        assert player.poll()["Result"] == "WAITING_FOR_GAME"
    wanted = waiting[-1].bot
    world.arena.capacity.has_room = lambda for_guests: False
    late = bob.offer(STYLE, OpponentId=wanted.id)
    assert late.poll()["Result"] == "WAITING_FOR_GAME"
    del world.arena.capacity.has_room
    assert late.state["OpponentId"] == wanted.id


@pytest.mark.parametrize("filters", [{"OpponentId": "ann"}, {"DontPlayAgainstSameUser": True}], ids=str)
@pytest.mark.slow
def test_a_crowd_of_waiting_offers_is_counted_without_the_expired(sqlite_world, filters):
    world = sqlite_world
    ann, *_ = tournament(world, style=STYLE)
    staying = crowd(world, ann.user_key, range(8), **filters)[:110]
    ann.offer(14)
    for waiting in 160, 160, 110:
        assert counts(ann, STYLE) == (0, waiting)
        world.clock.sleep(100_000)
        for player in staying:
            player.poll()
    join(ann)
    assert [counts(ann, style) for style in (14, STYLE, STYLE)] == [(0, 0), (0, 111), (0, 111)]
    assert items_read(world, lambda: counts(ann, STYLE)) < 120


def test_the_calls_for_hand_ins_read_no_more_after_many_games_than_after_a_few(sqlite_world):
    """They are the ones that the benchmark's tour leaves out."""
    world, arena = sqlite_world, sqlite_world.arena
    ann, _ = hand_ins.teams(world, "Ann", "Bob")
    arena.director.create("night", arena.styles.get(40), NO_CLOSE, hand_ins=HandIns(every_ms=DAY_MS))

    def read_after(rounds):
        for _ in range(rounds):
            hand_ins.hand_in(ann)
            hand_ins.run_all(world)
            world.clock.sleep(DAY_MS)
        game_id = arena.listings.ended(ann.id, 1)[0][0].game_id
        lookup = event(method="GET", path_parameters={"id": "night"}, query={"limit": "2"})

        def calls():
            assert hand_ins.hand_in(ann)["Status"] == "CHECKING"
            assert ann.call("GetGameLog", GameId=game_id)["Output"] == ann.id
            assert len(world.invoke("public.ladder", lookup)["Rounds"]) == 2

        return items_read(world, calls)

    assert read_after(3) == read_after(10)
