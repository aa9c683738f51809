"""Starting a bot on a machine that it has to itself. It is stopped between its turns, and watched during them."""

import os
import re
import shutil
import signal
import stat
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from ..faults import Fault
from ..launch import Child, Process, Start
from ..limits import Limits
from ..sandbox.layout import MB, environment

_UNWATCHED_S = 0.02  # The longest that a bot may run, over several turns, without being checked at the end of one.
_BYTES_A_FILE = 1024
_SIZES = re.compile(rb"^Vm(HWM|RSS):\s+(\d+) kB", re.MULTILINE)


def launch_limited(start: Start, limits: Limits, scratch: Path, unpacked: Path) -> Child:
    """All in `scratch` counts towards its limit, but for the bot's own files in `unpacked`. Raises Fault."""
    variables = environment(limits) | {
        "PATH": f"{Path(sys.executable).parent}:{os.environ.get('PATH', os.defpath)}",
        "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", "/lib64"),
        "HOME": str(scratch),
        "TMPDIR": str(scratch),
        "PYTHONDONTWRITEBYTECODE": "1",
        **start.environment,
    }
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(
            start.command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=start.folder, env=variables, start_new_session=True
        )
    except OSError as error:
        raise Fault("crash", f"Can't run {start.command[0][:200]}: {error.strerror}. {_what_runs()}") from None
    return _Limited(process, limits, scratch, unpacked)


def _what_runs() -> str:
    python = f"python3 ({sys.version_info.major}.{sys.version_info.minor}, with numpy)"
    node = ", node," if shutil.which("node") else ""
    return (
        f"This arena runs only {python}{node} and files that are linked statically for Linux on {os.uname().machine}."
    )


class _Limited(Child):
    """Lambda offers no filter on system calls, so a bot may start processes. They count towards its limits."""

    def __init__(self, process: Process, limits: Limits, scratch: Path, unpacked: Path) -> None:
        super().__init__(process)
        self.max_output_bytes = 1024 * limits.output_kb
        self._limits, self._scratch, self._unpacked = limits, scratch, str(unpacked)
        self._resumed_at = self._unwatched_s = 0.0

    def pause(self) -> None:
        self._signal(signal.SIGSTOP)
        self._unwatched_s += time.monotonic() - self._resumed_at
        if self._unwatched_s > _UNWATCHED_S:
            self.check()

    def resume(self) -> None:
        self._resumed_at = time.monotonic()
        self._signal(signal.SIGCONT)

    def check(self) -> None:
        self._unwatched_s, processes = 0, self._processes()
        if sum(map(_memory_bytes, processes)) > self._limits.memory_mb * MB:
            raise Fault("crash", f"It used more than the limit of {self._limits.memory_mb:,} MB of memory.")
        if self._scratch_bytes() + sum(map(_deleted_bytes, processes)) > self._limits.scratch_mb * MB:
            raise Fault("crash", f"It wrote more than the limit of {self._limits.scratch_mb:,} MB of scratch files.")

    def how_it_ended(self, status: int) -> str:
        if status == -signal.SIGKILL:  # Memory can go faster than it is watched.
            return f"It was killed, most likely for passing the limit of {self._limits.memory_mb:,} MB of memory."
        return super().how_it_ended(status)

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def _processes(self) -> list[Path]:
        found = []
        for entry in os.scandir("/proc"):
            with suppress(ValueError, OSError):
                if os.getsid(int(entry.name)) == self.process.pid:
                    found.append(Path(entry.path))
        return found

    def _scratch_bytes(self) -> int:
        total, folders = 0, [str(self._scratch)]
        while folders:
            with suppress(OSError), os.scandir(folders.pop()) as entries:
                for entry in entries:
                    with suppress(OSError):
                        total += _BYTES_A_FILE + 512 * entry.stat(follow_symlinks=False).st_blocks
                        if entry.is_dir(follow_symlinks=False) and entry.path != self._unpacked:
                            folders.append(entry.path)
        return total


def _memory_bytes(process: Path) -> int:
    """At its peak."""
    with suppress(OSError):
        return 1024 * max((int(size) for _, size in _SIZES.findall((process / "status").read_bytes())), default=0)
    return 0


def _deleted_bytes(process: Path) -> int:
    """Of the files that it holds open, and that have no name, as a temporary file has none."""
    sizes = {}
    with suppress(OSError):
        for descriptor in (process / "fd").iterdir():
            with suppress(OSError):
                if stat.S_ISREG((file := descriptor.stat()).st_mode) and not file.st_nlink:
                    sizes[file.st_ino] = 512 * file.st_blocks
    return sum(sizes.values())
