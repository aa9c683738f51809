"""How a crew paces its jobs, with stand-ins for its workers."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from croupier.server.hand_ins import crew, work
from gamecore.arena.hand_ins.jobs import ContestGame, Due
from gamecore.arena.hand_ins.versions import Check
from gamecore.runner.limits import Limits
from tests.support.clock import FakeClock

GAMES = [ContestGame("cup", number, (0, 1)) for number in range(200)]


@pytest.fixture
def scene(monkeypatch, tmp_path):
    scene = SimpleNamespace(due=list(GAMES), tried=[], fails=lambda job: False)
    clock, started = FakeClock(), []

    def call(function, data, job=None, *_):
        if function is work.due:
            return Due(list(scene.due), clock.now() + 10_000)
        if function is work.clear_scratch:
            return None
        scene.tried.append(job)
        if scene.fails(job):
            return "The disk is full."
        scene.due.remove(job)
        return None

    def run_for(seconds):
        for _ in range(10 * seconds):
            scene.crew.look()
            if started:
                started.pop()()
            clock.sleep(100)

    monkeypatch.setattr(crew, "Worker", lambda *_, **__: Mock(call=call))
    scene.store, scene.run_for = SimpleNamespace(file_version=1), run_for
    arena = Mock(clock=clock)
    arena.versions.policy.limits = arena.tournaments.get().contest.limits = Limits()
    scene.started = started
    scene.crew_of = lambda cores: crew.Crew(
        Mock(start=started.append), scene.store, arena, tmp_path, [None] * cores, Mock()
    )
    scene.crew = scene.crew_of(1)
    return scene


def test_a_fault_that_meets_every_job_is_tried_ever_less_often(scene):
    scene.fails = lambda job: True
    scene.run_for(3600)
    assert 10 < len(scene.tried) < 100
    scene.fails = lambda job: False
    scene.run_for(300)
    assert scene.due == []


def test_a_job_that_always_fails_holds_up_no_other(scene):
    scene.fails = lambda job: job == GAMES[0]
    scene.run_for(30)
    assert scene.due == GAMES[:1]
    assert 2 < scene.tried.count(GAMES[0]) < 7


def test_a_check_from_another_process_goes_ahead_of_the_games(scene):
    scene.run_for(1)
    scene.due.insert(0, check := Check("ann", 1))
    scene.store.file_version += 1
    scene.run_for(1)
    assert scene.tried.index(check) == 11


@pytest.mark.parametrize(
    ("seats", "memory_mb", "cores", "at_once"),
    [(6, 64_000, 8, 8), (6, 12_000, 8, 3), (3, 12_000, 8, 6), (6, 1000, 8, 1), (2, 1000, 8, 8)],
)
def test_only_as_many_tables_run_at_once_as_fit_in_memory(scene, monkeypatch, seats, memory_mb, cores, at_once):
    monkeypatch.setattr(crew, "memory_for_bots_mb", lambda: memory_mb)
    scene.due = [ContestGame("cup", number, tuple(range(seats))) for number in range(20)]
    scene.crew = scene.crew_of(cores)
    scene.crew.look()
    scene.started.pop()()  # It finds out what is due.
    scene.crew.look()
    assert len(scene.started) == at_once
    scene.run_for(10)
    assert scene.due == []
