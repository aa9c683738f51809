"""The real definition, run by moto's server on the real clock."""

import json
import time
from unittest.mock import patch

import pytest

from dev.emulator.state_machine import definition
from gamecore import aws
from gamecore.arena.play.deadlines import Deadlines
from gamecore.store.base import Unavailable
from gamecore.timers.timestamps import wait_timestamp
from tests.support.world import World

pytestmark = pytest.mark.slow

LONG_AGO = "2020-01-01T00:00:00Z"


class Stack:
    def __init__(self, services):
        self.arena = services.arena
        self.arn = services.environment["CROUPIER_STATE_MACHINE"]
        self.client = aws.client("stepfunctions", services.environment["CROUPIER_ENDPOINT"])

    def start(self, **state):
        self.client.start_execution(stateMachineArn=self.arn, name="first", input=json.dumps(state))

    def finished(self, count):
        """Each execution's input, status and history, once this many have stopped."""
        for _ in range(200):
            listed = self.client.list_executions(stateMachineArn=self.arn)["executions"]
            if sum(each["status"] != "RUNNING" for each in listed) >= count:
                arns = [{"executionArn": each["executionArn"]} for each in listed]
                return [
                    self.client.describe_execution(**arn) | self.client.get_execution_history(**arn) for arn in arns
                ]
            time.sleep(0.2)
        pytest.fail("The executions did not finish.")


@pytest.fixture
def stack(services):
    return Stack(services)


def states_entered(execution):
    return [each["stateEnteredEventDetails"]["name"] for each in execution["events"] if "StateEntered" in each["type"]]


def test_a_game_that_both_bots_left_is_forfeited_and_settled(stack):
    world = World(None, stack.arena.clock)
    world.arena = stack.arena
    world.load_styles('[[style]]\nid = 70\ngame = "holdem"\nstake = 100\nprize = 200\nmove_time_ms = 2000')
    bots = [world.register(name) for name in ("ann", "bob")]
    state = [bot.offer(70) for bot in bots][1].offered["GameState"]

    [execution] = stack.finished(1)

    assert execution["status"] == "SUCCEEDED"
    game = stack.arena.games.get(state["GameId"]).value  # Unlike a poll, this applies no deadline.
    assert (game.ending.reason, game.settled) == ("timeout", True)
    assert [bot.balance for bot in bots] == ([20_100, 19_900] if state["IsMover"] else [19_900, 20_100])


def test_a_game_that_is_over_by_the_first_check_takes_four_states(stack):
    with patch.object(Deadlines, "check", return_value=None) as check:
        before = stack.arena.clock.now()
        stack.start(GameId=42, WakeAt=LONG_AGO, Checks=0)
        [execution] = stack.finished(1)
    assert states_entered(execution) == ["Sleep", "Check", "Decide", "Done"]
    game_id, started_at = check.call_args.args
    assert game_id == 42
    assert before <= started_at <= stack.arena.clock.now()


def test_a_check_that_fails_is_tried_again(stack):
    with patch.object(Deadlines, "check", side_effect=[Unavailable("Down."), None]) as check:
        stack.start(GameId=42, WakeAt=LONG_AGO, Checks=0)
        [execution] = stack.finished(1)
    assert (execution["status"], check.call_count) == ("SUCCEEDED", 2)


def test_a_long_game_is_handed_to_a_new_execution_before_the_limit_on_events(stack):
    states = definition()["States"]
    limit = states["Decide"]["Choices"][1]["NumericGreaterThanEquals"]
    with patch.object(Deadlines, "check", side_effect=[1000, 2000, None]):
        stack.start(GameId=42, WakeAt=LONG_AGO, Checks=limit - 2)
        first, second = sorted(stack.finished(2), key=lambda execution: execution["name"])
    assert (first["status"], second["status"]) == ("SUCCEEDED", "SUCCEEDED")
    assert states_entered(first) == ["Sleep", "Check", "Decide"] * 2 + ["HandOver"]
    assert second["name"].startswith("game-42-")
    assert json.loads(second["input"]) == {"GameId": 42, "WakeAt": wait_timestamp(2000), "Checks": 0}

    sleeps = [index for index, each in enumerate(first["events"]) if each["type"] == "WaitStateEntered"]
    worst_check = sleeps[1] - sleeps[0] + 3 * states["Check"]["Retry"][0]["MaxAttempts"]
    assert (limit + 1) * worst_check < 25_000
