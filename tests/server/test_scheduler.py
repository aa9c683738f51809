from contextlib import suppress
from unittest.mock import Mock

from croupier.server.scheduler import RETRY_MS, ScheduledTimers, Scheduler
from tests.support.clock import FakeClock


def run_for(scheduler, clock, ms):
    for _ in range(ms // 100):
        clock.sleep(100)
        scheduler.run_due()


def test_jobs_run_when_due_and_again_when_they_ask():
    clock, runs = FakeClock(0), []
    scheduler = Scheduler(clock)
    scheduler.add(300, lambda: runs.append(("once", clock.now())))
    scheduler.add(100, lambda: runs.append(("often", clock.now())) or clock.now() + 400)
    run_for(scheduler, clock, 800)
    assert runs == [("often", 100), ("once", 300), ("often", 500)]


def test_a_job_that_fails_is_tried_again_and_holds_up_no_other():
    clock, runs = FakeClock(0), []
    scheduler = Scheduler(clock)

    def fails_once():
        runs.append(clock.now())
        if len(runs) == 1:
            raise RuntimeError

    scheduler.add(100, fails_once)
    scheduler.add(100, lambda: runs.append("other"))
    run_for(scheduler, clock, 5000)
    assert runs == [100, "other", 100 + RETRY_MS]


def test_a_job_is_tried_again_even_if_its_failure_cannot_be_logged(monkeypatch):
    monkeypatch.setattr("gamecore.monitoring.logger", Mock(side_effect=OSError("Too many open files")))
    clock, job = FakeClock(0), Mock(side_effect=[RuntimeError, None])
    scheduler = Scheduler(clock)
    scheduler.add(0, job)
    with suppress(OSError):
        scheduler.run_due()
    run_for(scheduler, clock, 5000)
    assert job.call_count == 2


def test_a_timer_follows_a_game_from_deadline_to_deadline(sqlite_world):
    world, scheduler = sqlite_world, Scheduler(sqlite_world.clock)
    world.timers = ScheduledTimers(scheduler)
    world.configure()
    world.timers.arena = world.arena
    mover = next(player for player in world.match(10) if player.state["IsMover"])
    game_id = mover.state["GameId"]
    run_for(scheduler, world.clock, 2500)
    assert mover.move({"BetSize": 10})["Result"] == "SUCCESS"
    run_for(scheduler, world.clock, 3000)
    assert not world.arena.games.get(game_id).value.ending
    run_for(scheduler, world.clock, 1500)
    assert world.arena.games.get(game_id).value.settled
    assert mover.bot.balance == 20_001
