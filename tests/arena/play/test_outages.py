"""A seat pays only for its own time, with the stack's allowance and with its functions in separate processes."""

import pytest

from gamecore import aws
from gamecore.arena.arena import Arena
from gamecore.outages.memory import MemoryOutages
from gamecore.outages.parameter_store import ParameterOutages
from gamecore.referee.house import house_move
from gamecore.store.base import Outage, Unavailable
from tests.support.deployed import deployed_settings
from tests.support.world import event

CALL = {"BetSize": 10}


@pytest.fixture
def stack(dynamodb_world):
    """Each call meets a function that has just started."""
    world, ssm, invoke = dynamodb_world, aws.client("ssm"), dynamodb_world.invoke
    world.overrides = {"Registration": "open", "MinStartGraceMs": "0"}  # These tests time first moves.

    def invoke_anew(function, sent):
        outages = ParameterOutages(lambda: ssm, world.store.table_name, world.clock)
        settings = deployed_settings(**world.overrides)
        world.arena = Arena(world.store, world.timers, world.clock, settings, entropy=world.entropy, outages=outages)
        return invoke(function, sent)

    world.invoke = invoke_anew
    return world


def sent_now(world, player):
    """A move that has reached the gateway, and whose function has yet to run."""
    login = {"BotId": player.bot.id, "BotPassword": player.bot.password}
    sent = event({**login, "PlayerKey": player.key, "Move": CALL, "MoveNumber": 1})
    sent["requestContext"]["timeEpoch"] = world.clock.now()
    return lambda: world.invoke("bot_api.make_move", sent)


def fail_with(failure):
    def fail():
        raise failure("down")

    return fail


def test_a_timely_move_in_a_cold_function_beats_the_opponents_poll(stack):
    mover, other = stack.match(9)
    stack.clock.sleep(3250)
    move = sent_now(stack, mover)
    assert other.poll(4000)["GameState"]["GameStatus"] == "RUNNING"
    assert (move()["Result"], other.state["TimeLeftMs"]) == ("SUCCESS", 3000)


def test_a_timely_move_in_a_cold_function_beats_its_own_late_resend(stack):
    mover, _ = stack.match(9)
    stack.clock.sleep(3000)
    stack.clock.later(3000, sent_now(stack, mover))
    stack.clock.sleep(1000)
    reply = mover.move(CALL, MoveNumber=1)
    assert (reply["Result"], reply["GameState"]["MoveNumber"]) == ("SUCCESS", 2)


def test_a_late_move_does_not_count_while_its_timeout_waits(stack):
    mover, _ = stack.match(9)
    stack.clock.sleep(3251)
    reply = mover.move(CALL, MoveNumber=1)
    assert (reply["Result"], reply["GameState"]["GameStatus"]) == ("GAME_HAS_ENDED", "LOST_BY_TIMEOUT")


def test_where_waits_are_short_a_late_move_is_told_to_ask_again(stack):
    stack.overrides["MaxHeldWaitMs"] = "100"
    mover, _ = stack.match(9)
    stack.clock.sleep(3251)
    results = [mover.move(CALL, MoveNumber=1)["Result"] for _ in range(50)]
    assert results == ["TRY_AGAIN"] * 49 + ["GAME_HAS_ENDED"]


def test_a_timely_blackjack_move_lands_while_the_other_seats_timeout_waits(stack):
    stack.entropy.seed(2)  # A first deal with no natural.
    quick, slow = stack.match(30)
    stack.clock.sleep(6000)
    state = quick.move({"BetSize": 1})["GameState"]
    stack.clock.sleep(6000)
    assert (state["IsMover"], quick.move({"Action": "STAND"})["Result"]) == (True, "SUCCESS")
    stack.clock.sleep(4000)
    assert slow.state["GameStatus"] == "LOST_BY_TIMEOUT"


@pytest.mark.parametrize("first", ["opponent", "mover"])
def test_a_clock_that_ran_through_an_outage_comes_back_whole_and_then_runs_out(stack, first):
    mover, other = stack.match(9)
    stack.clock.sleep(1000)
    stack.store.before_next_commit(fail_with(Outage))
    assert mover.move(CALL).status == 503
    stack.clock.sleep(60_000)
    if first == "opponent":
        assert (other.state["GameStatus"], mover.state["TimeLeftMs"]) == ("RUNNING", 3000)
    assert mover.move(CALL)["Result"] == "SUCCESS"
    stack.clock.sleep(8251)
    assert other.state["GameStatus"] == "LOST_BY_TIMEOUT"


def test_a_slow_table_is_an_outage(stack):
    mover, other = stack.match(9)
    stack.store.before_next_commit(lambda: stack.clock.sleep(2900))
    mover.move(CALL)
    stack.clock.sleep(6000)
    assert other.state["TimeLeftMs"] == 3000


def test_contention_which_a_bot_can_cause_buys_no_time(stack):
    mover, _ = stack.match(9)
    stack.clock.sleep(1000)
    stack.store.before_next_commit(fail_with(Unavailable))
    assert mover.move(CALL).status == 503
    stack.clock.sleep(7251)
    assert mover.state["GameStatus"] == "LOST_BY_TIMEOUT"


def test_no_timeout_is_written_while_nobody_can_say_whether_there_was_an_outage(sqlite_world, monkeypatch):
    mover, other = sqlite_world.match(9)
    sqlite_world.clock.sleep(60_000)
    with monkeypatch.context() as patch:
        patch.setattr(MemoryOutages, "lost_ms", lambda *_: fail_with(Outage)())
        assert (other.poll(1000)["GameState"]["GameStatus"], mover.move(CALL).status) == ("RUNNING", 503)
    assert other.state["GameStatus"] == "WON_BY_TIMEOUT"


@pytest.mark.parametrize(("late_ms", "result"), [(400, "SUCCESS"), (401, "GAME_HAS_ENDED")])
def test_a_short_stall_gives_back_its_own_length(sqlite_world, late_ms, result):
    world = sqlite_world
    outages = MemoryOutages(world.clock)
    world.arena = Arena(world.store, world.timers, world.clock, world.arena.settings, outages=outages)
    mover, other = world.match(9)
    world.clock.sleep(3250 + 400)
    outages.note_stall(400)
    assert other.state["GameStatus"] == "RUNNING"
    world.clock.sleep(late_ms - 400)
    assert mover.move(CALL)["Result"] == result


def test_a_move_that_waits_for_a_house_bot_is_not_overtaken_by_the_timer(sqlite_world):
    world = sqlite_world
    player = world.register("ann").offer(40, OpponentId="housebot-practise")
    game_id = player.state["GameId"]

    def slow_house_move(*arguments):
        world.clock.later(20_000, lambda: world.arena.deadlines.check(game_id, 0))
        world.clock.sleep(30_000)
        return house_move(*arguments)

    world.arena = Arena(world.store, world.timers, world.clock, world.arena.settings, house_move=slow_house_move)
    reply = player.move({"Column": 0})
    assert (reply["Result"], reply["GameState"]["TimeLeftMs"]) == ("SUCCESS", 10_000)
