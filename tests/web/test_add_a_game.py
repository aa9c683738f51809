"""The page "Add your own game", followed as written, with Croupier's wheel installed and no checkout."""

import os
import re
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import Bot, button, sit_down, start_game, visit
from tests.support.outside import CHECKOUT
from tests.support.terminal import BLOCK, Terminal, copy_checkout

pytestmark = pytest.mark.slow

PAGE = (CHECKOUT / "docs/developers/add-a-game.md").read_text(encoding="utf-8")


@pytest.fixture
def terminal(tmp_path):
    copy_checkout(tmp_path / "clone")
    (tmp_path / "home").mkdir()
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("CROUPIER_", "PYTHON"))}
    terminal = Terminal(tmp_path / "home", inherited | {"CROUPIER_CONFIG_DIR": str(tmp_path / "config")})
    terminal.environment["DEV_PYTHON"] = sys.executable
    terminal.run(
        '"$DEV_PYTHON" -m uv -q build --wheel --python "$DEV_PYTHON" ../clone\n'
        '"$DEV_PYTHON" -m uv -q venv --seed --python "$DEV_PYTHON" ../venv\n'
        '"$DEV_PYTHON" -m uv -q pip install --python ../venv/bin/python ../clone/dist/*.whl\n'
        ". ../venv/bin/activate\n"
    )
    shutil.rmtree(tmp_path / "clone")
    assert terminal.run("command -v croupier\n").startswith(str(tmp_path))
    return terminal


@pytest.fixture
def running():
    with ExitStack() as stack:
        yield stack


# `running` comes before `open_page`, so that the page closes before the server stops.
def test_a_new_game_is_checked_played_verified_and_watched(terminal, running, open_page):
    printed = ""
    for _, language, text in BLOCK.findall(PAGE):
        if language == "text":
            assert text in printed
        elif text.startswith("croupier serve"):
            terminal.serve(text, running)
        else:
            assert "croupier register" not in text or "CROUPIER_SERVER" in terminal.environment
            printed += terminal.run(text)
    for line in (
        r"high_card kept every promise in 40 games",
        r"The arena has settled the stakes",
        r"A's score: \d",
        r"Game \d+ against housebot-competition: (won|lost|drawn), [+-]\d+ points",
        r"Round 10 ended with",
        r"Game \d+.*verified",
        r"A secret leaks to seat \d: state\.spectator_view\(revealed=False\)\.cards is \(\d+, \d+\) here",
    ):
        assert re.search(line, printed), f"No {line!r} in:\n{printed}"
    assert not list(Path(terminal.folder).rglob("*.bak")), "check-game passed the game that leaks."

    url = terminal.environment["CROUPIER_SERVER"]
    http = running.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=30))
    server = SimpleNamespace(url=url, call=lambda name, **fields: http.post(f"/Api/{name}", json=fields).json())
    styles = http.get("/arena/styles").json()["Styles"]
    for_people = next(style["GameStyleId"] for style in styles if style["Name"] == "High Card for people")
    game_id, players = start_game([Bot(server, "ann"), Bot(server, "bob")], for_people)
    opener, other = sorted(players, key=lambda player: not player.state["IsMover"])

    page = open_page(server)
    drawing = page.locator(".felt pre")
    visit(page, f"games/{game_id}")
    expect(drawing).to_contain_text(re.compile(rf"\[ \?\] {opener.bot.id} \+0, opens\s+\[ \?\] {other.bot.id}"))
    card = opener.move({"Action": "DARE"})["GameState"]["Card"]
    expect(drawing).to_contain_text(f"{other.bot.id} +0, is dared")
    other.call("Resign")
    expect(page.locator(".outcome")).to_contain_text(opener.bot.id)
    visit(page, f"games/{game_id}/1")
    expect(drawing).to_contain_text(f"{card}] {opener.bot.id}")

    sit_down(page, "high_card")
    expect(drawing).to_contain_text(re.compile(r"Your card is \d+"))
    button(page, "Action SHOW").click()
    expect(drawing).to_contain_text(re.compile(r"Round \d ended with"))
