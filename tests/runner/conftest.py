from uuid import uuid4

import pytest

from tests.support.records import croupier


@pytest.fixture
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CROUPIER_CONFIG_DIR", str(tmp_path / "config"))


@pytest.fixture
def registered(in_own_folder, shared_server, monkeypatch):
    """The name of the one bot that `croupier play` has, on the shared server."""
    monkeypatch.setenv("CROUPIER_SERVER", shared_server.url)
    croupier("register", name := f"bot-{uuid4().hex[:8]}")
    return name
