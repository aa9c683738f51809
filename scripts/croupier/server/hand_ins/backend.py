"""The arena's backend for hand-ins, on a data folder."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

from gamecore.arena.refusals import HandInsOff

from .files import FolderFiles


@cache
def why_no_sandbox_here(data: Path | None = None) -> str | None:
    """Bots must not be able to read `data`, which need not exist yet."""
    from gamecore.runner.sandbox.launcher import Sandbox  # Few commands need these.
    from gamecore.runner.sandbox.self_test import why_no_sandbox

    nearest = data and next(filter(os.path.isdir, (data, *data.absolute().parents)))
    with Sandbox() as sandbox:
        return why_no_sandbox(sandbox.launch, nearest if nearest and os.access(nearest, os.W_OK) else None)


class FolderBackend:
    def __init__(self, data: Path, why_no_sandbox: Callable[[], str | None] = why_no_sandbox_here) -> None:
        self.files = FolderFiles(data)
        self._why_no_sandbox = why_no_sandbox

    def require_sandbox(self) -> None:
        if reason := self._why_no_sandbox():
            raise HandInsOff(f"The arena's machine can't run hand-ins. {reason}")

    def wake(self, at: int) -> None:
        """The server watches the store, whichever process writes to it."""
