"""A bot in its sandbox, as the arena sees it: stopped between its turns, and watched during them."""

import os
import re
import select
import signal
import socket
import subprocess
import time
from contextlib import suppress
from typing import IO, Any

from .. import messages
from ..faults import ArenaFault, Fault
from ..launch import Child
from ..limits import Limits
from .hold_ups import HoldUps
from .layout import MB
from .threads import each_thread

_UNWATCHED_S = 0.005  # The longest that a bot may run, over several turns, without being checked at the end of one.
_BYTES_A_FILE = 1024  # An empty file takes the kernel's memory, and none of the scratch folder's size.
_SIZES = re.compile(rb"^Vm(HWM|RSS|Swap|PTE):\s+(\d+) kB", re.MULTILINE)


class KeptProcess:
    """The bot is its keeper's child, so its end is learnt from the keeper. Raises ArenaFault if the keeper is gone."""

    def __init__(self, keeper: socket.socket, pid: int, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> None:
        self.keeper, self.pid = keeper, pid
        self.stdin, self.stdout, self.stderr = stdin, stdout, stderr
        self.ending: dict[str, Any] = {}

    def poll(self) -> int | None:
        return self._status(0)

    def wait(self, timeout: float | None = None) -> int:
        if (status := self._status(timeout)) is None:
            raise subprocess.TimeoutExpired("bot", timeout or 0)
        return status

    def _status(self, seconds: float | None) -> int | None:
        if not self.ending:
            waiting = select.poll()
            waiting.register(self.keeper, select.POLLIN)
            if not waiting.poll(None if seconds is None else 1000 * seconds):
                return None
            self.ending, _ = hear(self.keeper)
        return int(self.ending["status"])


class Confined(Child):
    process: KeptProcess

    def __init__(self, process: KeptProcess, pidfd: int, scratch: int, limits: Limits) -> None:
        super().__init__(process)
        self._pidfd, self._scratch, self._limits = pidfd, scratch, limits
        self._resumed_at = self._unwatched_s = 0.0
        self._is_killed = False
        self._hold_ups = HoldUps(process.pid)

    def pause(self) -> None:
        self._signal(signal.SIGSTOP)
        self._unwatched_s += time.monotonic() - self._resumed_at
        if self._unwatched_s > _UNWATCHED_S:
            self.check()

    def resume(self) -> None:
        self._resumed_at, self.held_up_s = time.monotonic(), 0
        self._hold_ups.begin_turn(self._resumed_at)
        self._signal(signal.SIGCONT)

    def check(self) -> None:
        self._unwatched_s, self.held_up_s = 0, self._hold_ups.measure()
        if self._memory_bytes() > self._limits.memory_mb * MB:
            raise Fault("crash", f"It used more than the limit of {self._limits.memory_mb:,} MB of memory.")
        disk = os.fstatvfs(self._scratch)
        used = (disk.f_blocks - disk.f_bfree) * disk.f_frsize + (disk.f_files - disk.f_ffree) * _BYTES_A_FILE
        if used > self._limits.scratch_mb * MB:
            raise Fault("crash", f"It wrote more than the limit of {self._limits.scratch_mb:,} MB of scratch files.")

    def how_it_ended(self, status: int) -> str:
        if status == -signal.SIGSYS:
            return (
                "It started a child process, which a bot in the sandbox can't do."
                " Do all the work in one process; threads are allowed."
            )
        if self.process.ending["cpu_s"] > self._limits.game_time_s:
            return f"It used more than the limit of {self._limits.game_time_s:,} s for a whole game, over all threads."
        return super().how_it_ended(status)

    def kill(self) -> None:
        if not self._is_killed:
            self._is_killed = True
            self._signal(signal.SIGKILL)
            with suppress(ArenaFault):
                self.process.wait()
            self.process.keeper.close()
            os.close(self._pidfd)
            os.close(self._scratch)

    def _signal(self, number: int) -> None:
        try:  # noqa: SIM105  # Twice a move, and `suppress` is slower.
            signal.pidfd_send_signal(self._pidfd, number)
        except ProcessLookupError:
            pass

    def _memory_bytes(self) -> int:
        """Its peak, with what is swapped out and its page tables."""
        for status in each_thread(self.process.pid, "status"):  # The first may have exited, and then shows no sizes.
            if kb := {name: int(size) for name, size in _SIZES.findall(status)}:
                return 1024 * (max(kb[b"HWM"], kb[b"RSS"] + kb[b"Swap"]) + kb[b"PTE"])
        return 0


def hear(keeper: socket.socket) -> tuple[dict[str, Any], list[int]]:
    """Raises ArenaFault."""
    try:
        message, descriptors = messages.receive(keeper)
    except TimeoutError:
        raise ArenaFault("The sandbox did not start in time.") from None
    except (EOFError, OSError):
        raise ArenaFault("The sandbox ended unexpectedly.") from None
    if "error" in message:
        raise ArenaFault(f"The sandbox failed: {message['error'].rstrip('.')}.")
    return message, descriptors
