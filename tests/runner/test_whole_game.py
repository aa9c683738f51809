"""The referee's loop, with players that live in the test and a clock that they move."""

import json
from types import SimpleNamespace

import pytest

from croupier.records.verifying import verify_record
from gamecore.catalog import GAMES
from gamecore.kit.validation import adapter
from gamecore.referee.game import Game, Terms
from gamecore.referee.record import record_of
from gamecore.runner import whole_game
from gamecore.runner.faults import ArenaFault, Fault
from gamecore.runner.players import Player
from gamecore.runner.whole_game import STALL_S, Contestant, play_whole_game

SPEC = GAMES["four_in_a_row"]
MOVE_TIME_MS = 5000


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(seconds=0.0)
    monkeypatch.setattr(whole_game, "time", SimpleNamespace(perf_counter=lambda: clock.seconds))
    return clock


class Stacker(Player):
    """Drops every disc in one column, so the first seat wins with its fourth."""

    def __init__(self, clock, column, think_s=0.0, at_start=None, at_move=None, overrun_s=0):
        self.clock, self.column, self.think_s, self.overrun_s = clock, column, think_s, overrun_s
        self.at_start, self.at_move = at_start, at_move
        self.times_left_ms, self.stopped = [], False

    def begin(self, luck):
        if self.at_start:
            raise self.at_start

    def ask(self, line, seconds):
        self.times_left_ms.append(json.loads(line)["TimeLeftMs"])
        if self.at_move:
            raise self.at_move
        if self.think_s > seconds:
            self.clock.seconds += seconds + self.overrun_s
            raise Fault("timeout", "It did not answer in time.")
        self.clock.seconds += self.think_s
        return {"Column": self.column}

    def finish(self, line, seconds):
        pass

    def release(self):
        return f"column {self.column}"

    def stop(self):
        self.stopped = True


def play(*players, **limits):
    """Whatever happens, the game can be stored and its record is true."""
    contestants = [Contestant(f"bot{index}", player) for index, player in enumerate(players)]
    played = play_whole_game(7, contestants, Terms(MOVE_TIME_MS), SPEC, SPEC.rules_of({}), "ab" * 32, **limits)
    stored = adapter(Game).validate_json(adapter(Game).dump_json(played.game))
    assert stored.ending == played.game.ending
    verify_record(record_of(stored, stored.recent_moves))
    return played


def test_a_game_within_its_time_is_played_out(clock):
    game, conduct = play(Stacker(clock, 0, think_s=2), Stacker(clock, 1), game_time_ms=8000)
    assert (game.ending.ranks, game.ending.reason) == ((1, 2), "finished")
    assert [played.ms for played in game.recent_moves] == [2000, 0] * 3 + [2000]
    assert [(each.output, each.fault) for each in conduct] == [("column 0", None), ("column 1", None)]


def test_a_seat_that_passes_its_time_for_the_game_loses_and_is_told_so(clock):
    slow, quick = Stacker(clock, 0, think_s=2), Stacker(clock, 1)
    game, conduct = play(slow, quick, game_time_ms=7000)
    assert (game.ending.ranks, game.ending.reason, game.move_count) == ((2, 1), "timeout", 6)
    assert conduct[0].fault.reason == "It passed the limit of 7 s for all its moves in a game."
    assert (slow.times_left_ms, quick.times_left_ms) == ([5000, 5000, 3000, 1000], [5000] * 3)
    assert (slow.stopped, quick.stopped) == (True, False)


def test_the_grace_on_each_move_does_not_add_up_past_the_time_for_the_game(clock):
    game, _ = play(Stacker(clock, 0, think_s=0.2), Stacker(clock, 1), game_time_ms=200)
    assert (game.ending.ranks, game.move_count) == ((2, 1), 4)


def test_one_slow_move_is_blamed_on_the_move_s_clock(clock):
    game, conduct = play(Stacker(clock, 0, think_s=6), Stacker(clock, 1), game_time_ms=60_000)
    assert (game.ending.reason, conduct[0].fault.reason) == ("timeout", "It did not answer in time.")


@pytest.mark.parametrize("kind", ["crash", "timeout"])
@pytest.mark.parametrize(("broken", "ranks"), [({0}, (2, 1)), ({1}, (1, 2)), ({0, 1}, (1, 1))])
def test_bots_that_do_not_start_fare_alike_in_either_seat(clock, kind, broken, ranks):
    game, conduct = play(*(Stacker(clock, at, at_start=Fault(kind, "No.") if at in broken else None) for at in (0, 1)))
    assert game.ending.ranks == ranks
    assert {index for index, each in enumerate(conduct) if each.fault} == broken


@pytest.mark.parametrize("error", [ArenaFault("The runner is busy."), OSError("Too many open files")])
@pytest.mark.parametrize("when", ["at_start", "at_move"])
def test_the_arena_s_own_trouble_stops_every_bot_and_gives_no_result(clock, error, when):
    players = Stacker(clock, 0), Stacker(clock, 1, **{when: error})
    with pytest.raises(type(error)):
        play(*players)
    assert all(player.stopped for player in players)


def test_a_timeout_while_the_referee_was_held_up_gives_no_result(clock):
    with pytest.raises(ArenaFault, match="stalled"):
        play(Stacker(clock, 0, think_s=6, overrun_s=STALL_S + 1), Stacker(clock, 1))
