"""A real `croupier serve` for tests over HTTP.

`start_server("--max-live-games", "2", styles=TOML)` is a fixture that starts a server of the test's own, and
`shared_server` one with the default settings for the whole test process, where bots need names that no other test has.
"""

import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import httpx
import pytest

from croupier.server.child_server import ChildServer
from tests.support.world import TestedBot


class Server:
    def __init__(self, folder, *flags, styles=None):
        self.data = folder / "data"
        self._log = folder / "server.log"
        self._flags = list(map(str, flags))
        if styles:
            (folder / "styles.toml").write_text(styles, encoding="utf-8")
            self._flags += ["--styles", str(folder / "styles.toml")]
        self._child = ChildServer(self._log, "--data", str(self.data), "--port", "0", *self._flags)
        self.url = self._child.url
        self.port = urlsplit(self.url).port
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)

    @property
    def process(self):
        return self._child.process

    @property
    def output(self):
        """All that it has printed since it last started."""
        return self._log.read_text()

    def call(self, name, **fields):
        """A call of the bot API."""
        return self.http.post(f"/Api/{name}", json=fields).json()

    def kill(self):
        """kill -9."""
        self.process.kill()
        self.process.wait()

    def restart(self, flags=None):
        """On the same port and folder, and with the same flags unless others are given."""
        self._flags = self._flags if flags is None else flags
        self._child.close()
        self._child = ChildServer(self._log, "--data", str(self.data), "--port", str(self.port), *self._flags)

    def close(self):
        self.http.close()
        self._child.close()


def register(server, name):
    reply = server.call("RegisterBot", BotId=name)
    return TestedBot(server, name, reply["BotPassword"], reply["UserKey"])


def match(server, style_id):
    """The mover first."""
    bots = [register(server, f"{name}-{style_id}") for name in ("ann", "bob")]
    return sorted([bot.offer(style_id) for bot in bots], key=lambda player: not player.state["IsMover"])


def eventually(condition, seconds=30):
    give_up_at = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up_at
        time.sleep(0.05)


@pytest.fixture
def start_server(tmp_path_factory):
    with ExitStack() as servers:

        def start(*flags, styles=None):
            return servers.enter_context(closing(Server(tmp_path_factory.mktemp("server"), *flags, styles=styles)))

        yield start


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("shared-server"))) as server:
        yield server
