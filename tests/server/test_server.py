"""`croupier serve`, as a process."""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import httpx
import pytest

from croupier.server import data_folder
from croupier.server.child_server import throwaway_server
from gamecore.errors import CroupierError
from tests.support.server import eventually, match, register
from tests.support.world import play_out

STYLES = """
[[style]]
id = 70
game = "holdem"
stake = 100
move_time_ms = 60000
rules = { deals = 3 }

[[style]]
id = 71
game = "holdem"
stake = 100
move_time_ms = 2000
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def start_poll(server, player):
    """The connection, with its reply still to be read."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    fields = {"BotId": player.bot.id, "BotPassword": player.bot.password, "PlayerKey": player.key}
    connection.request("POST", "/Api/PollForGameState", json.dumps(fields | {"MaximumWaitTime": 5000}))
    return connection


def play_for_the_stakes(players):
    finals = play_out(players)
    assert [final["DealNumber"] for final in finals] == [3, 3]
    balances = {"WON": 20_100, "LOST": 19_900, "DRAWN": 20_000}
    for player, final in zip(players, finals, strict=True):
        lead = final["PlayerStack"] - final["OpponentStack"]
        assert player.bot.balance == balances["WON" if lead > 0 else "LOST" if lead < 0 else "DRAWN"]


def test_from_the_printed_request_to_a_settled_game_with_nothing_else_printed(start_server):
    server = start_server(styles=STYLES)
    welcome = server.output
    _, url, _, body = shlex.split(next(line for line in welcome.splitlines() if "curl" in line))
    assert url.startswith("http://127.0.0.1:")
    assert server.http.post(url, content=body).json()["Result"] == "SUCCESS"
    play_for_the_stakes(match(server, 70))
    assert server.output == welcome


def test_kill_9_loses_no_move_no_stake_and_no_time(start_server):
    server = start_server(styles=STYLES)
    long_game = match(server, 70)
    waiting = register(server, "cat").offer(12)
    mover, other = match(server, 71)
    assert long_game[0].move({"BetSize": 50})["Result"] == "SUCCESS"
    acknowledged = mover.move({"BetSize": 70})["GameState"]
    server.kill()
    time.sleep(2.5)
    server.restart()

    resumed = other.state
    assert (resumed["GameStatus"], resumed["IsMover"], resumed["CallSize"]) == ("RUNNING", True, 60)
    assert resumed["ResponseDeadline"] > acknowledged["ResponseDeadline"]
    assert (waiting.bot.balance, waiting.call("CancelGameOffer")["Result"]) == (19_900, "SUCCESS")
    assert waiting.bot.balance == 20_000
    assert long_game[1].state["CallSize"] == 40
    play_for_the_stakes(long_game)
    eventually(lambda: mover.bot.balance == 20_100)  # Nobody reads that game again, so its timer is back too.


def test_the_timer_ends_and_settles_a_game_that_both_bots_left(start_server):
    server = start_server(styles=STYLES.replace("2000", "100"))
    bots = [register(server, name) for name in ("ann", "bob")]
    for bot in bots:
        bot.offer(71)
    eventually(lambda: sorted(bot.balance for bot in bots) == [19_900, 20_100])


def test_a_move_gets_through_hundreds_of_held_polls_and_wakes_them_all(start_server):
    server = start_server(styles=STYLES)
    mover, other = match(server, 70)
    with ExitStack() as stack:
        polls = [stack.enter_context(closing(start_poll(server, other))) for _ in range(200)]
        assert mover.move({"BetSize": 10})["Result"] == "SUCCESS"
        assert [json.load(poll.getresponse())["GameState"]["IsMover"] for poll in polls] == [True] * 200


@pytest.mark.parametrize("stop", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.slow)])
def test_a_signal_stops_it_without_waiting_out_a_held_poll(start_server, stop):
    server = start_server(styles=STYLES)
    welcome = server.output
    mover, other = match(server, 70)
    with closing(start_poll(server, other)) as poll:
        for _ in range(20):  # Round trips, in which the poll is taken up.
            assert mover.state["IsMover"]
        server.process.send_signal(stop)
        assert poll.getresponse().status == 503
    assert (server.process.wait(30), server.output) == (0, welcome)


@pytest.mark.slow
def test_the_flags_reach_the_arena(start_server):
    server = start_server("--registration", "invite", "--max-guest-games", 0)
    assert server.call("RegisterBot", BotId="ann")["Result"] == "INVALID_INVITE_CODE"
    assert server.http.post("/api/pairing_request", json={}).json()["status"] == "too_many_players"


