from contextlib import closing

import pytest

from croupier.admin import target
from croupier.commands.serve import DEFAULT_DATA
from croupier.server.data_folder import open_store
from tests.support.admin import admin
from tests.support.clock import FakeClock
from tests.support.world import World


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def hosted(monkeypatch):
    """A world in the default data folder, which the commands open beside it, on the same clock."""
    clock = FakeClock()
    monkeypatch.setattr(target, "SystemClock", lambda: clock)
    admin("init")
    with closing(open_store(DEFAULT_DATA)) as store:
        yield World(store, clock, registration="invite")
