"""The processes that run a match's games. Each ends, with its bots, once its connection closes for whatever reason."""

import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, Self, TypeVar

from gamecore.errors import CroupierError

TaskT = TypeVar("TaskT")
ResultT = TypeVar("ResultT")


class Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._workers: dict[Connection, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        for _ in range(self._size):
            ours, theirs = Pipe()
            with theirs:
                self._workers[ours] = subprocess.Popen(
                    # -P keeps the user's files from shadowing our imports.
                    [sys.executable, "-P", "-m", "croupier.match.worker", str(theirs.fileno())],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,  # A signal that ends this process must leave it alive to end its bots.
                )
        return self

    def __exit__(self, *_: object) -> None:
        for connection in self._workers:
            connection.close()
        for worker in self._workers.values():
            worker.wait()

    def map(self, function: Callable[[TaskT], ResultT], tasks: Iterable[TaskT]) -> Iterator[ResultT]:
        """The results, in the order of the tasks. A CroupierError in a task is raised here."""
        waiting = enumerate(tasks)
        busy: dict[Any, int] = {}
        early: dict[int, ResultT | CroupierError] = {}

        def hand_out(connection: Connection) -> None:
            for number, task in islice(waiting, 1):
                connection.send((function, task))
                busy[connection] = number

        for connection in self._workers:
            hand_out(connection)
        due = 0
        while busy:
            for ready in wait(busy):
                assert isinstance(ready, Connection)
                try:
                    early[busy.pop(ready)] = ready.recv()
                    hand_out(ready)
                except (EOFError, ConnectionError):
                    raise CroupierError("a process that was playing games has died; try fewer --jobs") from None
            while due in early:
                if isinstance(result := early.pop(due), CroupierError):
                    raise result
                yield result
                due += 1
