"""Faults that other game servers have shipped, each staged exactly."""

from dataclasses import asdict
from itertools import count, groupby, islice, product
from random import Random

import pytest
from greenlet import getcurrent, greenlet

from functions.timer.check_deadline import handler as check_deadline
from gamecore.catalog import GAMES
from gamecore.clock import timestamp
from gamecore.kit.conformance import SPECTATOR, Trial
from gamecore.kit.conformance.secrecy import twin_seed
from gamecore.kit.style import Style
from tests.simulation.memory_store import MemoryStore
from tests.support.clock import FakeClock
from tests.support.guests import Table
from tests.support.world import World, event

HOLDEM, BLACKJACK, FOUR_IN_A_ROW, LIARS_DICE = 21, 31, 41, 51  # Each stakes 10, and has 10 s for a move.
LAST_INSTANT_MS = 10_250
MORE_TABLES = [*product(["holdem"], range(3, 6)), *product(["liars_dice"], range(3, 7))]


def spectate(world, game_id):
    record = world.invoke("public.game", event(method="GET", path_parameters={"id": str(game_id)}))
    assert record.status == 200, record
    return record


def run_timer(world, game_id):
    return check_deadline({"GameId": game_id, "StartedAt": timestamp(world.clock.now())}, None, world.arena)


def moves_of(world, player):
    """Ends the game, as only then are its moves public."""
    record = spectate(world, player.call("Resign")["GameState"]["GameId"])
    return [(move["Seat"], move["Move"]) for move in record["Moves"]]


def settlements(world):
    return sum(any(write.key.partition == "ended" for write in writes) for writes in world.store.commits)


def deal_from(world, monkeypatch, seed):
    """Every game that starts from now on has this seed."""
    randbytes = world.entropy.randbytes
    monkeypatch.setattr(world.entropy, "randbytes", lambda size: bytes.fromhex(seed) if size == 32 else randbytes(size))


def test_a_hit_whose_reply_was_lost_is_played_once(world, monkeypatch):
    monkeypatch.setattr("gamecore.games.blackjack.state.shuffled_shoe", lambda seed, packs: ("2C",) * 208)
    player, _ = world.match(BLACKJACK)
    number = player.move({"BetSize": 5})["GameState"]["MoveNumber"]
    lost = player.move({"Action": "HIT"}, MoveNumber=number)
    assert lost["GameState"]["IsMover"]
    assert player.move({"Action": "HIT"}, MoveNumber=number) == lost
    assert player.state["PlayerCards"] == ["2C"] * 3
    assert len(moves_of(world, player)) == 2


def test_a_resent_check_that_closed_one_street_does_not_open_the_next(world):
    dealer, big_blind = world.match(HOLDEM)
    dealer.move({"BetSize": 10})
    lost = big_blind.move({"BetSize": 0}, MoveNumber=1)
    assert (lost["GameState"]["Round"], lost["GameState"]["IsMover"]) == (1, True)
    assert big_blind.move({"BetSize": 0}, MoveNumber=1) == lost
    assert [seat for seat, _ in moves_of(world, dealer)] == [0, 1]


@pytest.mark.parametrize("first", ["move", "deadline"])
def test_a_move_that_races_its_deadline_has_one_winner_and_one_settlement(world, first):
    cyan, magenta = world.match(FOUR_IN_A_ROW)
    for _ in range(3):
        cyan.move({"Column": 0})
        game_id = magenta.move({"Column": 1})["GameState"]["GameId"]

    # Both have read the game and decided before either writes.
    racers = {
        "move": greenlet(lambda: cyan.move({"Column": 0})),
        "deadline": greenlet(lambda: run_timer(world, game_id)),
    }
    for racer, after_ms in zip(racers.values(), (LAST_INSTANT_MS, 1), strict=True):
        world.clock.sleep(after_ms)
        world.configure()  # Each in a process of its own, and here with no allowance to keep them apart.
        world.store.before_next_commit(getcurrent().switch)
        racer.switch()
        assert not racer.dead
    replies = {name: racers[name].switch() for name in sorted(racers, key=lambda name: name != first)}

    expected = {
        "move": ("SUCCESS", "WON", 7, [20_010, 19_990]),
        "deadline": ("GAME_HAS_ENDED", "LOST_BY_TIMEOUT", 6, [19_990, 20_010]),
    }
    moved, balances = replies["move"], [cyan.bot.balance, magenta.bot.balance]
    moves = spectate(world, game_id)["Moves"]
    assert (moved["Result"], moved["GameState"]["GameStatus"], len(moves), balances) == expected[first]
    assert (replies["deadline"], settlements(world)) == ({"Done": True}, 1)


