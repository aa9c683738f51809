"""A process's three pipes. No call waits for longer than it is told to."""

import os
import select
import sys
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from typing import IO, Protocol

from .launch import Process

_READ_BYTES = 64 * 1024

Chunk = tuple[bool, bytes]  # Whether it is from standard output, and the bytes. A stream's last is empty.


class Pipes(Protocol):
    def write(self, data: bytes) -> None:
        """What doesn't fit in the pipe goes out later."""

    def end_input(self) -> None:
        """Once all that was written has gone out."""

    def read(self, seconds: float) -> list[Chunk]:
        """Whatever has come, waiting for some if need be."""

    def close(self) -> None:
        """After the process has been killed."""


def pipes_of(process: Process) -> Pipes:
    assert process.stdin and process.stdout  # noqa: PT018
    kind = ThreadedPipes if sys.platform == "win32" else PolledPipes
    return kind(process.stdin, process.stdout, process.stderr)


class PolledPipes:
    def __init__(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes] | None) -> None:
        self._stdin, self._outputs = stdin, [stdout, stderr] if stderr else [stdout]
        self._input, self._answers = stdin.fileno(), stdout.fileno()
        os.set_blocking(self._input, False)
        self._poll = select.poll()
        for stream in self._outputs:
            self._poll.register(stream, select.POLLIN)
        self._unsent = b""
        self._is_full = self._is_ending = False

    def write(self, data: bytes) -> None:
        self._unsent += data
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""
        if self._unsent:
            self._poll.register(self._input, select.POLLOUT)
            self._is_full = True
        elif self._is_full:
            self._poll.unregister(self._input)
            self._is_full = False
            if self._is_ending:
                self._stdin.close()

    def end_input(self) -> None:
        self._is_ending = True
        if not self._unsent:
            self._stdin.close()

    def read(self, seconds: float) -> list[Chunk]:
        chunks = []
        for descriptor, _ in self._poll.poll(1000 * seconds):
            if descriptor == self._input:
                self.write(b"")
                continue
            if not (data := os.read(descriptor, _READ_BYTES)):
                self._poll.unregister(descriptor)
            chunks.append((descriptor == self._answers, data))
        return chunks

    def close(self) -> None:
        for stream in self._stdin, *self._outputs:
            stream.close()


class ThreadedPipes:
    """Slower, but Windows can't poll a pipe."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes] | None) -> None:
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        self._unread: Queue[Chunk] = Queue(16)
        self._is_closed = False
        Thread(target=self._feed, args=(stdin,), daemon=True).start()
        for stream in filter(None, (stdout, stderr)):
            Thread(target=self._drain, args=(stream, stream is stdout), daemon=True).start()

    def write(self, data: bytes) -> None:
        self._unsent.put(data)

    def end_input(self) -> None:
        self._unsent.put(None)

    def read(self, seconds: float) -> list[Chunk]:
        try:
            return [self._unread.get(timeout=seconds)]
        except Empty:
            return []

    def close(self) -> None:
        self._is_closed = True
        self.end_input()
        while self.read(0):
            pass

    def _feed(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            for data in iter(self._unsent.get, None):
                stream.write(data)
                stream.flush()

    def _drain(self, stream: IO[bytes], is_answers: bool) -> None:
        with stream:
            while not self._is_closed:
                self._unread.put((is_answers, data := os.read(stream.fileno(), _READ_BYTES)))
                if not data:
                    return
