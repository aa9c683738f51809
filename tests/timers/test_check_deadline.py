import traceback
from unittest.mock import patch

import pytest

from functions.timer.check_deadline import handler
from gamecore.monitoring import Failed
from gamecore.store.base import Unavailable

STARTED_AT = "2027-01-15T08:00:00.000Z"  # Where the fake clock starts.


def check(world, game_id, **state):
    return handler({"GameId": game_id, "StartedAt": STARTED_AT, **state}, None, world.arena)


def test_it_asks_to_be_woken_once_the_deadline_and_its_grace_have_passed(sqlite_world):
    game_id = sqlite_world.match(10)[0].state["GameId"]
    woken = {"Done": False, "GameId": game_id, "WakeAt": "2027-01-15T08:00:04Z", "Checks": 8}
    assert check(sqlite_world, game_id, Checks=7) == woken
    sqlite_world.clock.sleep(4000)
    assert check(sqlite_world, game_id) == {"Done": True}
    assert sqlite_world.arena.games.get(game_id).value.settled


def test_it_gives_up_on_a_game_that_never_appears(sqlite_world):
    assert check(sqlite_world, 42)["Done"] is False
    sqlite_world.clock.sleep(60_000)
    assert check(sqlite_world, 42) == {"Done": True}


def test_an_outage_is_raised_for_the_state_machine_to_retry(sqlite_world):
    with patch.object(sqlite_world.store, "get", side_effect=Unavailable("Down.")), pytest.raises(Unavailable):
        check(sqlite_world, 42)


def test_a_fault_is_raised_without_its_message(sqlite_world):
    seed = "ab" * 32
    with patch.object(sqlite_world.store, "get", side_effect=ValueError(seed)), pytest.raises(Failed) as raised:
        check(sqlite_world, 42)
    assert seed not in "".join(traceback.format_exception(raised.value))
