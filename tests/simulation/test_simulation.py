"""The arena keeps its promises under faults, and the simulation would notice if it did not."""

from collections import Counter

import pytest

from gamecore.arena.lobby.lobby import Lobby
from gamecore.arena.play.deadlines import Deadlines
from gamecore.arena.play.turns import Play
from gamecore.catalog import GAMES
from gamecore.outages.parameter_store import ParameterOutages
from gamecore.referee.game import Game
from tests.simulation import cloud
from tests.simulation.mutations import assert_some_seed_fails, ignore_versions
from tests.simulation.simulation import FAULTS, simulate

# A run that met none of these would pass without showing much.
COVERED = {
    *FAULTS,
    *GAMES,
    *("bot", "guest", "bot+guest", "bot+house", "self_play"),
    *("finished", "drawn", "timeout", "resigned"),
    *("cancelled", "expired", "move_repeated", "clocks_restarted", "watched", "rated"),
    *("tournament_games", "vanished", "resumed", "slow_moves", "NOT_ENTERED", "NO_GAMES_LEFT"),
    *("extended", "closed_early", "voided", "disqualification", "reinstated", "rating_ruled_on"),
    *("recounted", "awarded", "sealed", "unsealed"),
}


@pytest.mark.parametrize("seed", range(200, 204))
def test_a_few_seeds_keep_every_invariant(seed):
    assert simulate(seed)["games"]


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 200, 50))
def test_two_hundred_seeds_keep_every_invariant(first):
    seen = sum(map(simulate, range(first, first + 50)), Counter())
    assert not {*COVERED, "moves_archived"} - seen.keys()


@pytest.mark.slow
def test_a_seed_replays_exactly():
    assert simulate(7) == simulate(7) != simulate(8)
    assert simulate(9) == simulate(9)  # With a tournament.


@pytest.mark.parametrize(
    ("items", "complaint"),
    [
        ("game#", "lost or changed|acknowledged move is not in"),
        ("wallet#", "should have"),
        ("queue", "ended twice|came back|should have"),
    ],
)
def test_it_fails_without_the_version_condition(monkeypatch, items, complaint):
    ignore_versions(monkeypatch, items)
    assert_some_seed_fails(complaint)


def test_it_fails_without_the_second_look_at_the_queue(monkeypatch):
    monkeypatch.setattr(Lobby, "_after_offer", lambda lobby, ticket, *_: ticket)
    assert_some_seed_fails("all left waiting")


def test_it_fails_if_move_numbers_are_ignored(monkeypatch):
    move = Play.move
    monkeypatch.setattr(Play, "move", lambda *args, number=None, **options: move(*args, **options))
    assert_some_seed_fails("played again")


@pytest.mark.slow
def test_it_fails_without_timers(monkeypatch):
    monkeypatch.setattr(cloud._Timers, "start", lambda *args: None)
    assert_some_seed_fails("never settled")


def test_it_fails_if_a_seat_is_shown_the_other_view(monkeypatch):
    update = Game.update_for

    def wrong_update(game, index, now):
        return update(game, index, now)._replace(view=game.state.view(index - 1 if index else 1))

    monkeypatch.setattr(Game, "update_for", wrong_update)
    assert_some_seed_fails("may not see")


@pytest.mark.slow
def test_it_fails_if_a_deadline_has_no_grace(monkeypatch):
    monkeypatch.setattr("gamecore.referee.game.GRACE_MS", 0)
    monkeypatch.setattr(Deadlines, "_timeout_at", lambda deadlines, game: game.overdue_at)
    assert_some_seed_fails("timed a seat out early")


@pytest.mark.slow
def test_it_fails_if_a_timeout_waits_for_no_move(monkeypatch):
    monkeypatch.setattr(Deadlines, "_timeout_at", lambda deadlines, game: game.overdue_at)
    assert_some_seed_fails("timed out a timely move")


@pytest.mark.slow
def test_it_fails_if_clocks_run_through_an_outage(monkeypatch):
    monkeypatch.setattr(ParameterOutages, "note", lambda outages: None)
    assert_some_seed_fails("timed out a timely move")


@pytest.mark.slow
def test_it_fails_if_a_late_move_counts_while_its_timeout_waits(monkeypatch):
    monkeypatch.setattr(Deadlines, "own_arrival", lambda deadlines, stored, index, arrived: arrived)
    assert_some_seed_fails("given more time")
