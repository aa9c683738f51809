"""Clearing up after this process, even if a signal ends it."""

import subprocess
import sys


class Watchdog:
    """Runs a shell's command once this process and its forks have gone. It does nothing on Windows."""

    def __init__(self, *command: str) -> None:
        self._process = None
        if sys.platform != "win32":
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", 'read -r never; "$@"', "croupier-watchdog", *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd="/",
                start_new_session=True,
            )

    def cancel(self) -> None:
        if self._process:
            with self._process:
                self._process.kill()