def test_an_old_timer_does_nothing(world):
    cyan, magenta = world.match(FOUR_IN_A_ROW)
    world.clock.sleep(9000)
    game_id = cyan.move({"Column": 0})["GameState"]["GameId"]
    world.clock.sleep(2000)  # Past cyan's deadline, which the timer was set for.
    world.store.commits.clear()
    assert not run_timer(world, game_id)["Done"]
    assert not world.store.commits

    magenta.call("Resign")
    world.clock.sleep(60_000)
    world.store.commits.clear()
    assert run_timer(world, game_id)["Done"]
    assert not world.store.commits


def test_after_a_lost_poll_the_next_still_shows_that_it_is_your_move(world):
    cyan, magenta = world.match(FOUR_IN_A_ROW)
    world.clock.later(500, lambda: cyan.move({"Column": 3}))
    lost = magenta.poll(wait=5000)
    assert lost["GameState"]["IsMover"]
    assert magenta.poll(wait=5000) == lost  # TimeLeftMs is the same too, so this poll was not held.


def test_blackjack_moves_at_the_same_instant_both_land(world):
    first, second = world.match(BLACKJACK)
    replies = []
    world.store.before_next_commit(lambda: replies.append(second.move({"BetSize": 7})))
    replies.append(first.move({"BetSize": 5}))
    assert [reply["Result"] for reply in replies] == ["SUCCESS", "SUCCESS"]
    assert [(seat, move["BetSize"]) for seat, move in moves_of(world, first)] == [(1, 7), (0, 5)]


@pytest.mark.parametrize(
    ("style", "balances"),
    [
        (HOLDEM, [19_990, 20_010]),
        (BLACKJACK, [20_000, 20_000]),
        (FOUR_IN_A_ROW, [19_990, 20_010]),
        (LIARS_DICE, [19_990, 20_010]),
    ],
)
def test_a_game_whose_bots_both_vanish_ends_and_is_settled(world, style, balances):
    players = world.match(style)
    [(game_id, wake_at)] = world.timers.started
    world.clock.sleep(wake_at - world.clock.now())
    assert run_timer(world, game_id)["WakeAt"] == timestamp(wake_at + 1000).replace(".000", "")
    world.clock.sleep(1000)
    assert run_timer(world, game_id)["Done"]
    assert settlements(world) == 1
    assert [player.bot.balance for player in players] == balances


def test_a_cancel_that_loses_to_a_match_is_a_game_and_no_refund(world):
    ann, bob = world.register("ann"), world.register("bob")
    waiting = ann.offer(HOLDEM)
    world.store.before_next_commit(lambda: bob.offer(HOLDEM))
    reply = waiting.call("CancelGameOffer")
    assert (reply["Result"], reply["GameState"]["OpponentId"]) == ("GAME_ALREADY_STARTED", "bob")
    assert (ann.balance, bob.balance) == (19_990, 19_990)


def test_a_cancel_that_beats_a_match_is_a_refund_and_no_game(world):
    ann, bob = world.register("ann"), world.register("bob")
    waiting, cancels = ann.offer(HOLDEM), []
    world.store.before_next_commit(lambda: cancels.append(waiting.call("CancelGameOffer")["Result"]))
    assert bob.try_offer(HOLDEM)["Result"] == "WAITING_FOR_GAME"
    assert (cancels, waiting.poll()["Result"]) == (["SUCCESS"], "INVALID_PLAYER_KEY")
    assert (ann.balance, bob.balance, world.arena.listings.live()) == (20_000, 19_990, [])


def running_games(trial, seat_counts):
    """Random games, each cut off at a seat's turn."""
    for number in count():
        game = trial.play(number)
        cuts = [at for at, state in enumerate(game.states[:40]) if state.movers and at >= 4]
        if game.seats in seat_counts and cuts and not any(action.leaving for action in game.actions):
            yield game.up_to(Random(number).choice(cuts))


