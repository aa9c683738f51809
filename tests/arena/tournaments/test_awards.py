"""Who gets a tournament game that was never played."""

import pytest

from gamecore.arena.storage import keys
from gamecore.arena.tournaments.availability import Claim, award
from tests.arena.tournaments.test_tournaments import HOUR, join, table, tournament
from tests.support.resigning import resign_after
from tests.support.world import play_out, simple_move

MINUTE = 60_000
FIVE = ("ann", "bob", "cat", "dan", "eve")


def wait(bot, ms, offers=1, every_ms=5000):
    """And then leave."""
    players = [join(bot) for _ in range(offers)]
    for _ in range(ms // every_ms):
        bot.world.clock.sleep(every_ms)
        assert {player.poll()["Result"] for player in players} == {"WAITING_FOR_GAME"}
    for player in players:
        player.call("CancelGameOffer")


def play(one, other, thinking_ms=(0, 0)):
    """The game takes 25 moves."""
    ms = {other.id: thinking_ms[0], one.id: thinking_ms[1]}

    def think(state):
        one.world.clock.sleep(ms[state["OpponentId"]])
        return simple_move(state)

    return play_out([join(one), join(other)], think)[0]["GameId"]


def seconds(world):
    cup = world.arena.tournaments.get("cup")
    return {cup.teams[team].bot_id: ms / 1000 for team, ms in world.arena.tournaments.available_times("cup").items()}


def awarded(world):
    """Closes the tournament."""
    world.arena.director.set_close("cup", 0)
    cup, rows = world.arena.tournaments.standings("cup")
    return {cup.teams[row.team].name.removeprefix("Team "): row.awarded_points for row in rows}


@pytest.mark.parametrize(
    ("own", "other", "points"),
    [(1251, 1000, 1), (1250, 1000, 0.5), (6, 0, 1), (5, 0, 0.5), (0, 0, 0.5), (0, None, 1)],
)
def test_clearly_longer_is_by_more_than_a_quarter_and_five_seconds(own, other, points):
    own, other = Claim(own * 1000), None if other is None else Claim(other * 1000)
    assert (award(own, other), award(other, own)) == (points, 1 - points)


def test_a_game_goes_to_the_team_that_was_there_longer_whoever_is_there_at_the_close(world):
    ann, bob, cat, dan, _ = tournament(world, FIVE, games_per_pairing=1)
    closes_at = world.clock.now() + HOUR
    wait(ann, 2 * MINUTE, every_ms=15_000)
    wait(bob, 105_000, every_ms=15_000)
    wait(cat, MINUTE, every_ms=15_000)
    world.clock.sleep(closes_at - 2000 - world.clock.now())
    late = join(dan)
    assert {points for _, _, points in table(world)} == {0}
    world.clock.sleep(2000)
    assert late.poll()["Result"] == "NO_GAMES_LEFT"
    assert table(world) == [(1, "ann", 3.5), (1, "bob", 3.5), (3, "cat", 2), (4, "dan", 1), (5, "eve", 0)]


def test_a_team_that_comes_at_the_last_second_takes_nothing_from_those_that_played_and_left(sqlite_world):
    ann, bob, cat, dan = tournament(sqlite_world, FIVE[:4], games_per_pairing=1)
    for pair in ((ann, bob), (ann, cat), (bob, cat)):
        play(*pair, (200, 200))
    sqlite_world.clock.sleep(30 * MINUTE)
    play(ann, dan, (80, 80))
    assert awarded(sqlite_world) == {"ann": 0, "bob": 1, "cat": 1, "dan": 0}


@pytest.mark.parametrize("moves", [0, 1, 6])
@pytest.mark.parametrize("how", ["resigns", "times out"])
def test_a_bot_that_leaves_every_game_is_awarded_nothing_however_long_it_waits(sqlite_world, how, moves):
    ann, bob, cat, _ = tournament(sqlite_world, FIVE[:4], games_per_pairing=1)
    players = [join(ann), join(bob)]
    if how == "resigns":
        resign_after(moves, *players)
    else:
        while not ((state := players[0].state)["IsMover"] and state["MoveNumber"] > moves):
            mover = players[not state["IsMover"]]
            mover.move(simple_move(mover.state))
        sqlite_world.clock.sleep(11_000)
        assert players[0].state["GameStatus"] == "LOST_BY_TIMEOUT"
    wait(ann, 5 * MINUTE)
    wait(cat, 0)
    points = awarded(sqlite_world)
    assert (points["ann"], points["dan"], points["bob"] + points["cat"]) == (0, 0, 4)


def test_a_win_over_a_bot_that_left_at_once_does_not_show_that_a_team_plays(sqlite_world):
    ann, bob, cat, _ = tournament(sqlite_world, FIVE[:4], games_per_pairing=1)
    resign_after(0, join(bob), join(ann))
    resign_after(0, join(ann), join(cat))
    assert set(seconds(sqlite_world)) == {"cat"}


def test_one_game_left_costs_a_team_that_plays_only_that_games_time(sqlite_world):
    ann, bob, _ = tournament(sqlite_world)
    loser, winner = join(ann), join(bob)
    sqlite_world.clock.sleep(8000)
    resign_after(0, loser, winner)
    play(ann, bob, (1000, 1000))
    assert seconds(sqlite_world) == {"ann": 25, "bob": 33}


def test_a_voided_game_is_not_held_against_the_team_that_left_it(sqlite_world):
    ann, bob, _ = tournament(sqlite_world)
    wait(ann, MINUTE)
    game_id = resign_after(0, join(ann), join(bob))["GameId"]
    assert seconds(sqlite_world) == {"bob": 0}
    sqlite_world.arena.director.void("cup", game_id)
    assert seconds(sqlite_world) == {"ann": 60, "bob": 0}


def test_parallel_offers_and_games_count_once(sqlite_world):
    ann, bob, _ = tournament(sqlite_world)
    wait(ann, MINUTE, offers=5)
    games = [[join(ann), join(bob)] for _ in range(2)]
    while games[0][0].state["GameStatus"] == "RUNNING":
        sqlite_world.clock.sleep(1000)
        for players in games:
            mover = next(player for player in players if player.state["IsMover"])
            mover.move(simple_move(mover.state))
    assert seconds(sqlite_world) == {"ann": 85, "bob": 25}


def test_a_team_that_played_quickly_and_waited_is_ahead_of_one_that_dawdled(sqlite_world):
    ann, bob, cat = tournament(sqlite_world)
    for _ in range(2):
        play(ann, cat, (100, 100))
    wait(ann, MINUTE)
    for _ in range(2):
        play(bob, cat, (9000, 100))
    assert seconds(sqlite_world)["bob"] == 27.5
    assert seconds(sqlite_world)["cat"] == 5 + 25 * 9.1
    assert awarded(sqlite_world) == {"ann": 2, "bob": 0, "cat": 0}


def test_two_teams_that_dawdle_together_get_ahead_only_of_one_that_was_hardly_there(sqlite_world):
    ann, bob, cat, dan = tournament(sqlite_world, FIVE[:4], games_per_pairing=1)
    wait(ann, MINUTE)
    play(bob, cat, (9000, 9000))
    wait(dan, 5000)
    assert awarded(sqlite_world) == {"ann": 2, "bob": 1.5, "cat": 1.5, "dan": 0}


def test_downtime_is_nobodys_time_and_a_leftover_offer_is_not_there(sqlite_world):
    world = sqlite_world
    ann, bob, cat, dan, eve = tournament(world, FIVE)
    join(eve)  # And is never heard from again.
    world.clock.sleep(16_000)
    playing, waiting = [join(ann), join(bob)], join(cat)
    world.clock.sleep(10 * MINUTE)
    world.arena.host.resume_after_downtime()
    assert world.arena.director.waiting_teams(world.arena.tournaments.get("cup")) == set()
    waiting.poll(), waiting.call("CancelGameOffer"), play_out(playing)
    wait(dan, 10_000)
    assert seconds(world) == {"ann": 0, "bob": 0, "cat": 0, "dan": 10, "eve": 0}
    assert awarded(world)["dan"] == 8


def test_a_pause_is_nobodys_time(sqlite_world):
    ann, _, _ = tournament(sqlite_world)
    waiting = join(ann)
    sqlite_world.arena.host.pause()
    for _ in range(12):
        sqlite_world.clock.sleep(5000)
        waiting.poll()
    sqlite_world.arena.host.resume()
    waiting.poll()
    assert seconds(sqlite_world) == {"ann": 0}


def test_reopening_keeps_each_teams_time_and_adds_none_for_the_close(sqlite_world):
    ann, bob, _ = tournament(sqlite_world, games_per_pairing=1)
    wait(ann, 10_000)
    assert awarded(sqlite_world) == {"ann": 2, "bob": 0, "cat": 0}
    sqlite_world.clock.sleep(20_000)
    sqlite_world.arena.director.set_close("cup", sqlite_world.clock.now() + 40_000)
    wait(ann, 0)
    wait(bob, 20_000)
    assert seconds(sqlite_world) == {"ann": 10, "bob": 20}
    assert awarded(sqlite_world) == {"ann": 1, "bob": 2, "cat": 0}


def test_a_game_counts_only_until_the_close(sqlite_world):
    ann, bob, _ = tournament(sqlite_world)
    sqlite_world.clock.sleep(HOUR - 3000)
    play(ann, bob, (1000, 1000))
    assert seconds(sqlite_world) == {"ann": 3, "bob": 3}


def test_waiting_takes_few_writes_and_a_card_stays_small(sqlite_world):
    ann, _, _ = tournament(sqlite_world)

    def sizes():
        writes = (write for writes in sqlite_world.store.commits for write in writes)
        return [len(write.data) for write in writes if write.key == keys.progress("Cup", 0)]

    wait(ann, 5 * MINUTE, offers=2, every_ms=1000)
    assert len(sizes()) <= 20 + 5 * 4
    for _ in range(60):
        sqlite_world.clock.sleep(31_000)
        wait(ann, 15_000)
    assert 1200 - 15 <= seconds(sqlite_world)["ann"] <= 1200
    assert max(sizes()) < 300
