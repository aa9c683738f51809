"""What a process in the pool does, once it has been forked."""

import os
import threading
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, NoReturn

from gamecore.errors import CroupierError
from gamecore.runner.process import BotProcess

from .spawning import LAUNCHER

REPORT_S = 0.2  # The longest that a result waits for the rest of its batch.


def serve(connection: Connection, inherited: Iterable[Connection]) -> NoReturn:
    """`inherited` are the parent's ends, which must close when the parent does."""
    try:
        os.setsid()  # A signal that ends the parent must leave this process alive to end its bots.
        for other in inherited:
            other.close()
        nothing = os.open(os.devnull, os.O_RDWR)
        for stream in 0, 1:
            os.dup2(nothing, stream)
        with suppress(EOFError, ConnectionError):
            _Batches(connection).serve()
    except Exception:
        traceback.print_exc()
    finally:
        BotProcess.kill_all_and_exit(LAUNCHER.close)


class _Batches:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._waiting: SimpleQueue[tuple[Callable[[Any], object], list[Any]]] = SimpleQueue()
        self._results: list[object] = []
        self._results_lock = threading.Lock()

    def serve(self) -> NoReturn:
        # Tasks run on another thread, so that this one notices at once when the connection closes.
        threading.Thread(target=self._run, daemon=True).start()
        while True:
            if self._connection.poll(REPORT_S):
                self._waiting.put(self._connection.recv())
            self._report()

    def _run(self) -> None:
        with suppress(ConnectionError):
            while True:
                function, tasks = self._waiting.get()
                for task in tasks:
                    result = _result_of(function, task)
                    with self._results_lock:
                        self._results.append(result)
                self._report()

    def _report(self) -> None:
        with self._results_lock:
            if self._results:
                self._connection.send(self._results)
                self._results = []


def _result_of(function: Callable[[Any], object], task: object) -> object:
    try:
        return function(task)
    except CroupierError as error:
        return error
    except Exception:
        traceback.print_exc()
        return CroupierError("the match stopped on the error above, which is Croupier's own")
