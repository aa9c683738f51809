"""The processes that run a match's games. Each ends, with its bots, once its connection closes for whatever reason."""

import gc
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, Self, TypeVar

from gamecore.errors import CroupierError

from .worker import serve

TaskT = TypeVar("TaskT")
ResultT = TypeVar("ResultT")

# Handing out a quick game costs as much as several of its moves, so they go in batches that take about this long.
BATCH_S = 0.05
MAX_BATCH = 64
MAX_AHEAD = 4096  # Results that may wait in memory for a slow game before them.


@dataclass
class _Worker:
    pid: int
    owed: deque[int] = field(default_factory=deque)  # The numbers of the tasks whose results are to come.
    batch_size: int = 1
    batch_sent_at: float = 0


class Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._workers: dict[Connection, _Worker] = {}

    def __enter__(self) -> Self:
        """Forks, which saves each worker its imports, so enter it before starting any thread."""
        gc.freeze()  # Searching these objects for garbage would copy their memory in each worker, and slow the exit.
        for _ in range(self._size):
            ours, theirs = Pipe()
            with theirs:
                if not (pid := os.fork()):
                    serve(theirs, inherited=[ours, *self._workers])
                self._workers[ours] = _Worker(pid)
        return self

    def __exit__(self, *_: object) -> None:
        self.shrink_to(0)

    def shrink_to(self, size: int) -> None:
        spare = {connection: self._workers.pop(connection) for connection in list(self._workers)[size:]}
        for connection in spare:
            connection.close()
        for worker in spare.values():
            os.waitpid(worker.pid, 0)

    def map(self, function: Callable[[TaskT], ResultT], tasks: Iterable[TaskT]) -> Iterator[ResultT]:
        """The results, in the order of the tasks. A CroupierError in a task is raised here."""
        waiting, handed_out, due = iter(tasks), 0, 0
        early: dict[int, ResultT | CroupierError] = {}
        for worker in self._workers.values():
            worker.batch_size = 1
        while True:
            try:
                for connection, worker in self._workers.items():
                    has_room = not worker.owed and handed_out - due < MAX_AHEAD
                    if has_room and (batch := list(islice(waiting, worker.batch_size))):
                        connection.send((function, batch))
                        worker.owed.extend(range(handed_out, handed_out + len(batch)))
                        worker.batch_sent_at = time.monotonic()
                        handed_out += len(batch)
                if due == handed_out:
                    return
                early |= self._receive()
            except (EOFError, ConnectionError):
                raise CroupierError("a process that was playing games has died; try fewer --jobs") from None
            while due in early:
                if isinstance(result := early.pop(due), CroupierError):
                    raise result
                yield result
                due += 1

    def _receive(self) -> dict[int, Any]:
        """Waits for some results, and gives them under their tasks' numbers."""
        results = {}
        for ready in wait([connection for connection, worker in self._workers.items() if worker.owed]):
            assert isinstance(ready, Connection)
            worker = self._workers[ready]
            for result in ready.recv():
                results[worker.owed.popleft()] = result
            if not worker.owed:
                was_quick = time.monotonic() - worker.batch_sent_at < BATCH_S
                size = worker.batch_size
                worker.batch_size = min(2 * size, MAX_BATCH) if was_quick else max(size // 2, 1)
        return results
