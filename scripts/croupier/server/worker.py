"""A process that does slow work for the server's tasks, one job at a time, so that the server's thread is free.

It starts with the first job, is replaced if it dies, and never outlives the server.
"""

import asyncio
import os
import pickle
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from .tasks import TaskEvent, Tasks

MAX_WAITING_JOBS = 2000
JOB_TIMEOUT_S = 60
ATTEMPTS = 2
_LENGTH_BYTES = 4

T = TypeVar("T")


class NoAnswer(Exception):
    """The job raised, or the worker is swamped, can't start or keeps dying."""


@dataclass
class _Job:
    waiters: list[TaskEvent] = field(default_factory=list)
    results: tuple[Any, ...] = ()  # One, or none if it failed.


class Worker:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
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

    def close(self) -> None:
        self._is_closed = True
        self._end_process()

    async def _feed(self) -> None:
        while self._waiting:
            call = next(iter(self._waiting))
            job = self._waiting.pop(call)
            job.results = await self._run(call)
            for waiter in job.waiters:
                waiter.set()
        self._feeder = None

    async def _run(self, call: bytes) -> tuple[Any, ...]:
        for _ in range(ATTEMPTS):
            if self._is_closed:
                break
            try:
                async with asyncio.timeout(JOB_TIMEOUT_S):
                    reader, writer = self._streams or await self._start_process()
                    writer.write(_framed(call))
                    length = int.from_bytes(await reader.readexactly(_LENGTH_BYTES))
                    return tuple(pickle.loads(await reader.readexactly(length)))
            except (OSError, EOFError, RuntimeError):  # uvloop raises the last for a connection that has closed.
                self._end_process()
        return ()

    async def _start_process(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self._process = subprocess.Popen(
                # -P keeps a `functions` folder of the user's off the path.
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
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


def _framed(message: bytes) -> bytes:
    return len(message).to_bytes(_LENGTH_BYTES) + message


def _work(connection: socket.socket) -> None:
    from gamecore import monitoring

    calls = connection.makefile("rb")
    while length := int.from_bytes(calls.read(_LENGTH_BYTES)):
        call = calls.read(length)
        try:
            function, arguments = pickle.loads(call)
            results = pickle.dumps([function(*arguments)])
        except Exception as error:
            monitoring.log_failure("Worker", error)
            results = pickle.dumps([])
        connection.sendall(_framed(results))


def _end_when_input_closes() -> None:
    """The system closes the pipe however the server ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_when_input_closes, daemon=True).start()
    try:
        _work(socket.socket(fileno=int(sys.argv[1])))
    finally:
        os._exit(0)  # Tidying up would checkpoint the store, which is for the server to do.
