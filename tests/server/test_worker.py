import os
import signal
import time
from contextlib import closing
from functools import partial
from unittest.mock import Mock

import pytest

from croupier.server import house_moves
from croupier.server import worker as worker_module
from croupier.server.house_moves import HouseMoves
from croupier.server.tasks import TaskClock
from croupier.server.worker import NoAnswer, Worker
from gamecore.referee.house import house_move


@pytest.fixture
def worker(tasks):
    with closing(Worker(tasks)) as worker:
        yield worker


def test_other_tasks_run_while_a_job_does(worker, finish):
    order = []
    finish(lambda: order.append(worker.call(os.getppid)), lambda: order.append("move"))
    assert order == ["move", os.getpid()]


def test_equal_calls_share_an_answer_that_was_begun_after_they_came(worker, finish, tasks, tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    read = partial(worker.call, type(fifo).read_bytes, fifo)

    def feed(data):
        while True:
            try:
                writing = os.open(fifo, os.O_WRONLY | os.O_NONBLOCK)
            except OSError:  # The job has yet to begin.
                TaskClock(tasks).sleep(5)
            else:
                os.write(writing, data)
                return writing

    late = []

    def come_late():
        writing = feed(b"first")
        tasks.start(lambda: late.append(read()))
        TaskClock(tasks).sleep(1)
        os.close(writing)

    assert finish(read, read, read, come_late)[:3] == [b"first"] * 3
    finish(lambda: os.close(feed(b"second")), partial(worker.call, int))
    assert late == [b"second"]


def test_a_worker_that_died_is_replaced(worker, finish):
    [first] = finish(partial(worker.call, os.getpid))
    os.kill(first, signal.SIGKILL)
    [second] = finish(partial(worker.call, os.getpid))
    assert isinstance(second, int)
    assert second != first


@pytest.mark.parametrize("job", [(int, "one"), (os._exit, 1)], ids=["raises", "kills"])
def test_a_job_that_fails_holds_up_no_other(worker, finish, job):
    failed, answered = finish(partial(worker.call, *job), partial(worker.call, int, "1"))
    assert (type(failed), answered) == (NoAnswer, 1)


def test_a_job_that_hangs_is_given_up(worker, finish, monkeypatch):
    monkeypatch.setattr(worker_module, "JOB_TIMEOUT_S", 0.05)
    assert isinstance(finish(partial(worker.call, time.sleep, 600))[0], NoAnswer)


def test_a_swamped_worker_refuses_only_new_jobs(worker, finish, monkeypatch):
    monkeypatch.setattr(worker_module, "MAX_WAITING_JOBS", 2)
    monkeypatch.setattr("croupier.server.tasks.SLICE_S", 60)
    *answered, refused = finish(*(partial(worker.call, abs, number) for number in (1, 2, 1, 3)))
    assert (answered, type(refused)) == ([1, 2, 1], NoAnswer)


@pytest.mark.parametrize("is_working", [True, False])
def test_a_house_bot_that_thinks_long_moves_to_the_worker_and_plays_the_same(
    worker, finish, sqlite_world, monkeypatch, is_working
):
    monkeypatch.setattr(house_moves, "QUICK_S", 0)
    state = sqlite_world.arena.games.get(sqlite_world.match(40)[0].state["GameId"]).value.state
    turn = ("housebot-competition", state, min(state.movers), 1)
    if not is_working:
        worker.close()
    watched = Mock(wraps=worker)
    think = partial(HouseMoves(watched), *turn)
    assert finish(think, think) == [house_move(*turn)] * 2
    assert watched.call.call_count == 1
