"""`new`, `register` and `play`, and the JavaScript bot, against a real server."""

import json
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import pytest
from typer.testing import CliRunner

from croupier.cli import app
from croupier.client import caller
from croupier.client.api import Api
from croupier.client.credentials import Credentials, Keyring
from croupier.client.pacing import Urgency
from croupier.client.transport import HttpTransport
from gamecore.clock import SystemClock
from gamecore.errors import CroupierError
from tests.support.client import starter_path, write_bot
from tests.support.lossy_proxy import LossyProxy
from tests.support.outside import CHECKOUT, program

FOUR = starter_path("four_in_a_row")
GAME_LINE = r"Game \d+ against [\w-]+: (won|lost|drawn)\n"


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CROUPIER_CONFIG_DIR", str(tmp_path / "config"))


@pytest.fixture
def server(shared_server, monkeypatch):
    monkeypatch.setenv("CROUPIER_SERVER", shared_server.url)
    return shared_server


def croupier(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def register(*flags):
    name = f"Bot-{uuid4().hex[:8]}"
    assert croupier("register", name, *flags).exit_code == 0
    return name


def start_play(*arguments):
    command = [sys.executable, "-m", "croupier", "play", *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def test_new_writes_a_starter_and_overwrites_nothing():
    assert "Wrote holdem_bot.py" in croupier("new", "Hold'em").output
    assert Path("holdem_bot.py").read_text() == Path(starter_path("holdem")).read_text()
    Path("holdem_bot.py").write_text("mine")
    with pytest.raises(CroupierError, match="is already here"):
        croupier("new", "holdem")
    assert Path("holdem_bot.py").read_text() == "mine"
    with pytest.raises(CroupierError, match=r"no game called 'poker'\. Choose one of: holdem"):
        croupier("new", "poker")


def test_a_new_bot_plays_several_games_at_once(server):
    croupier("new", "four-in-a-row")
    register("--server", f"localhost:{server.port}/")
    result = croupier("play", "four_in_a_row_bot.py", "--opponent", "housebot-practise", "--games", 5, "--parallel", 3)
    assert result.exit_code == 0
    assert re.fullmatch(f"({GAME_LINE}){{5}}", result.output)


def test_a_bot_plays_itself_when_asked(server):
    first, second = croupier("play", FOUR, "--opponent", register().upper()).stdout.splitlines()
    assert first.partition(":")[0] == second.partition(":")[0]


def test_a_failing_bot_shows_its_view_and_fails_the_command(server, tmp_path):
    register()
    path = write_bot(tmp_path, "GAME = 'four_in_a_row'\ndef move(view): 1 / 0")
    result = croupier("play", path, "--opponent", "housebot-practise")
    assert result.exit_code == 1
    assert result.stdout.endswith("lost, and the bot failed\n")
    assert re.search(r"line 2: ZeroDivisionError.*\nThe view was: .*legal_columns=\[0, 1", result.stderr)


def test_a_servers_bots_share_a_user_and_are_private(server):
    keyring, names = Keyring(server.url), [register(), register()]
    first, second = map(keyring.choose, names)
    assert first.user_key == second.user_key
    assert first.bot_password != second.bot_password
    assert [keyring.path(name).stat().st_mode & 0o777 for name in names] == [0o600, 0o600]
    with pytest.raises(CroupierError, match=r"You have several bots .* --as: bot-"):
        croupier("play", FOUR)
    with pytest.raises(CroupierError, match="'typo' is not among your bots"):
        croupier("play", FOUR, "--as", "typo")
    with pytest.raises(CroupierError, match="You already have"):
        croupier("register", names[0].lower())
    with pytest.raises(CroupierError, match=r"No bot is registered on https://arena\.example"):
        Keyring("https://arena.example").choose(None)


def test_a_damaged_file_is_kept_and_spoils_no_other_bot(server):
    keyring, damaged, sound = Keyring(server.url), register(), register()
    keyring.path(damaged).write_text('{"BotId": "half')
    with pytest.raises(CroupierError, match="is damaged"):
        croupier("play", FOUR, "--as", damaged)
    assert croupier("play", FOUR, "--as", sound, "--opponent", "housebot-practise").exit_code == 0
    assert keyring.path(damaged).read_text() == '{"BotId": "half'


def test_no_bot_is_registered_whose_password_cannot_be_saved(server, tmp_path):
    (tmp_path / "config").write_text("a file")
    with pytest.raises(CroupierError, match="Set CROUPIER_CONFIG_DIR"):
        croupier("register", "never-saved")
    assert server.call("RegisterBot", BotId="never-saved")["Result"] == "SUCCESS"


def test_a_wrong_password_or_user_key_names_the_next_step(server):
    name = register()
    Keyring(server.url).path(name).write_text(json.dumps({"BotId": name, "BotPassword": "x", "UserKey": "y"}))
    with pytest.raises(CroupierError, match=f"BotPassword. Check the password saved for {name}"):
        croupier("play", FOUR)
    with pytest.raises(CroupierError, match=r"does not know your saved UserKey\. If the server's data was reset"):
        register()


def test_a_wrong_url_names_the_next_step(server, monkeypatch):
    monkeypatch.setattr(caller, "_FIRST_PATIENCE_MS", 0)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        Keyring(url).prepare()
        Keyring(url).path("ann").write_text('{"BotId": "ann", "BotPassword": "x"}')
        for command in (["register", "bob"], ["play", FOUR]):
            with pytest.raises(CroupierError, match=r"No answer from .*refused\)\. Check --server"):
                croupier(*command, "--server", url)
    with pytest.raises(CroupierError, match="HTTP 404, and not an arena's reply"):
        register("--server", f"{server.url}/elsewhere")


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_cancels_the_offers_of_a_bot_that_did_not_play_itself(start_server, stop):
    server = start_server()
    saved = Keyring(server.url).choose(register("--server", server.url))
    login = {"BotId": saved.bot_id, "BotPassword": saved.bot_password}
    with start_play(FOUR, "--server", server.url, "--style", 41, "--games", 3, "--parallel", 3) as play:
        try:
            while len(entries := server.call("GetMyGames", **login)["Games"]) < 3:
                assert play.poll() is None
                time.sleep(0.1)
        finally:
            play.send_signal(stop)
        assert play.communicate(timeout=30)[0].endswith("Stopped. No offer is left waiting.\n")
    assert play.returncode == 130
    assert [entry["GameId"] for entry in entries] == [None] * 3
    assert server.call("GetListOfGameStyles", GameTypeId=3, **login)["Balance"] == 20_000


PAUSING_BOT = """
    import os
    from gamecore.games.four_in_a_row import starter
    GAME = "four_in_a_row"
    def move(view):
        if view.move_number == 2:
            print("thinking")
            os.read(0, 1)
        return starter.move(view)
"""


@pytest.mark.slow
def test_a_game_outlives_ctrl_c_and_a_restart_of_the_server(start_server, tmp_path):
    server = start_server()
    register("--server", server.url)
    arguments = [write_bot(tmp_path, PAUSING_BOT), "--server", server.url, "--style", 42]
    with start_play(*arguments, "--opponent", "housebot-practise") as play:
        assert play.stdout.readline() == "thinking\n"
        play.send_signal(signal.SIGINT)
        assert "1 game still running: run the same command" in play.stdout.read()
    with start_play(*arguments) as play:
        assert {play.stdout.readline(), play.stdout.readline()} == {"Resuming 1 game.\n", "thinking\n"}
        server.kill()
        play.stdin.close()
        server.restart()
        assert re.fullmatch(GAME_LINE, play.stdout.read())


def run_javascript_bot(url):
    output = subprocess.check_output([program("node"), CHECKOUT / "examples/bot.mjs", url], text=True, timeout=90)
    assert re.fullmatch(r"Game \d+ against housebot-practise: (WON|LOST|DRAWN)\n", output)


def test_the_javascript_bot_finishes_a_game(server):
    run_javascript_bot(server.url)


@pytest.mark.parametrize("silent", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_javascript_bot_survives_losses(server, silent):
    with closing(LossyProxy(server.port, 0.05 if silent else 0.2, silent=silent)) as proxy:
        proxy.random.seed(15625)  # Its first loss is RegisterBot's reply.
        run_javascript_bot(proxy.url)
    assert ("RegisterBot", "reply") in proxy.fates


@pytest.mark.slow
def test_a_request_that_is_slower_than_its_copies_are_apart_is_answered(server):
    login = Credentials.model_validate(server.call("RegisterBot", BotId=f"slow-{uuid4().hex[:8]}"))
    with closing(LossyProxy(server.port, 0, delay_s=3)) as proxy, closing(HttpTransport(proxy.url)) as transport:
        reply = Api(proxy.url, login, transport, SystemClock()).call("GetMyGames", {}, urgency=Urgency(500, 1000))
    assert (reply["Result"], len(proxy.bodies) > 1) == ("SUCCESS", True)
