"""`croupier serve` in a process of its own, which never outlives the one that started it."""

import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from gamecore.errors import CroupierError

START_TIMEOUT_S = 60
STOP_TIMEOUT_S = 10


@contextmanager
def throwaway_server(styles: str = "") -> Iterator[str]:
    """Yields the URL of a server on a free port, whose data goes when it does. `styles` is TOML."""
    with ExitStack() as clean_up:
        # A signal between making a file and arranging to remove it would leave the file behind.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
        try:
            folder = clean_up.enter_context(tempfile.TemporaryDirectory(prefix="croupier-"))
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        flags = ["--port", "0", "--data", folder]
        if styles:
            Path(folder, "styles.toml").write_text(styles, encoding="utf-8")
            flags += ["--styles", str(Path(folder, "styles.toml"))]
        with closing(ChildServer(Path(folder, "server.log"), *flags)) as server:
            yield server.url


class ChildServer:
    """Is answering requests by the time that it exists. All that it prints goes to `log`."""

    def __init__(self, log: Path, *flags: str) -> None:
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                # -P keeps a `functions` folder of the user's off the path.
                [sys.executable, "-P", "-m", "croupier.as_child", "serve", *flags],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                start_new_session=True,  # Ctrl-C is for the parent, which may have requests to finish.
            )
        try:
            self.url = self._wait_for_url(log)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        try:
            self.process.communicate(timeout=STOP_TIMEOUT_S)  # Closes its input.
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def _wait_for_url(self, log: Path) -> str:
        give_up_at = time.monotonic() + START_TIMEOUT_S
        while time.monotonic() < give_up_at:
            has_ended = self.process.poll() is not None
            printed = log.read_text(errors="replace")
            if has_ended:
                raise CroupierError(f"The server did not start: {printed.strip().removeprefix('croupier: ')}")
            if found := re.search(r"^Croupier is at (\S+)\n", printed, re.MULTILINE):
                return found[1]
            time.sleep(0.01)
        raise CroupierError(f"The server did not start within {START_TIMEOUT_S} s.")
