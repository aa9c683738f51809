"""A bot's process, spoken to in lines. Nothing that it does can block the caller past a deadline, or fill memory."""

import os
import selectors
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, ClassVar, NoReturn

from .faults import Fault

MAX_LINE_BYTES = 16 * 1024
OUTPUT_KEPT_BYTES = 64 * 1024
_READ_BYTES = 64 * 1024
_EXIT_WAIT_S = 1


class BotProcess:
    """Deadlines are times of `time.monotonic`."""

    _running: ClassVar[set["BotProcess"]] = set()
    _running_lock = threading.Lock()

    def __init__(self, command: Sequence[str]) -> None:
        """Raises Fault."""
        with self._running_lock:
            try:
                self._process = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    # The order of a Python set must not differ from run to run, and a print must arrive before a hang.
                    env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"},
                    start_new_session=True,  # So that its own children end with it.
                )
            except OSError as error:
                raise Fault("crash", f"It could not be started: {error.strerror}.") from None
            self._running.add(self)
        assert self._process.stdin and self._process.stdout and self._process.stderr  # noqa: PT018
        self._stdin, self._stdout, self._stderr = self._process.stdin, self._process.stdout, self._process.stderr
        self._selector = selectors.DefaultSelector()
        os.set_blocking(self._stdin.fileno(), False)
        for stream in self._stdout, self._stderr:
            self._selector.register(stream, selectors.EVENT_READ)
        self._unsent = self._unread = self._output = b""

    def send(self, line: bytes) -> None:
        """What doesn't fit in the pipe goes out during the next wait."""
        self._unsent += line + b"\n"
        self._write()

    def receive(self, deadline: float) -> bytes:
        """The next line that isn't blank. Raises Fault."""
        while True:
            line, ended, rest = self._unread.lstrip().partition(b"\n")
            if len(line) > MAX_LINE_BYTES:
                raise Fault("illegal_move", f"It wrote a line of over {MAX_LINE_BYTES // 1024} KB.")
            self._unread = rest if ended else line
            if ended:
                return line.strip()
            if not self._is_watched(self._stdout):
                raise Fault("crash", self._how_it_ended())
            if not self._exchange(deadline):
                raise Fault("timeout", "It did not answer in time.")

    def has_spoken(self) -> bool:
        """Whether it has written anything that has not been received."""
        self._exchange(deadline=0)
        return bool(self._unread.strip())

    def hang_up(self, deadline: float) -> None:
        """End its input, and give it until the deadline to exit. Its answers no longer matter."""
        while self._selector.get_map():
            if not self._unsent:
                self._stdin.close()
            self._unread = b""
            if not self._exchange(deadline):
                break

    def take_output(self) -> str:
        """The end of what it has written to standard error since the last call."""
        self._exchange(deadline=0)
        output, self._output = self._output, b""
        return output.decode(errors="replace")

    def close(self) -> None:
        with self._running_lock:
            self._kill()
            self._running.remove(self)
        self._selector.close()
        for stream in self._stdin, self._stdout, self._stderr:
            stream.close()

    @classmethod
    def kill_all_and_exit(cls) -> NoReturn:
        """Safe from any thread."""
        with cls._running_lock:
            for process in cls._running:
                process._kill()
            os._exit(0)

    def _kill(self) -> None:
        # macOS refuses to signal a group whose members have all exited.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _exchange(self, deadline: float) -> bool:
        """Move whatever bytes are ready, waiting for some if need be. False once the deadline has passed."""
        for key, _ in self._selector.select(max(0, deadline - time.monotonic())):
            if key.fileobj is self._stdin:
                self._write()
            elif not (chunk := os.read(key.fd, _READ_BYTES)):
                self._selector.unregister(key.fileobj)
                if key.fileobj is self._stdout:
                    self._unread += b"\n"
            elif key.fileobj is self._stdout:
                self._unread += chunk
            else:
                self._output = (self._output + chunk)[-OUTPUT_KEPT_BYTES:]
        return time.monotonic() < deadline

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._stdin.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""
        if self._unsent and not self._is_watched(self._stdin):
            self._selector.register(self._stdin, selectors.EVENT_WRITE)
        elif not self._unsent and self._is_watched(self._stdin):
            self._selector.unregister(self._stdin)

    def _is_watched(self, stream: IO[bytes]) -> bool:
        return stream.fileno() in self._selector.get_map()

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(_EXIT_WAIT_S)
        except subprocess.TimeoutExpired:
            return "It closed its standard output."
        return f"It exited with status {status}." if status >= 0 else f"A signal ended it: {signal.strsignal(-status)}."
