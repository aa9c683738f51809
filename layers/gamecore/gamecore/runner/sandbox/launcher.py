"""Starting bots in the sandbox."""

import os
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Self

from .. import messages
from ..faults import ArenaFault
from ..launch import Child, Start
from ..limits import Limits
from ..players import PYTHON_HOST
from . import layout
from .confined import Confined, KeptProcess, hear

_START_TIME_S = 60
_NEEDED_TO_IMPORT = ("PYTHONPATH", "PYTHONUSERBASE", "PYTHONPYCACHEPREFIX", "LD_LIBRARY_PATH")


class Sandbox:
    """Keep one for many games: its first bot takes half a second to start, and the rest a few hundredths.

    Threads may share it, and so may processes that are forked while no game is being played.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._spawner: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def launch(self, start: Start, limits: Limits) -> Child:
        """The bot is stopped until it is resumed, and runs on the cores that the calling thread may use.

        It can read all of its folder, which must hold nothing but the bot. Raises ArenaFault.
        """
        is_python = start.command[: len(PYTHON_HOST)] == PYTHON_HOST
        try:
            order = {
                "command": start.command[len(PYTHON_HOST) :] if is_python else start.command,
                "interpreters": None if is_python else _interpreters(),
                "folder": str(start.folder.absolute()),
                "environment": dict(start.environment),
                "cores": list(os.sched_getaffinity(0)),
                "limits": asdict(limits),
            }
            with ExitStack() as undo:
                keeper = undo.enter_context(self._new_keeper())
                with ExitStack() as handed_over:
                    ours, theirs = messages.open_pipes(undo, handed_over)
                    messages.send(keeper, order, theirs)
                started, descriptors = hear(keeper)
                if "pid" not in started:
                    raise ArenaFault("The sandbox ended as it started.")
                undo.pop_all()
        except OSError as error:
            raise ArenaFault(f"The sandbox failed: {error}.") from error
        pidfd, scratch = descriptors
        return Confined(KeptProcess(keeper, started["pid"], *ours), pidfd, scratch, limits)

    def close(self) -> None:
        """Once its bots have been stopped, and the processes that share it have ended."""
        with self._lock:
            self._dismiss()

    def _new_keeper(self) -> socket.socket:
        ours, theirs = messages.socket_pair()
        ours.settimeout(_START_TIME_S)
        with theirs, self._lock:
            if self._spawner:
                with suppress(ConnectionError):
                    messages.send(self._spawner[1], {}, [theirs.fileno()])
                    return ours
                self._dismiss()  # Something has killed it.
            self._spawner = _start_spawner()
            messages.send(self._spawner[1], {}, [theirs.fileno()])
        return ours

    def _dismiss(self) -> None:
        if self._spawner:
            (process, channel), self._spawner = self._spawner, None
            channel.close()
            with suppress(subprocess.TimeoutExpired):  # It leaves with its last bot.
                process.wait(2)


def _start_spawner() -> tuple["subprocess.Popen[bytes]", socket.socket]:
    if not (bubblewrap := shutil.which("bwrap")):
        raise ArenaFault("The sandbox needs bubblewrap, which is not installed.")
    ours, theirs = messages.socket_pair()
    # Each Python bot is a copy of this process, so it gets none of the arena's environment.
    environment = layout.environment(Limits()) | {"PATH": os.defpath + ":/sbin"}
    del environment["PYTHONPATH"], environment["HOME"]
    environment |= {name: os.environ[name] for name in _NEEDED_TO_IMPORT if name in os.environ}
    with theirs:
        command = [sys.executable, "-P", "-m", f"{__package__}.spawner", str(Path(bubblewrap).absolute())]
        process = subprocess.Popen(
            [*command, PYTHON_HOST[-1]],
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            cwd="/",
            env=environment,
            start_new_session=True,  # Ctrl-C is for the arena, whose end ends every bot.
        )
    return process, ours


@cache
def _interpreters() -> dict[str, str]:
    """The real files, by the names that a command may use."""
    found = dict.fromkeys(("python", "python3"), os.path.realpath(sys.executable))
    if node := shutil.which("node"):  # Perhaps a version manager's script.
        asked = subprocess.run([node, "-p", "process.execPath"], capture_output=True, stdin=subprocess.DEVNULL, cwd="/")
        if not asked.returncode:
            found["node"] = os.fsdecode(asked.stdout.strip())
    return found
