import json
import shutil
import signal
import sys
from contextlib import closing
from pathlib import Path

import pytest

from croupier.server.sqlite_store import SqliteStore
from dev.emulator.credentials import hide_aws_account
from tests.support.clock import FakeClock
from tests.support.own_game import forget_games
from tests.support.world import World


def pytest_configure():
    """No test may reach the developer's own AWS account, however pytest is started."""
    hide_aws_account()
    # A background job ignores Ctrl-C, and so would the commands that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def sqlite_world(tmp_path):
    """For what does not depend on the store."""
    with closing(SqliteStore(tmp_path / "world.sqlite3")) as store:
        yield World(store, FakeClock())


@pytest.fixture
def dynamodb_world():
    from tests.support.aws import dynamodb_store  # moto takes a second to import.

    clock = FakeClock()
    with dynamodb_store(clock) as store:
        yield World(store, clock)


@pytest.fixture(params=["dynamodb", "sqlite"])
def world(request):
    return request.getfixturevalue(f"{request.param}_world")


@pytest.fixture
def first_release(tmp_path):
    """The arena that the first release stored, and what is known of it."""
    folder = Path(__file__).parent / "fixtures" / "format-1"
    known = json.loads((folder / "known.json").read_text())
    with closing(SqliteStore(shutil.copy(folder / "croupier.sqlite3", tmp_path))) as store:
        yield World(store, FakeClock(known["now"]), seed=2), known


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder to install games in, which this process's catalog looks at afresh, and forgets afterwards."""

    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    forget_games()
    yield tmp_path
    forget_games()
