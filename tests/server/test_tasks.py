import pytest

from croupier.server import tasks as tasks_module
from croupier.server.tasks import TaskClock, TaskEvent
from tests.support import world as worlds

LONG_S = 60


def run(tasks, *jobs):
    """Until the last job has begun."""
    for job in (*jobs, tasks.loop.stop):
        tasks.start(job)
    tasks.loop.run_forever()


def test_tasks_run_in_order_and_news_goes_first(tasks):
    event, order = TaskEvent(tasks), []
    run(
        tasks,
        lambda: order.append(event.wait(LONG_S)),
        lambda: order.append("first"),
        event.set,
        lambda: order.append("last"),
    )
    assert order == ["first", True, "last"]


def test_a_wait_that_runs_out_goes_behind_those_already_in_line(tasks, monkeypatch):
    monkeypatch.setattr(tasks_module, "SLICE_S", 0.001)
    order = []

    def sleeper():
        TaskClock(tasks).sleep(1)
        order.append("sleeper")
        tasks.loop.stop()

    tasks.start(sleeper)
    for number in range(5):
        tasks.start(lambda number=number: tasks_module.time.sleep(0.003) or order.append(number))
    tasks.loop.run_forever()
    assert order == [0, 1, 2, 3, 4, "sleeper"]


def test_an_event_that_is_set_twice_or_early_wakes_its_task_once(tasks):
    early, twice, never, woken = TaskEvent(tasks), TaskEvent(tasks), TaskEvent(tasks), []
    early.set()
    run(
        tasks,
        lambda: [woken.append(event.wait(LONG_S)) for event in (early, twice, never)],
        lambda: (twice.set(), twice.set()),
    )
    assert woken == [True, True]


def test_a_task_that_fails_holds_up_no_other(tasks):
    failures, ran = [], []
    tasks.loop.set_exception_handler(lambda loop, context: failures.append(type(context["exception"])))
    run(tasks, lambda: 1 / 0, lambda: ran.append(True))
    assert (failures, ran) == ([ZeroDivisionError], [True])


@pytest.mark.parametrize("reader", ["opponent", "timer"])
def test_no_timeout_overtakes_a_move_that_came_in_time_and_is_still_in_line(tasks, sqlite_world, reader):
    world, replies = sqlite_world, []
    mover, other = world.match(9)
    game_id = mover.state["GameId"]
    login = {"BotId": mover.bot.id, "BotPassword": mover.bot.password}
    move = worlds.event({**login, "PlayerKey": mover.key, "Move": {"BetSize": 10}})
    move["requestContext"]["timeEpoch"] = world.clock.now()
    world.clock.sleep(10_000)
    world.clock.sleep = TaskClock(tasks).sleep
    tasks.start(other.poll if reader == "opponent" else lambda: world.arena.deadlines.check(game_id, 0))
    run(tasks, lambda: replies.append(world.invoke("bot_api.make_move", move)["Result"]))
    assert (replies, other.state["IsMover"]) == (["SUCCESS"], True)
