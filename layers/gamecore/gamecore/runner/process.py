"""A bot's process, spoken to in lines. Nothing that it does can block the caller past a deadline, or fill memory."""

import os
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar, NoReturn

from .faults import Fault
from .launch import Launch, Start
from .pipes import pipes_of

MAX_LINE_BYTES = 16 * 1024
OUTPUT_KEPT_BYTES = 64 * 1024
_EXIT_WAIT_S = 1
_GLANCE_S = 0.05  # A bot's helper may keep the pipes open, so their closing can't be relied on to show its exit.


class BotProcess:
    """Deadlines are times of `time.monotonic`."""

    _running: ClassVar[set["BotProcess"]] = set()
    _running_lock = threading.Lock()

    def __init__(self, start: Start, launch: Launch) -> None:
        """Raises Fault."""
        with self._running_lock:
            try:
                self._child = launch(start)
            except OSError as error:
                raise Fault("crash", f"It could not be started: {error.strerror}.") from None
            self._running.add(self)
        self.pid = self._child.process.pid
        self._pipes = pipes_of(self._child.process)
        self._unread = self._output = b""
        self._output_bytes = 0
        self._can_answer = True
        self._glance_at = time.monotonic() + _GLANCE_S

    @property
    def held_up_s(self) -> float:
        return self._child.held_up_s

    def send(self, line: bytes) -> None:
        self._child.resume()
        self._pipes.write(line + b"\n")

    def receive(self, deadline: float) -> bytes:
        """The next line that isn't blank. Raises Fault."""
        while True:
            if self._unread:
                line, ended, rest = self._unread.lstrip().partition(b"\n")
                if len(line) > MAX_LINE_BYTES:
                    raise Fault("illegal_move", f"It wrote a line of over {MAX_LINE_BYTES // 1024} KB.")
                self._unread = rest if ended else line
                if ended:
                    self._child.pause()
                    return line.strip()
            if not self._can_answer:
                raise Fault("crash", self._how_it_ended())
            if not self._wait(deadline + self.held_up_s) and self._is_late(deadline):
                raise Fault("timeout", "It did not answer in time.")

    def has_exited_cleanly(self) -> bool:
        return self._child.process.poll() == 0

    def has_spoken(self) -> bool:
        """Whether it has written anything that has not been received."""
        self._read(0)
        return bool(self._unread.strip())

    def hang_up(self, deadline: float) -> None:
        """End its input, and give it until the deadline to exit. Its answers no longer matter. Raises Fault."""
        self._child.resume()
        self._pipes.end_input()
        while self._can_answer and self._wait(deadline):
            self._unread = b""
        with suppress(subprocess.TimeoutExpired):  # It may have more to do once its output is closed.
            self._child.process.wait(max(0, deadline - time.monotonic()))

    def take_output(self) -> str:
        """The end of what it has written to standard error since the last call."""
        self._read(0)
        output, self._output = self._output, b""
        return output.decode(errors="replace")

    def close(self) -> None:
        with self._running_lock:
            self._child.kill()
            self._running.remove(self)
        self._pipes.close()

    @classmethod
    def kill_all_and_exit(cls, tidy_up: Callable[[], None] = lambda: None) -> NoReturn:
        """Safe from any thread."""
        with cls._running_lock:
            for process in cls._running:
                process._child.kill()
            tidy_up()
            os._exit(0)

    def _wait(self, deadline: float) -> bool:
        """For more bytes, or for a short while. False once the deadline has passed. Raises Fault."""
        left_s = deadline - time.monotonic()
        self._read(_GLANCE_S if left_s > _GLANCE_S else max(0, left_s))
        limit, now = self._child.max_output_bytes, time.monotonic()
        if limit is not None and self._output_bytes > limit:
            raise Fault("crash", f"It printed more than the limit of {limit // 1024:,} KB.")
        if now >= self._glance_at:
            self._glance_at = now + _GLANCE_S
            self._child.check()
            if self._child.process.poll() is not None:
                self._read(0)
                self._end_answers()
        return now < deadline

    def _is_late(self, deadline: float) -> bool:
        """A busy machine's share of the time does not count. Raises Fault."""
        now = time.monotonic()
        self._child.check()
        return now >= deadline + self.held_up_s

    def _read(self, seconds: float) -> None:
        for is_answer, data in self._pipes.read(seconds):
            if not is_answer:
                self._output = (self._output + data)[-OUTPUT_KEPT_BYTES:]
                self._output_bytes += len(data)
            elif data:
                self._unread += data
            else:
                self._end_answers()

    def _end_answers(self) -> None:
        self._can_answer = False
        self._unread += b"\n"

    def _how_it_ended(self) -> str:
        try:
            return self._child.how_it_ended(self._child.process.wait(_EXIT_WAIT_S))
        except subprocess.TimeoutExpired:
            return "It closed its standard output."
