"""A worker's own side of its connection to the server."""

import os
import pickle
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from io import BufferedRWPair
from typing import NamedTuple, NoReturn

from gamecore import monitoring
from gamecore.store.base import Key, Write

LENGTH_BYTES = 4


class Commit(NamedTuple):
    """A job's request to the server, which answers with what its store returned or raised."""

    writes: Sequence[Write]


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(LENGTH_BYTES) + message


def commit(writes: Sequence[Write]) -> dict[Key, bytes]:
    _send(pickle.dumps(Commit(writes)))
    outcome: dict[Key, bytes] | Exception = pickle.loads(_receive())
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def main() -> None:
    threading.Thread(target=_end_when_input_closes, daemon=True).start()
    try:
        while True:
            call = _receive()
            try:
                function, arguments = pickle.loads(call)
                results = pickle.dumps([function(*arguments)])
            except Exception as error:
                monitoring.log_failure("Worker", error)
                results = pickle.dumps([])
            _send(results)
    finally:
        _end()


@cache
def _connection() -> BufferedRWPair:
    return socket.socket(fileno=int(sys.argv[1])).makefile("rwb")


def _send(message: bytes) -> None:
    try:
        _connection().write(framed(message))
        _connection().flush()
    except OSError:
        _end()


def _receive() -> bytes:
    try:
        length = int.from_bytes(_connection().read(LENGTH_BYTES))
        message = _connection().read(length)
    except OSError:
        _end()
    return message if 0 < length == len(message) else _end()


def _end_when_input_closes() -> None:
    """The system closes the pipe however the server ends."""
    os.read(sys.stdin.fileno(), 1)
    _end()


def _end() -> NoReturn:
    """Tidying up would checkpoint the store, which is for the server to do."""
    if bots := sys.modules.get("gamecore.runner.process"):
        with suppress(AttributeError):  # It is still being imported.
            bots.BotProcess.kill_all_and_exit()
    os._exit(0)
