"""Runs the stack's blocking handlers side by side on one thread.

Each call is a task, with a stack of its own, and runs alone until it ends or waits. Threads would do the same job,
but passing Python's lock between them took half of the processor.
"""

import time
from asyncio import AbstractEventLoop
from collections import deque
from collections.abc import Callable
from functools import partial

from greenlet import getcurrent, greenlet

from gamecore.clock import SystemClock

SLICE_S = 0.015  # The sockets are read this often, so that a move's arrival is stamped however long the line is.
_TURNS_TO_ARRIVE = 2  # One turn of the loop reads a request, and the next puts it in line.

Step = Callable[[], object]


class Tasks:
    """First come, first served, so a wait that runs out goes behind the moves that arrived during it."""

    def __init__(self, loop: AbstractEventLoop) -> None:
        self.loop = loop
        self.home = getcurrent()
        self.before_each_turn: Step = lambda: None  # It runs after any request that the turn answers has arrived.
        self.after_each_slice: Step = lambda: None
        self._line: deque[Step] = deque()
        self._ahead: deque[Step] = deque()  # Of the line: tasks that have what they waited for.
        self._is_called = False
        self._slice_ends_at = 0.0  # 0 between slices.
        self._idle_turns = 0
        self._spare: list[greenlet] = []

    @property
    def is_in_task(self) -> bool:
        return getcurrent() is not self.home

    def start(self, job: Step) -> None:
        self.queue(partial(self._begin, job), first=False)

    def queue(self, step: Step, first: bool) -> None:
        (self._ahead if first else self._line).append(step)
        if not self._is_called:
            self._is_called = True
            self.loop.call_soon(self._take_a_turn)

    def _take_a_turn(self) -> None:
        """A slice takes turns with the sockets until its time is up, or they have brought nothing more."""
        try:
            self._slice_ends_at = self._slice_ends_at or time.monotonic() + SLICE_S
            if self._ahead or self._line:
                self._idle_turns = 0
                self.before_each_turn()
                while steps := self._ahead or self._line:
                    steps.popleft()()
                    if time.monotonic() >= self._slice_ends_at:
                        break
            else:
                self._idle_turns += 1
            if self._idle_turns >= _TURNS_TO_ARRIVE or time.monotonic() >= self._slice_ends_at:
                self._end_slice()
        finally:
            self._is_called = bool(self._ahead or self._line or self._slice_ends_at)
            if self._is_called:
                self.loop.call_soon(self._take_a_turn)

    def _end_slice(self) -> None:
        self._slice_ends_at = self._idle_turns = 0
        self.after_each_slice()
        if self._ahead:  # Those that it woke begin the next at once, so that their replies leave the sooner.
            self._slice_ends_at = time.monotonic() + SLICE_S
            while self._ahead and time.monotonic() < self._slice_ends_at:
                self._ahead.popleft()()

    def _begin(self, job: Step) -> None:
        (self._spare.pop() if self._spare else greenlet(self._work)).switch(job)

    def _work(self, job: Step) -> None:
        while True:  # A new stack for each job would cost more than reading its request.
            job()
            self._spare.append(getcurrent())
            job = self.home.switch()


class TaskEvent:
    """As `threading.Event`, for one wait by one task."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._sleeper: greenlet | None = None
        self._is_set = False

    def set(self) -> None:
        self._is_set = True
        self._wake(first=True)  # A seat with news has a clock that is already running.

    def wait(self, timeout: float | None = None) -> bool:
        if not self._tasks.is_in_task:  # As the server starts, or resumes.
            assert timeout is not None
            time.sleep(timeout)
        elif not self._is_set:
            self._sleeper = getcurrent()
            timer = None if timeout is None else self._tasks.loop.call_later(timeout, self._wake, False)
            self._tasks.home.switch()
            if timer:
                timer.cancel()
        return self._is_set

    def _wake(self, first: bool) -> None:
        if self._sleeper is not None:
            self._tasks.queue(self._sleeper.switch, first)
            self._sleeper = None


class TaskClock(SystemClock):
    """Other tasks run while one sleeps."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks

    def sleep(self, ms: float) -> None:
        TaskEvent(self._tasks).wait(ms / 1000)
