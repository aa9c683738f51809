"""Starting a worker's Python bots as copies of one process, which takes a tenth of the time of a new one."""

import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import IO, Any

from gamecore.runner import messages
from gamecore.runner.faults import ArenaFault
from gamecore.runner.launch import Child, Start, environment_of, launch_plainly
from gamecore.runner.players import PYTHON_HOST

_POLL_S = 0.002


class _Spawner:
    """The process that runs `croupier.bots.spawner`. Any thread may ask it."""

    def __init__(self, start: Start) -> None:
        self._channel, theirs = messages.socket_pair()
        self._lock = threading.Lock()
        with theirs:
            self.process = subprocess.Popen(
                [*PYTHON_HOST[:-1], "croupier.bots.spawner"],
                stdin=theirs.fileno(),
                stdout=subprocess.PIPE,  # Python looks only once at what kind of file each is, and a bot's are pipes.
                stderr=subprocess.STDOUT,
                env=environment_of(start),
            )
        assert self.process.stdout
        self.process.stdout.close()

    def ask(self, order: dict[str, Any], pipes: Sequence[int] = ()) -> dict[str, Any]:
        try:
            with self._lock:
                messages.send(self._channel, order, pipes)
                return messages.receive(self._channel)[0]
        except (EOFError, OSError):
            raise ArenaFault("The process that starts Python bots has died.") from None

    def close(self) -> None:
        with self._lock:
            self._channel.close()
        self.process.wait()


class _Copy:
    """The spawner's child, so only the spawner can say how it ended."""

    def __init__(self, spawner: _Spawner, pid: int, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> None:
        self._spawner, self.pid = spawner, pid
        self.stdin, self.stdout, self.stderr = stdin, stdout, stderr
        self._status: int | None = None
        self._lock = threading.Lock()

    def poll(self) -> int | None:
        with self._lock:
            if self._status is None:
                self._status = self._spawner.ask({"poll": self.pid})["status"]
            return self._status

    def wait(self, timeout: float | None = None) -> int:
        began = time.monotonic()
        while (status := self.poll()) is None:
            if timeout is not None and time.monotonic() - began >= timeout:
                raise subprocess.TimeoutExpired("bot", timeout)
            time.sleep(_POLL_S)
        return status


class _Spawned(Child):
    def kill(self) -> None:
        with suppress(ArenaFault):  # The signal has gone, though nobody is left to wait for it.
            super().kill()


class Launcher:
    def __init__(self) -> None:
        self._spawner: _Spawner | None = None

    def launch(self, start: Start) -> Child:
        # On macOS, some of the system's libraries don't work in a fork.
        if sys.platform != "linux" or start.command[: len(PYTHON_HOST)] != PYTHON_HOST:
            return launch_plainly(start)
        if self._spawner and self._spawner.process.poll() is not None:
            self.close()
        self._spawner = self._spawner or _Spawner(start)
        order = {
            "arguments": start.command[len(PYTHON_HOST) :],
            "folder": str(start.folder),
            "environment": {"PWD": str(start.folder), **start.environment},
        }
        with ExitStack() as undo, ExitStack() as handed_over:
            ours, theirs = messages.open_pipes(undo, handed_over)
            pid = self._spawner.ask(order, theirs)["pid"]
            undo.pop_all()
        return _Spawned(_Copy(self._spawner, pid, *ours))

    def close(self) -> None:
        """Once its bots have been stopped."""
        if self._spawner:
            self._spawner.close()
            self._spawner = None


LAUNCHER = Launcher()  # A worker's own, as it starts nothing before the pool has forked.
