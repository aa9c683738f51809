"""Clocks, the timer's check, and settling."""

import pytest

from gamecore.arena.play.deadlines import TIMER_PATIENCE_MS
from gamecore.store.base import Unavailable
from tests.support.world import event


def test_a_move_counts_until_250_ms_after_the_deadline(world):
    dealer, big_blind = world.match(11)
    world.clock.sleep(4250)
    assert dealer.move({"BetSize": 10})["Result"] == "SUCCESS"
    world.clock.sleep(4251)
    late = big_blind.move({"BetSize": 0})
    assert (late["Result"], late["GameState"]["GameStatus"]) == ("GAME_HAS_ENDED", "LOST_BY_TIMEOUT")
    assert big_blind.poll()["Result"] == "SUCCESS"
    final = dealer.state
    assert (final["GameStatus"], final["IsMover"], final["TimeLeftMs"]) == ("WON_BY_TIMEOUT", False, 0)
    assert (final["ResponseDeadline"], final["PlayerRoundBetTotal"]) == ("2027-01-15T08:00:08.250Z", 20)
    assert (dealer.bot.balance, big_blind.bot.balance) == (20_010, 19_990)


def test_a_move_is_timed_by_its_arrival(world):
    dealer, big_blind = world.match(9)
    dealer.move({"BetSize": 10})
    big_blind.move({"BetSize": 0})
    world.clock.sleep(3000)
    # The dealer's poll writes first, so the move is decided again after its deadline.
    world.store.before_next_commit(lambda: (dealer.poll(), world.clock.sleep(1000)))
    reply = big_blind.move({"BetSize": 0})
    assert (reply["Result"], dealer.state["TimeLeftMs"]) == ("SUCCESS", 3000)


@pytest.mark.parametrize(
    ("stamp_of", "result"),
    [
        (lambda sent: sent, "SUCCESS"),
        (lambda sent: sent + 1, "GAME_HAS_ENDED"),
        (lambda sent: sent // 1000, "GAME_HAS_ENDED"),
    ],
    ids=["in time", "late", "in seconds"],
)
def test_a_move_is_timed_by_the_gateways_stamp_however_slowly_its_function_starts(world, stamp_of, result):
    dealer, _ = world.match(9)
    world.clock.sleep(3250)
    login = {"BotId": dealer.bot.id, "BotPassword": dealer.bot.password}
    sent = event({**login, "PlayerKey": dealer.key, "Move": {"BetSize": 10}})
    sent["requestContext"]["timeEpoch"] = stamp_of(world.clock.now())
    world.clock.sleep(2000)
    assert world.invoke("bot_api.make_move", sent)["Result"] == result


def test_a_held_poll_wakes_at_the_opponents_deadline(world):
    _, big_blind = world.match(9)
    started = world.clock.now()
    assert big_blind.poll(5000)["GameState"]["GameStatus"] == "WON_BY_TIMEOUT"
    assert world.clock.now() - started == 3251


def test_blackjack_seats_have_their_own_clocks(world):
    quick, slow = world.match(30)
    world.clock.sleep(6000)
    quick.move({"BetSize": 1})
    assert (quick.state["TimeLeftMs"], slow.state["TimeLeftMs"]) == (10_000, 4000)
    world.clock.sleep(60_000)
    assert (quick.state["GameStatus"], slow.state["GameStatus"]) == ("WON_BY_TIMEOUT", "LOST_BY_TIMEOUT")


def test_two_clocks_that_run_out_together_are_a_draw(world):
    players = world.match(31)
    world.clock.sleep(11_000)
    assert [(player.state["GameStatus"], player.bot.balance) for player in players] == [("DRAWN", 20_000)] * 2


def test_the_timer_follows_the_deadline_and_settles_a_game_that_nobody_watches(world):
    dealer, big_blind = world.match(11)
    started = world.clock.now()
    [(game_id, wake_at)] = world.timers.started
    assert wake_at == started + 4000
    assert world.arena.deadlines.check(game_id, started) == started + 4251
    world.clock.sleep(4251)
    assert [world.arena.deadlines.check(game_id, started) for _ in range(2)] == [None, None]
    assert (dealer.bot.balance, big_blind.bot.balance) == (19_990, 20_010)


def test_the_timer_sleeps_at_least_its_minimum(world):
    world.configure(timer_min_sleep_seconds=60)
    world.match(9)
    assert world.arena.deadlines.check(world.timers.started[0][0], 0) == world.clock.now() + 60_000


def test_a_timer_whose_game_never_appears_gives_up(world):
    started = world.clock.now()
    assert world.arena.deadlines.check(2, started) > started
    world.clock.sleep(TIMER_PATIENCE_MS)
    assert world.arena.deadlines.check(2, started) is None


def test_no_game_starts_without_its_timer(world, monkeypatch):
    def fail(game_id, wake_at):
        raise Unavailable("down")

    ann, bob = world.register("ann").offer(12), world.register("bob")
    monkeypatch.setattr(world.timers, "start", fail)
    reply = bob.try_offer(12)
    assert (reply.status, reply["Result"], reply.headers["Retry-After"]) == (503, "TRY_AGAIN", "1")
    assert (ann.poll()["Result"], bob.balance) == ("WAITING_FOR_GAME", 20_000)


def test_a_failed_settlement_spares_the_last_move_and_the_next_reader_repeats_it(world):
    def fail():
        raise Unavailable("down")

    cyan, magenta = world.match(41)
    for _ in range(3):
        cyan.move({"Column": 0})
        magenta.move({"Column": 1})
    world.store.before_next_commit(lambda: None)
    world.store.before_next_commit(fail)
    assert cyan.move({"Column": 0})["GameState"]["GameStatus"] == "WON"
    assert cyan.bot.balance == 19_990
    assert magenta.state["GameStatus"] == "LOST"
    assert cyan.bot.balance == 20_010


def test_downtime_counts_against_no_clock_and_no_offer(world):
    dealer, _ = world.match(9)
    waiting = dealer.bot.offer(12)
    world.clock.sleep(3_600_000)
    world.arena.host.resume_after_downtime()
    world.arena.host.start_timers()
    assert (dealer.state["TimeLeftMs"], waiting.poll()["Result"]) == (3000, "WAITING_FOR_GAME")
    assert len(world.timers.started) == 2
