"""Downtime and pauses take no time from a tournament that is under way."""

import pytest

from gamecore.arena.host import HEARTBEAT_MS
from tests.arena.tournaments.test_tournaments import HOUR, beats, join, result_of_joining, table, tournament

MINUTE = 60_000


@pytest.fixture
def world(sqlite_world):
    return sqlite_world


def time_left(world):
    [listed], _ = world.arena.tournaments.page(10)
    assert listed == world.arena.tournaments.get("cup")
    return listed.closes_at - world.clock.now()


def freeze(world, ms):
    world.clock.sleep(ms)
    world.arena.host.resume_after_downtime(world.clock.now() - ms)


def stop(world, ms):
    world.arena.host.beat()
    world.clock.sleep(ms)
    world.arena.host.resume_after_downtime()


def pause(world, ms):
    world.arena.host.pause()
    world.clock.sleep(ms)
    world.arena.host.resume()


TROUBLES = pytest.mark.parametrize("trouble", [freeze, stop, pause])


@TROUBLES
@pytest.mark.parametrize("ms", [MINUTE, 3 * HOUR])
def test_the_close_is_put_off_by_as_long_and_the_games_are_played(world, trouble, ms):
    ann, bob, _ = tournament(world)
    join(ann).call("CancelGameOffer")
    for times in 1, 2:
        trouble(world, ms)
        assert time_left(world) == HOUR - times * HEARTBEAT_MS * (trouble is stop)
    beats(bob, ann)
    assert table(world) == [(1, "bob", 1), (2, "ann", 0), (2, "cat", 0)]


@TROUBLES
def test_a_long_game_shows_that_it_is_under_way(world, trouble):
    ann, bob, _ = tournament(world, time_bank_ms=HOUR)
    join(ann), join(bob)
    world.clock.sleep(10 * MINUTE)
    trouble(world, HOUR)
    assert time_left(world) >= 50 * MINUTE - HEARTBEAT_MS


@TROUBLES
@pytest.mark.parametrize("why", ["nobody is there", "every game has started", "it has closed"])
def test_any_other_tournament_keeps_its_close(world, trouble, why):
    ann, bob = tournament(world, ("ann", "bob"), games_per_pairing=1)
    join(ann)
    if why == "nobody is there":
        world.clock.sleep(MINUTE)
    elif why == "every game has started":
        join(bob)
    else:
        world.arena.director.set_close("cup", 0)
    left = time_left(world)
    trouble(world, 2 * HOUR)
    assert time_left(world) == left - 2 * HOUR


def test_a_close_between_the_last_heartbeat_and_the_stop_stands(world):
    ann, *_ = tournament(world)
    world.clock.sleep(HOUR - HEARTBEAT_MS + 1)
    join(ann)
    stop(world, HOUR)
    assert result_of_joining(ann) == "NO_GAMES_LEFT"


@pytest.mark.parametrize(("left", "expected"), [(0, -HOUR), (MINUTE, MINUTE)], ids=["closed", "extended"])
def test_a_close_that_the_host_gave_during_downtime_stands(world, left, expected):
    join(tournament(world)[0])
    world.arena.host.beat()
    world.clock.sleep(2 * HOUR)
    world.arena.director.set_close("cup", world.clock.now() + left)
    world.arena.host.resume_after_downtime()
    assert time_left(world) == expected


def test_nothing_is_awarded_or_unsealed_during_a_pause_and_downtime_in_it_counts_once(world):
    ann, bob, _ = tournament(world)
    game_id = beats(ann, bob)
    for _ in range(2):
        world.arena.host.pause()
        stop(world, 2 * HOUR)
    assert (time_left(world), [points for _, _, points in table(world)]) == (HOUR, [1, 0, 0])
    assert world.arena.spectators.record(game_id).seed is None
    world.arena.host.resume()
    world.clock.sleep(HOUR)
    assert result_of_joining(ann) == "NO_GAMES_LEFT"


@pytest.mark.parametrize(("left", "expected"), [(0, -HOUR), (MINUTE, MINUTE)], ids=["closed", "brought forward"])
def test_the_host_can_change_the_close_during_a_pause(world, left, expected):
    join(tournament(world)[0])
    world.arena.host.pause()
    world.clock.sleep(2 * HOUR)
    world.arena.director.set_close("cup", world.clock.now() + left)
    world.clock.sleep(HOUR)
    world.arena.host.resume()
    assert time_left(world) == expected
