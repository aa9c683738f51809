"""The two servers as processes, and what they use of the machine."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from croupier.server.child_server import ChildServer
from gamecore.errors import CroupierError

PEER = Path(__file__).with_name("boardgame_io")
INSTALL_TIMEOUT_S = 180


class Server(NamedTuple):
    pid: int
    port: int

    def cpu_seconds(self) -> float:
        return sum(float(part) * 60**place for place, part in enumerate(reversed(self._ps("time").split(":"))))

    def megabytes(self) -> float:
        return int(self._ps("rss")) * 1024 / 1e6

    def _ps(self, column: str) -> str:
        return subprocess.check_output([_program("ps"), "-o", f"{column}=", "-p", str(self.pid)], text=True)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    # /tmp is often kept in memory, which would flatter a durable server.
    with tempfile.TemporaryDirectory(prefix="croupier-bench-", dir="/var/tmp") as folder:
        yield Path(folder)


@contextmanager
def croupier_server(data: Path, *flags: str) -> Iterator[Server]:
    with closing(ChildServer(data / "server.log", "--port", "0", "--data", str(data), *flags)) as child:
        yield Server(child.process.pid, urlsplit(child.url).port or 0)


@contextmanager
def peer_server() -> Iterator[Server]:
    _install_peer()
    with subprocess.Popen(
        [_program("node"), PEER / "server.js"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={"NODE_ENV": "production", "PATH": os.environ["PATH"]},  # Other variables can choose its store.
        start_new_session=True,
    ) as process:
        assert process.stdout
        try:
            if not (port := process.stdout.readline()):
                raise CroupierError("boardgame.io did not start, as shown above.")
            yield Server(process.pid, int(port))
        finally:
            process.kill()


def _install_peer() -> None:
    wanted, installed = (PEER / "package.json").read_bytes(), PEER / "node_modules" / ".installed"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    command = [_program("npm"), "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    try:
        subprocess.run([*command, "--loglevel=error"], cwd=PEER, stdout=2, check=True, timeout=INSTALL_TIMEOUT_S)
    except subprocess.SubprocessError:
        raise CroupierError("npm could not install boardgame.io. It needs to reach its registry once.") from None
    installed.write_bytes(wanted)


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise CroupierError(f"The benchmark needs {name}, and it is not on PATH.")
