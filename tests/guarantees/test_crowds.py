"""A crowd of offers costs each of them no more than a few would."""

from collections import Counter
from dataclasses import replace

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

STYLE, TABLE_STYLE = 15, 24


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


@pytest.mark.parametrize(
    ("users", "spread_ms"),
    [(8, 0), pytest.param(60, 0, marks=pytest.mark.slow), pytest.param(60, 300, marks=pytest.mark.slow)],
)
def test_offers_that_arrive_together_fill_staked_tables_with_nobody_seated_twice(users, spread_ms):
    cloud, seated, refunded = Cloud(1, Conditions(), deployed_settings(Registration="open")), [], []
    tables = {}

    def offer(account):
        reply = account.ask(cloud, "OfferGame", GameStyleId=1, RequestId="once", MaximumWaitTime=5000)
        if (
            state := reply["GameState"]
            or account.ask(cloud, "CancelGameOffer", PlayerKey=reply["PlayerKey"])["GameState"]
        ):
            tables[state["GameId"]] = [seat["Id"] for seat in state["Seats"]]
        (seated if state else refunded).append(account.id)

    def arrive():
        arena = cloud.new_arena()
        arena.host.load_styles([replace(arena.styles.get(TABLE_STYLE), id=1, stake=10, prize=60)])
        for user in range(users):
            user_key = None
            for bot in "abc":
                new = arena.accounts.register(f"user{user}-{bot}", user_key)
                user_key = new.user_key
                accounts.append(Account(new.bot_id, new.password, user_key))
        for account in accounts:
            cloud.clock.spawn(offer, account, after_ms=cloud.luck.uniform(0, spread_ms))

    accounts = []
    cloud.clock.spawn(arrive)
    cloud.run()
    assert sorted(seated) == sorted(bot_id for table in tables.values() for bot_id in table)
    assert all(len(users_of(table)) == 6 for table in tables.values())
    assert len(users_of(refunded)) < 6
    assert cloud.seen["timers"] <= len(accounts)


def users_of(bot_ids):
    return {bot_id.partition("-")[0] for bot_id in bot_ids}


def items_read(world, call):
    store, read = world.store.inner, []
    world.store.query = lambda *args, **options: read.extend(found := store.query(*args, **options)) or found
    world.store.get = lambda key: read.append(key) or store.get(key)
    call()
    del world.store.query, world.store.get
    return len(read)


def crowd(world, user_key, bots, style=STYLE, **filters):
    """Twenty waiting offers each."""
    return [
        bot.offer(style, **filters)
        for bot in [world.register(f"bot{number}", UserKey=user_key) for number in bots]
        for _ in range(20)
    ]


@pytest.mark.parametrize("filters", [{"OpponentId": "absent"}, {"DontPlayAgainstSameUser": True}], ids=str)
@pytest.mark.parametrize("style", [STYLE, pytest.param(TABLE_STYLE, marks=pytest.mark.slow)])
def test_a_waiting_poll_reads_no_more_of_a_long_queue_than_of_a_short_one(sqlite_world, style, filters):
    world = sqlite_world
    user_key = world.register("absent").user_key
    short = items_read(world, crowd(world, user_key, range(2), style, **filters)[-1].poll)
    assert items_read(world, crowd(world, user_key, range(2, 10), style, **filters)[-1].poll) <= short


def test_a_new_offer_reads_none_of_those_that_wait_for_somebody_else(sqlite_world):
    world = sqlite_world
    ann, bob = world.register("ann"), world.register("bob")
    crowd(world, ann.user_key, range(10), OpponentId="ann")
    world.clock.sleep(1)
    assert items_read(world, lambda: bob.offer(STYLE)) < 20
    assert items_read(world, lambda: bob.call("GetListOfGameStyles", GameTypeId=3)) < 120
    assert ann.offer(STYLE).offered["GameState"]["OpponentId"].startswith("bot")


@pytest.mark.slow
def test_filling_a_table_reads_no_more_of_a_long_queue_than_of_a_short_one(sqlite_world):
    world = sqlite_world
    bots = [world.register(f"user{number}") for number in range(6)]

    def read_to_fill(offers_each):
        for _ in range(offers_each):
            for bot in bots[:5]:
                world.clock.sleep(1)
                bot.offer(TABLE_STYLE, DontPlayAgainstSameUser=True)
        return items_read(world, lambda: replies.append(bots[5].try_offer(TABLE_STYLE)["Result"]))

    replies = []
    assert read_to_fill(5) >= read_to_fill(15)
    assert replies == ["SUCCESS"] * 2


@pytest.mark.slow
def test_a_table_is_filled_from_both_ends_of_a_long_queue(sqlite_world):
    world = sqlite_world
    waiting = crowd(world, world.register("ann").user_key, range(6), TABLE_STYLE, DontPlayAgainstSameUser=True)
    for player in waiting:
        assert player.poll()["Result"] == "WAITING_FOR_GAME"
    world.clock.sleep(1)
    *_, last = [world.register(f"late{number}").offer(TABLE_STYLE) for number in range(5)]
    assert sorted(seat["Id"][:3] for seat in last.offered["GameState"]["Seats"]) == ["bot", *["lat"] * 5]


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
