"""The program that forks a match's Python bots, so that Python starts and imports Croupier only once.

Its standard input is a socket. It is told of no game, and runs no bot's code, so each copy starts as a new host would.
"""

import gc
import os
import socket
import sys
from contextlib import suppress
from typing import Any

from gamecore.catalog import installed_names
from gamecore.runner import messages

from . import host


def _serve(runner: socket.socket) -> tuple[dict[str, Any], list[int]]:
    """Returns only in a copy, with its order and its three pipes."""
    with suppress(EOFError, ConnectionError):
        while True:
            order, pipes = messages.receive(runner)
            if "poll" in order:
                ended, status = os.waitpid(order["poll"], os.WNOHANG)
                messages.send(runner, {"status": os.waitstatus_to_exitcode(status) if ended else None})
                continue
            if not (pid := os.fork()):
                os.setpgid(0, 0)  # So that its own children end with it.
                return order, pipes
            with suppress(OSError):
                os.setpgid(pid, pid)  # Here too, as it may be killed before it has run.
            for pipe in pipes:
                os.close(pipe)
            messages.send(runner, {"pid": pid})
    os._exit(0)  # Tidying up so many modules takes a while.


def main() -> None:
    installed_names()  # Finding them is slow, and every bot names one.
    gc.freeze()  # Searching these objects for garbage would copy their memory into each fork.
    runner = socket.socket(fileno=0)
    order, pipes = _serve(runner)
    runner.detach()
    for stream, pipe in enumerate(pipes):
        os.dup2(pipe, stream)
        os.close(pipe)
    os.chdir(order["folder"])
    os.environ.update(order["environment"])
    sys.argv[1:] = order["arguments"]
    host.main()


if __name__ == "__main__":
    main()
