"""What Step Functions and DynamoDB's expiry do in the stack: work that falls due while nobody is asking."""

import heapq
import itertools
from collections.abc import Callable
from datetime import datetime
from functools import partial
from operator import call

from functions.timer import check_deadline
from gamecore import monitoring
from gamecore.arena.arena import Arena
from gamecore.clock import Clock, timestamp

from .tasks import Step

RETRY_MS = 1000

Job = Callable[[], int | None]  # Returns when to run again, or None when it is done.


class Scheduler:
    def __init__(self, clock: Clock, start: Callable[[Step], object] = call) -> None:
        """`start` runs each job: at once, or else in a task, so that one that waits holds up no other."""
        self._clock = clock
        self._start = start
        self._jobs: list[tuple[int, int, Job]] = []  # A heap.
        self._order = itertools.count()

    def add(self, due_at: int, job: Job) -> None:
        heapq.heappush(self._jobs, (due_at, next(self._order), job))

    def run_due(self) -> None:
        now = self._clock.now()
        while self._jobs and self._jobs[0][0] <= now:
            self._start(partial(self._run, heapq.heappop(self._jobs)[2]))

    def _run(self, job: Job) -> None:
        try:
            again_at = job()
        except Exception as error:
            self.add(self._clock.now() + RETRY_MS, job)  # First, as logging may fail too.
            monitoring.log_failure("Scheduler", error)
        else:
            if again_at is not None:
                self.add(again_at, job)


class ScheduledTimers:
    """Calls the stack's deadline check as its state machine does."""

    arena: Arena  # Set once there is one: an arena is built from its timers.

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler

    def start(self, game_id: int, wake_at: int) -> None:
        event = {"GameId": game_id, "StartedAt": timestamp(self.arena.clock.now())}

        def check() -> int | None:
            result = check_deadline.handler(event, None, self.arena)
            return None if result["Done"] else round(datetime.fromisoformat(result["WakeAt"]).timestamp() * 1000)

        self._scheduler.add(wake_at, check)


class NoTimers:
    def start(self, game_id: int, wake_at: int) -> None:
        raise AssertionError("A worker starts no online games.")
