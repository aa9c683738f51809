"""A poll that begins while its offer waits, and ends in the game."""

import pytest


@pytest.mark.parametrize(("wait", "hosts_limit"), [(2000, 5000), (5000, 2000)])
def test_a_poll_that_spans_the_match_waits_no_longer_than_it_may(sqlite_world, wait, hosts_limit):
    world = sqlite_world
    world.configure(max_held_wait_ms=hosts_limit)
    rival, waits = world.register("rival"), {}
    for number in range(12):
        player = world.register(f"bot{number}").offer(42)
        # A second, overlapping poll gets the first state, so that this one finds no news.
        world.clock.later(1500, lambda player=player: (rival.offer(42), player.poll()))
        started = world.clock.now()
        state = player.poll(wait)["GameState"]
        waits[state["IsMover"]] = world.clock.now() - started
    assert waits == {True: 1500, False: 2000}