def seen_by_bot(world, start, steps, viewer):
    seats = len(getattr(start.view(0), "seats", range(2)))
    world.arena.host.load_styles([Style(1, start.game, "Twins", 0, 0, 10_000, asdict(start.rules), seats)])
    players = world.match(1, names=["ann", "bob", "cat", "dan", "eve", "fay"][:seats])
    game_id = world.timers.started[0][0]
    for step in steps:
        reply = players[step.seat].move(GAMES[start.game].wire.move.from_move(step.move).model_dump())
        assert reply["Result"] == "SUCCESS"
        if viewer is SPECTATOR:
            yield spectate(world, game_id)
        else:
            yield from [reply] if step.seat == viewer else []
            yield players[viewer].poll()
    if viewer is SPECTATOR:
        yield spectate(world, game_id)
        yield world.invoke("public.frames", event(method="GET", path_parameters={"id": str(game_id)}))
        yield world.invoke("public.games", event(method="GET", query={"status": "live"}))
    else:
        yield players[viewer].poll(wait=1000)
        yield players[viewer].move({}, MoveNumber=999)
        yield players[viewer].call("CancelGameOffer")
        yield players[viewer].call("GetMyGames")


def seen_by_guest(world, start, steps, viewer):
    names = "ABCDEF"[: len(start.round.dice_counts)]
    table = Table.started(world, names, **asdict(start.rules))
    for step in steps:
        name, (bid_count, bid_die, challenge) = names[step.seat], step.move
        number = table.status(name)["round_number"]
        reply = table.challenge(name, number) if challenge else table.bid(name, bid_count, bid_die, number)
        assert reply.status == 200
        yield from [reply] if step.seat == viewer else []
        yield spectate(world, table.id) if viewer is SPECTATOR else table.status(names[viewer])
    if viewer is not SPECTATOR:
        yield table.call("roll_dice", names[viewer])


def without_seed_hash(reply):
    return {
        name: without_seed_hash(value) if isinstance(value, dict) else value
        for name, value in reply.items()
        if name != "SeedHash"
    }


@pytest.mark.parametrize("viewer", [0, pytest.param(1, marks=pytest.mark.slow), SPECTATOR])
@pytest.mark.parametrize(
    ("name", "seen_by", "seat_counts"),
    [
        ("holdem", seen_by_bot, [2]),
        ("blackjack", seen_by_bot, [2]),
        ("liars_dice", seen_by_bot, [2]),
        ("holdem", seen_by_bot, [6]),
        *(pytest.param(name, seen_by_bot, [seats], marks=pytest.mark.slow) for name, seats in MORE_TABLES),
        ("liars_dice", seen_by_guest, range(3, 7)),
    ],
)
def test_games_that_differ_only_in_what_is_hidden_give_the_same_replies(name, seen_by, seat_counts, viewer):
    def transcript(start, steps, seed, monkeypatch):
        world = World(MemoryStore(), FakeClock())
        deal_from(world, monkeypatch, seed)
        answers = list(seen_by(world, start, [step for step in steps if step.move], viewer))
        assert all(answer.status < 500 for answer in answers)
        replies = map(without_seed_hash, answers)
        # A blackjack twin leaves out the other seat's hidden moves, and with them the polls that had no news.
        return [reply for reply, _ in groupby(replies)], world.arena.games.get(world.timers.started[0][0]).value.state

    trial = Trial(GAMES[name])
    for game in islice(running_games(trial, seat_counts), 2):
        start, seed = game.states[0], twin_seed(game, viewer)
        with pytest.MonkeyPatch.context() as monkeypatch:
            replies, state = transcript(start, game.actions, start.seed, monkeypatch)
            with trial.checks.twin(game, viewer, seed, Random(1)) as twin:
                twin_replies, twin_state = transcript(start, twin.actions, seed, monkeypatch)
            assert (state, twin_state.seed) == (game.last, seed)
            assert twin_replies == replies


def test_thirty_bots_at_one_address_each_have_their_own_limits(sqlite_world, monkeypatch):
    world, invoke = sqlite_world, sqlite_world.invoke
    from_one_address = {"requestContext": {"http": {"method": "POST", "sourceIp": "192.0.2.1"}}}
    monkeypatch.setattr(world, "invoke", lambda function, sent: invoke(function, sent | from_one_address))
    greedy, *others = bots = [world.register(f"bot{number}") for number in range(30)]
    results = [greedy.try_offer(20, DontPlayAgainstSameBot=True)["Result"] for _ in range(21)]
    assert results == ["WAITING_FOR_GAME"] * 20 + ["TOO_MANY_REQUESTS"]
    results = [bot.try_offer(40, OpponentId=bot.id)["Result"] for bot in others]
    assert results == ["WAITING_FOR_GAME"] * 29
    players = [bot.offer(50, OpponentId="housebot-practise") for bot in bots]
    assert [player.poll()["Result"] for player in players] == ["SUCCESS"] * 30
