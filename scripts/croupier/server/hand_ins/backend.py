"""The arena's backend for hand-ins, on a data folder."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from gamecore.arena.refusals import HandInsOff

from .files import FolderFiles


@cache
def why_no_sandbox_here() -> str | None:
    from gamecore.runner.sandbox.launcher import Sandbox  # Few commands need these.
    from gamecore.runner.sandbox.self_test import why_no_sandbox

    with Sandbox() as sandbox:
        return why_no_sandbox(sandbox.launch)


class FolderBackend:
    def __init__(self, data: Path, why_no_sandbox: Callable[[], str | None] = why_no_sandbox_here) -> None:
        self.files = FolderFiles(data)
        self._why_no_sandbox = why_no_sandbox

    def require_sandbox(self) -> None:
        if reason := self._why_no_sandbox():
            raise HandInsOff(f"The arena's machine can't run hand-ins. {reason}")

    def wake(self, at: int) -> None:
        """The server watches the store, whichever process writes to it."""
