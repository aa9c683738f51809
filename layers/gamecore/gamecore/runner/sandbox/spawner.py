"""The program that forks a keeper for each bot. It is sent only a socket, so it learns nothing that a bot could find.

Its arguments are bubblewrap's path and the module that runs Python bots. Its standard input is a socket to the arena.
"""

import gc
import os
import socket
import sys
from contextlib import suppress
from importlib import import_module

from gamecore.catalog import GAMES

from .. import messages
from . import layout, system_calls
from .keeper import Prepared, keep


def main() -> None:
    prepared = _prepare(*sys.argv[1:])
    arena = socket.socket(fileno=0)
    gc.freeze()  # Searching these objects for garbage would copy their memory into each fork.
    with suppress(EOFError, ConnectionError):
        while True:
            _, (channel,) = messages.receive(arena)
            if not os.fork():
                arena.detach()
                os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
                keep(socket.socket(fileno=channel), prepared)
            os.close(channel)
            _reap(os.WNOHANG)
    _reap(0)


def _prepare(bubblewrap: str, host_name: str) -> Prepared:
    host = import_module(host_name)
    host.prepare()
    import_module("numpy.random")
    packages = {name.partition(".")[0] for name in (host_name, __package__, *(g.package for g in GAMES.values()))}
    return Prepared(bubblewrap, layout.shared_paths(packages), system_calls.filters(), host)


def _reap(flags: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, flags)[0]:
            pass


if __name__ == "__main__":
    main()
    os._exit(0)  # Tidying up so many modules takes a while.
