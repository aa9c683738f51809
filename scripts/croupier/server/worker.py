"""A process that does slow work for the server's tasks, one job at a time, so that the server's thread is free.

It starts with the first job, is replaced if it dies, and never outlives the server.
"""

import asyncio
import pickle
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from gamecore.store.base import Store

from .tasks import TaskEvent, Tasks
from .worker_process import LENGTH_BYTES, Commit, framed

MAX_WAITING_JOBS = 2000
JOB_TIMEOUT_S = 60
ATTEMPTS = 2
_LAST_ACTS_S = 2
_MAIN = f"from {__package__}.worker_process import main; main()"

T = TypeVar("T")


class NoAnswer(Exception):
    """The job raised, or the worker is swamped, can't start or keeps dying."""


@dataclass
class _Job:
    waiters: list[TaskEvent] = field(default_factory=list)
    results: tuple[Any, ...] = ()  # One, or none if it failed.


class Worker:
    def __init__(self, tasks: Tasks, store: Store | None = None, *, has_timeout: bool = True) -> None:
        """`store` takes the commits of a job's `RelayedStore`."""
        self._tasks = tasks
        self._store = store
        self._has_timeout = has_timeout
        self._used_at = 0.0
        self._waiting: dict[bytes, _Job] = {}  # Oldest first, by the pickled call.
        self._feeder: asyncio.Task[None] | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._is_closed = False

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Other tasks run meanwhile. Equal calls share one answer, but never one that was begun before they came."""
        call = pickle.dumps((function, arguments))
        if len(self._waiting) >= MAX_WAITING_JOBS and call not in self._waiting:
            raise NoAnswer
        job = self._waiting.setdefault(call, _Job())
        job.waiters.append(done := TaskEvent(self._tasks))
        if self._feeder is None:
            self._feeder = self._tasks.loop.create_task(self._feed())
        done.wait()
        if not job.results:
            raise NoAnswer
        return cast(T, job.results[0])

    def rest(self, after_s: float) -> None:
        """Gives its memory back if it has had no job for so long."""
        if self._feeder is None and time.monotonic() - self._used_at > after_s:
            self._end_process()

    def close(self) -> None:
        self._is_closed = True
        if self._process and self._feeder:
            with suppress(subprocess.TimeoutExpired):  # Its input closes, and it ends what its job has started.
                self._process.communicate(timeout=_LAST_ACTS_S)
        self._end_process()

    async def _feed(self) -> None:
        while self._waiting:
            call = next(iter(self._waiting))
            job = self._waiting.pop(call)
            job.results = await self._run(call)
            for waiter in job.waiters:
                waiter.set()
        self._feeder, self._used_at = None, time.monotonic()

    async def _run(self, call: bytes) -> tuple[Any, ...]:
        for _ in range(ATTEMPTS):
            if self._is_closed:
                break
            try:
                async with asyncio.timeout(JOB_TIMEOUT_S if self._has_timeout else None):
                    reader, writer = self._streams or await self._start_process()
                    writer.write(framed(call))
                    while True:
                        length = int.from_bytes(await reader.readexactly(LENGTH_BYTES))
                        message = pickle.loads(await reader.readexactly(length))
                        if not isinstance(message, Commit):
                            return tuple(message)
                        writer.write(framed(pickle.dumps(await self._commit(message))))
            except (OSError, EOFError, RuntimeError):  # uvloop raises the last for a connection that has closed.
                self._end_process()
        return ()

    def _commit(self, commit: Commit) -> asyncio.Future[object]:
        outcome: asyncio.Future[object] = self._tasks.loop.create_future()

        def make() -> None:
            result: object
            try:
                assert self._store
                result = self._store.commit(commit.writes)
            except Exception as error:
                result = error
            if not outcome.cancelled():
                outcome.set_result(result)

        if self._is_closed:  # Closing ends the job's bots, and that must not be stored as their crash.
            raise EOFError
        self._tasks.start(make)
        return outcome

    async def _start_process(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self._process = subprocess.Popen(
                # -P keeps a `functions` folder of the user's off the path.
                [sys.executable, "-P", "-c", _MAIN, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the server.
            )
            self._streams = await asyncio.open_unix_connection(sock=ours.dup())
        return self._streams

    def _end_process(self) -> None:
        if self._streams:
            self._streams[1].close()
        if self._process:
            with self._process:
                self._process.kill()
        self._process = self._streams = None
