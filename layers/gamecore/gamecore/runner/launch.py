"""Starting a bot's process. A sandbox replaces this step, and the rest of the runner stays as it is."""

import errno
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple, Protocol

from .faults import Fault


class Start(NamedTuple):
    command: tuple[str, ...]  # It names the bot's files relative to the folder, so a sandbox may mount that anywhere.
    folder: Path  # The working directory.
    environment: Mapping[str, str]  # What the runner adds to whatever the launcher gives.


class Process(Protocol):
    """What the runner needs of a `Popen`. A bot in the sandbox is not the runner's own child."""

    @property
    def pid(self) -> int: ...
    @property
    def stdin(self) -> IO[bytes] | None: ...
    @property
    def stdout(self) -> IO[bytes] | None: ...
    @property
    def stderr(self) -> IO[bytes] | None: ...
    def poll(self) -> int | None: ...
    def wait(self, timeout: float | None = None) -> int: ...


class Child:
    """A running bot. `process` has pipes for its input and output, and for its errors unless those are shown live."""

    max_output_bytes: int | None = None  # Writing more than this to standard error is a fault.
    held_up_s = 0.0  # How long the machine has kept it from its latest line, as of the last `check` or `pause`.

    def __init__(self, process: Process) -> None:
        self.process = process

    def pause(self) -> None:
        """Called when it has answered, and so has nothing to do. May raise Fault."""

    def resume(self) -> None:
        """Called before each line that it is sent, paused or not."""

    def check(self) -> None:
        """Called some twenty times a second while it is waited for. May raise Fault."""

    def how_it_ended(self, status: int) -> str:
        return f"It exited with status {status}." if status >= 0 else f"A signal ended it: {signal.strsignal(-status)}."

    def kill(self) -> None:
        """With all that it has started. It may have ended already, and any thread may call this."""
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.process.pid)], capture_output=True, check=False)
            with suppress(OSError):
                os.kill(self.process.pid, signal.SIGTERM)
        else:
            # macOS refuses to signal a group whose members have all exited.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


Launch = Callable[[Start], Child]  # Raises OSError or Fault.


def launch_plainly(start: Start) -> Child:
    """With the caller's own rights and environment."""
    return Child(open_process(start, subprocess.PIPE))


def open_process(start: Start, errors: int | None, shared: tuple[int, ...] = ()) -> "subprocess.Popen[bytes]":
    program, *arguments = start.command
    if sys.platform == "win32" and ("/" in program or "\\" in program):
        program = str(start.folder / program)  # Windows would look in the caller's folder.
    try:
        return subprocess.Popen(
            [program, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            cwd=start.folder,
            env=environment_of(start),
            pass_fds=shared,
            start_new_session=True,  # So that its own children end with it.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # So that Ctrl-C on Windows passes it by.
        )
    except OSError as error:
        if cause := _what_is_wrong(start.folder / program, error):
            raise Fault("crash", f"{program} {cause}") from None
        raise


def environment_of(start: Start) -> dict[str, str]:
    environment = {**os.environ, "PWD": str(start.folder), **start.environment}
    if import_path := environment.get("PYTHONPATH"):  # It is relative to the caller's folder.
        environment["PYTHONPATH"] = os.pathsep.join(
            str(Path(entry).absolute()) for entry in import_path.split(os.pathsep)
        )
    return environment


def _what_is_wrong(file: Path, error: OSError) -> str | None:
    """With a program that is there, for which the system's own words mislead."""
    if error.errno == errno.ENOEXEC:
        return "is not a program for this machine. Build it here or, if it is a script, start it with a #! line."
    with suppress(OSError), file.open("rb") as opened:
        if error.errno == errno.ENOENT and (line := opened.readline(200)).startswith(b"#!"):
            if line.endswith(b"\r\n"):
                return "has Windows line endings. Save it with LF ones."
            return f"starts with {line.decode(errors='replace').strip()!r}, which is not installed. Change that line."
    return None