def refusal(folder, *flags):
    """The one line that a server prints instead of starting."""
    command = [sys.executable, "-m", "croupier", "serve", "--port", "0", *map(str, flags)]
    ended = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (1, "", 1), ended.stderr
    return ended.stderr


def test_a_second_server_may_not_share_the_folder(shared_server, tmp_path):
    assert f"Another server is using {shared_server.data}" in refusal(tmp_path, "--data", shared_server.data)
    data_folder.open_store(shared_server.data).close()  # Other commands may.


def test_a_second_server_may_not_share_the_port(shared_server, tmp_path):
    assert f"Port {shared_server.port} is in use" in refusal(tmp_path, "--port", shared_server.port)
    assert not list(tmp_path.iterdir())


def test_a_bad_styles_file_is_named_and_nothing_is_made(tmp_path):
    (tmp_path / "styles.toml").write_text('[[style]]\nid = 7\ngame = "chess"')
    assert "styles.toml: style 7: game must be one of" in refusal(tmp_path, "--styles", "styles.toml")
    assert not (tmp_path / "croupier-data").exists()


@pytest.mark.parametrize(("path", "cause"), [("file", "It is a file"), ("file/data", "Not a directory")])
def test_a_folder_that_cannot_be_written(tmp_path, path, cause):
    (tmp_path / "file").touch()
    with pytest.raises(CroupierError, match=f"Can't keep data in .*: {cause}"), data_folder.claim(tmp_path / path):
        pass


@pytest.mark.parametrize("intact_bytes", [pytest.param(0, marks=pytest.mark.slow), 4096])
def test_a_corrupt_database_is_named_and_left_alone(tmp_path, intact_bytes):
    data_folder.open_store(tmp_path).close()
    database = tmp_path / data_folder.DATABASE
    damaged = database.read_bytes()[:intact_bytes].ljust(database.stat().st_size, b"x")
    database.write_bytes(damaged)
    line = refusal(tmp_path, "--data", tmp_path)
    assert str(tmp_path) in line
    assert "not a database" in line or "malformed" in line
    assert database.read_bytes()[4096:] == damaged[4096:]


def test_a_throwaway_server_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with throwaway_server() as url:
        assert httpx.get(f"{url}/arena/games", trust_env=False).status_code == 200
        assert list(tmp_path.iterdir())
    assert not is_listening(httpx.URL(url).port)
    assert not list(tmp_path.iterdir())


def test_a_signal_just_as_the_folder_is_made_leaves_nothing(tmp_path, monkeypatch):
    def make_and_be_stopped(*_, make=tempfile.mkdtemp):
        folder = make(dir=tmp_path)
        signal.raise_signal(signal.SIGTERM)
        return folder

    monkeypatch.setattr(tempfile, "mkdtemp", make_and_be_stopped)
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), throwaway_server():
            pytest.fail("It started.")
    finally:
        signal.signal(signal.SIGTERM, usual)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_throwaway_server_says_why_it_did_not_start():
    with (
        pytest.raises(CroupierError, match=r"did not start: .*styles.toml: .* id: Field required$"),
        throwaway_server("[[style]]"),
    ):
        pass


@pytest.mark.slow
def test_a_throwaway_server_ends_when_its_parent_is_killed(tmp_path):
    program = (
        "from croupier.server.child_server import throwaway_server\n"
        "with throwaway_server() as url: print(url, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", program], env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes
    ) as parent:
        port = httpx.URL(parent.stdout.readline().decode().strip()).port
        assert is_listening(port)
        parent.kill()
    eventually(lambda: not is_listening(port))


@pytest.fixture
def moto_endpoint():
    from tests.support.aws import moto_server

    with moto_server() as url:
        for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_DEFAULT_REGION"):
            del os.environ[name]
        yield url


@pytest.mark.slow
def test_a_game_on_dynamodb_outlives_a_restart(moto_endpoint, start_server):
    server = start_server("--dynamodb-endpoint", moto_endpoint, styles=STYLES)
    players = match(server, 70)
    server.kill()
    server.restart()
    play_for_the_stakes(players)
    assert len(server.http.get("/arena/games?status=ended").json()["Games"]) == 1
    assert not server.data.exists()


@pytest.mark.slow
def test_a_dynamodb_endpoint_that_does_not_answer(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        endpoint = f"127.0.0.1:{not_listening.getsockname()[1]}"
        assert "takes a URL like" in refusal(tmp_path, "--dynamodb-endpoint", endpoint)
        assert "Could not connect" in refusal(tmp_path, "--dynamodb-endpoint", f"http://{endpoint}")
