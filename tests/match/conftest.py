import shlex
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path
from textwrap import dedent

import pytest

from croupier.match.entrants import player_of, read_entrant
from croupier.match.spawning import LAUNCHER


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write_bot():
    """Writes a bot's file, and returns the argument that names it. With no game, it is a `cmd:` bot."""
    written = []

    def write(source, game=None, name="bot.py"):
        header = f"import json, os, random, sys, time\nGAME = {game!r}\n" + "from croupier import *\n" * bool(game)
        Path(name).write_text(header + dedent(source), encoding="utf-8")
        written.append(name if game else f"cmd:{shlex.quote(sys.executable)} -S {name}")
        return written[-1]

    yield write
    # Games that a test plays in its own process leave their players running.
    for typed in written:
        for side, copy in product((0, 1), range(3)):
            player_of(replace(read_entrant(side, typed), copy=copy)).stop()
    LAUNCHER.close()
