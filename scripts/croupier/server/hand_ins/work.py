"""What the workers do for hand-ins. Each function is called in a worker."""

import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from gamecore import monitoring
from gamecore.arena.arena import Arena
from gamecore.arena.hand_ins.jobs import Due, Job
from gamecore.arena.settings import NEVER, Settings
from gamecore.clock import SystemClock
from gamecore.runner.faults import ArenaFault
from gamecore.runner.hand_in_game import Launcher, launch_without_sandbox
from gamecore.store.base import Unavailable

from .. import data_folder
from ..cached_store import CACHED_ITEMS
from ..relayed_store import RelayedStore
from ..scheduler import NoTimers
from .backend import FolderBackend
from .playing import play

SCRATCH = "unpacked"


@cache
def open_arena(data: Path) -> Arena:
    """The server has tested the sandbox, and only it may time anybody out."""
    store, settings = RelayedStore(data / data_folder.DATABASE), Settings(timeout_allowance_ms=NEVER)
    backend = FolderBackend(data, lambda: None)
    return Arena(store, NoTimers(), SystemClock(), settings, decoded_items=CACHED_ITEMS, backend=backend)


def due(data: Path) -> Due:
    return open_arena(data).jobs.due()


def run(data: Path, job: Job, core: int | None, is_sandboxed: bool) -> str | None:
    """The fault of the arena's own that stopped it, if there was one."""
    if core is not None:
        with suppress(OSError):  # It has gone offline.
            os.sched_setaffinity(0, {core})
    arena, launcher = open_arena(data), _sandbox() if is_sandboxed else launch_without_sandbox
    try:
        arena.jobs.run(job, partial(play, arena.backend.files, scratch_of(data), launcher))
    except (ArenaFault, Unavailable, OSError) as fault:
        return str(fault)
    except Exception as error:
        monitoring.log_failure("HandIns", error)
        return "The arena has a fault, and has logged it."
    return None


def clear_scratch(data: Path) -> None:
    """While no job is running."""
    shutil.rmtree(data / SCRATCH, ignore_errors=True)


def scratch_of(data: Path) -> Path:
    """Temporary files go there too, so that what a killed worker leaves is cleared."""
    (scratch := data / SCRATCH).mkdir(0o700, exist_ok=True)
    tempfile.tempdir = str(scratch)
    return scratch


def why_no_sandbox(data: Path) -> str | None:
    from gamecore.runner.sandbox import self_test

    return self_test.why_no_sandbox(_sandbox(), scratch_of(data))


@cache
def _sandbox() -> Launcher:
    from gamecore.runner.sandbox.launcher import Sandbox

    return Sandbox().launch
