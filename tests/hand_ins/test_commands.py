"""A team's commands against a real server and its sandbox."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from croupier.cli import app
from gamecore.errors import CroupierError
from tests.support.admin import admin
from tests.support.outside import program
from tests.support.server import eventually

pytestmark = pytest.mark.slow

BOT = """
import numpy as np
from brain.choice import best

from croupier import FourInARowMove

GAME = "four_in_a_row"
WEIGHTS = np.loadtxt("weights.txt")

def move(view):
    print("SECRET", view.opponent_id)
    assert view.opponent_id != "bob"
    return FourInARowMove(column=best(WEIGHTS, view.legal_columns))
"""


@pytest.fixture
def server(start_server, tmp_path, monkeypatch):
    program("bwrap")
    monkeypatch.chdir(tmp_path)
    server = start_server()
    monkeypatch.setenv("CROUPIER_SERVER", server.url)
    return server


@pytest.fixture
def as_team(server, tmp_path):
    def run(team, *words):
        environment = {"CROUPIER_CONFIG_DIR": str(tmp_path / "config" / team)}
        return CliRunner().invoke(app, list(map(str, words)), env=environment, catch_exceptions=False)

    return run


def write_bot(folder, source):
    Path(folder, "brain").mkdir(parents=True, exist_ok=True)
    Path(folder, "bot.py").write_text(source.replace("SECRET", f"secret of {folder}"))
    Path(folder, "brain/choice.py").write_text("def best(w, columns):\n    return max(columns, key=w.__getitem__)\n")
    Path(folder, "weights.txt").write_text("1 2 3 9 3 2 1")
    Path(folder, ".git").mkdir(exist_ok=True)


def test_from_a_first_hand_in_to_the_logs_of_a_lost_game(server, as_team):
    for team in "ann", "bob":
        write_bot(team, BOT)
        as_team(team, "register", team)
        with pytest.raises(CroupierError, match="Give it with --invite"):
            as_team(team, "submit", team, "--game", "four_in_a_row")
        code = admin("invite", "--data", server.data).stdout
        first = as_team(team, "submit", team, "--invite", code)
        assert (first.exit_code, "Version 1 passed its check" in first.stdout) == (0, True), first.output
    assert "Packed 3 files (1 KB): bot.py, weights.txt, brain/choice.py\nLeft out: .git\n" in first.stdout

    write_bot("ann", BOT.replace("best(WEIGHTS, view.legal_columns)", "1 // 0"))
    second = as_team("ann", "submit", "ann")
    assert second.exit_code == 1
    assert re.search("(?s)ZeroDivisionError.*secret of ann housebot-practise.*Version 1 stays in use", second.stderr)
    assert re.search(r"(?s)\n +2 .* failed .*\n +1 .* in use", as_team("ann", "submissions").stdout)

    admin("tournament", "create", "cup", "--hand-ins", "--data", server.data)
    eventually(lambda: server.http.get("/arena/tournaments/cup").json()["Final"])
    game_id = server.http.get("/arena/tournaments/cup").json()["Standings"][0]["Games"][0]["GameId"]
    own = as_team("ann", "logs", f"{server.url}/#/games/{game_id}")
    assert ("secret of ann bob" in own.stdout, "AssertionError" in own.stderr) == (True, True)
    assert "secret of ann" not in as_team("bob", "logs", game_id).output
    as_team("cy", "register", "cy")
    with pytest.raises(CroupierError, match="No hand-in of cy's team"):
        as_team("cy", "logs", game_id)
    assert "Its seed comes from the master seed of cup" in as_team("cy", "verify", game_id).stdout


def test_a_bot_in_javascript_is_handed_in(server, as_team):
    program("node")
    admin("hand-ins", "--from", "anyone", "--data", server.data)
    as_team("ann", "register", "ann")
    as_team("ann", "new", "liars_dice", "--language", "js")
    [manifest] = Path().glob("*/croupier.toml")
    done = as_team("ann", "submit", manifest.parent)
    assert (done.exit_code, "for liars_dice" in done.stdout) == (0, True), done.output
