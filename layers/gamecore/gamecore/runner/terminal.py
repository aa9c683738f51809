"""Launching a bot that shares the user's terminal, so that its prints show at once and a debugger works."""

import os
import subprocess
import sys
from contextlib import ExitStack, suppress

from .host_settings import TERMINAL
from .launch import Child, Start, open_process
from .watchdog import Watchdog


class _Watched(Child):
    """It is in a session of its own, out of reach of whatever signal ends the command."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        super().__init__(process)
        self._watchdog = Watchdog("kill", "-s", "KILL", "--", f"-{process.pid}")

    def kill(self) -> None:
        super().kill()
        self._watchdog.cancel()


def launch_at_terminal(start: Start) -> Child:
    with ExitStack() as copies:
        shared: list[int] = []
        with suppress(OSError):  # One of them is closed.
            for stream in (0, 1) if sys.platform != "win32" else ():
                shared.append(os.dup(stream))
                copies.callback(os.close, shared[-1])
        environment = {**start.environment, TERMINAL: " ".join(map(str, shared))}
        return _Watched(open_process(start._replace(environment=environment), None, tuple(shared)))
