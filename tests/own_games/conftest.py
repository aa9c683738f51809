import itertools
import sys

import pytest

from gamecore import catalog

_numbers = itertools.count(1)


@pytest.fixture
def name():
    """Of no game that this process has imported."""
    return f"card{next(_numbers)}"


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder to install games in, which this process's catalog looks at afresh, and forgets afterwards."""

    def forget():
        for cached in catalog._found, catalog._locations, catalog._checked, catalog.game_named:
            cached.cache_clear()

    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    forget()
    yield tmp_path
    forget()
