"""A fake clock that runs many tasks in one thread. A task gives way only when it sleeps, so a seed always replays."""

import heapq
from collections.abc import Callable
from itertools import count

from greenlet import getcurrent, greenlet


class Scheduler:
    def __init__(self, now: float = 1_800_000_000_000) -> None:
        self._now = now
        self._due: list[tuple[float, int, greenlet]] = []
        self._order = count()
        self._main = getcurrent()

    def now(self) -> int:
        return int(self._now)

    def sleep(self, ms: float) -> None:
        self._plan(ms, getcurrent())
        self._main.switch()

    def spawn(self, function: Callable[..., object], *args: object, after_ms: float = 0) -> None:
        self._plan(after_ms, greenlet(lambda: function(*args), self._main))

    def run(self, at_most_ms: int) -> None:
        """Until every task has returned. A task's exception comes out of here."""
        give_up_at = self._now + at_most_ms
        while self._due:
            self._now, _, task = heapq.heappop(self._due)
            assert self._now <= give_up_at, f"Something is still running after {at_most_ms // 1000} s."
            task.switch()

    def abort(self, error: BaseException) -> None:
        """Raise from `run`, past any `except` in the running task."""
        self._main.throw(error)

    def _plan(self, ms: float, task: greenlet) -> None:
        heapq.heappush(self._due, (self._now + ms, next(self._order), task))
