import re
import shutil
import signal
import socket
import subprocess
import sys
from subprocess import PIPE

import httpx
import pytest

from dev.smoke import bot_api, deployment, guests
from dev.smoke.run import smoke
from tests.support.outside import CHECKOUT

slow = pytest.mark.slow

GUEST_CHECKS = {"Liar's Dice at /play", "Four in a Row at /api"}
SHORT_STYLES = "".join(
    f'[[style]]\nid = {id}\ngame = "{game}"\nstake = 10\nprize = 15\nmove_time_ms = {ms}\nrules = {{ {rules} }}\n'
    for id, game, ms, rules in [
        (1, "holdem", 10_000, 'deals = 1, betting = "standard"'),
        (2, "holdem", 1000, ""),
        (3, "blackjack", 10_000, "packs = 1"),
        (4, "liars_dice", 10_000, "dice_per_player = 1"),
    ]
)
SHORT_STYLES += '[[style]]\nid = 6\ngame = "liars_dice"\nseats = 3\nrules = { dice_per_player = 1 }\n'


class Outcome:
    """What a run printed: for each verdict, the checks that got it, with their words."""

    def __init__(self, passed, output):
        self.passed = passed
        lines = re.findall(r"^(ok|FAILED|skipped) +(.+?): (.*)$", output, re.MULTILINE)
        # They need an invite and a sandbox, which most of these arenas lack, and have tests of their own.
        lines = [line for line in lines if line[1] != "Hand-ins"]
        self.ok, self.failed, self.skipped = (
            {name: words for got, name, words in lines if got == verdict} for verdict in ("ok", "FAILED", "skipped")
        )


@pytest.fixture
def run(capsys, monkeypatch):
    for module in (bot_api, deployment, guests):
        monkeypatch.setattr(module, "BUSY_PATIENCE_S", 0.5)
    return lambda url, invite=None: Outcome(smoke(url, invite), capsys.readouterr().out)


@pytest.fixture
def server(start_server):
    return start_server(styles=SHORT_STYLES)


@pytest.fixture
def intercept(monkeypatch):
    """`intercept(path, answer)` has `answer(send)` stand between the checks and one of the server's routes."""

    def intercept(path, answer):
        send = httpx.HTTPTransport.handle_request

        def handle(transport, request):
            def send_on():
                response = send(transport, request)
                response.read()
                return response

            return answer(send_on) if re.fullmatch(path, request.url.path) else send(transport, request)

        monkeypatch.setattr(httpx.HTTPTransport, "handle_request", handle)

    return intercept


def admin(server, *arguments):
    command = [sys.executable, "-m", "croupier", "admin", "--data", server.data, *arguments]
    return subprocess.check_output(command, text=True)


def sign_up(server, name):
    return {"BotId": name, "BotPassword": server.call("RegisterBot", BotId=name)["BotPassword"]}


def assert_nothing_is_left_open(server, login):
    for game_type in (3, 6, 101, 102, 103, 104):
        styles = server.call("GetListOfGameStyles", GameTypeId=game_type, **login)["GameStyles"]
        assert {(style["Playing"], style["Waiting"]) for style in styles} == {(0, 0)}


def test_a_good_server_passes_every_check(run, server):
    outcome = run(server.url)

    assert (outcome.passed, outcome.failed, outcome.skipped, len(outcome.ok)) == (True, {}, {}, 16)
    assert_nothing_is_left_open(server, sign_up(server, "onlooker"))


def test_a_closed_port_fails_in_one_line():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        done = subprocess.run([sys.executable, "-m", "dev.smoke", address], capture_output=True, text=True)

    assert (done.returncode, done.stderr) == (1, "")
    failure, summary = done.stdout.splitlines()
    assert failure.startswith(f"FAILED  Arena: GET http://{address}/arena/games got no answer (")
    assert summary == "0 passed, 1 failed, 0 skipped."


@slow
def test_each_run_takes_one_invite_on_a_strict_arena(run, start_server):
    flags = ("--registration", "invite", "--require-dice-secrets", "--max-held-wait-ms", 0, "--max-live-games", 1)
    server = start_server(*flags, styles=SHORT_STYLES)
    invites = admin(server, "invite", "--count", "2").split()

    without = run(server.url)
    assert not without.passed
    assert list(without.failed) == ["Sign-up"]
    assert without.failed["Sign-up"].startswith("This arena needs an invite.")
    for invite in invites:
        outcome = run(server.url, invite)
        assert (outcome.passed, outcome.failed, outcome.skipped) == (True, {}, {})
    assert run(server.url, invites[0]).failed["Sign-up"].startswith("That invite is unknown or used up.")
    assert admin(server, "bots").count("retired") == 4


@slow
def test_guests_turned_off_are_skipped(run, start_server):
    outcome = run(start_server("--max-guest-games", 0, styles=SHORT_STYLES).url)

    assert outcome.passed
    assert outcome.skipped == dict.fromkeys(GUEST_CHECKS, "The host has turned guests off.")


@slow
def test_nobody_loses_a_waiting_offer(run, server):
    login, styles = sign_up(server, "patient"), [1, 2, 3, 4, 41, 42]
    for style in styles:
        server.call("OfferGame", GameStyleId=style, MaximumWaitTime=0, **login)

    outcome = run(server.url)

    assert outcome.passed
    assert list(outcome.skipped) == ["Four in a Row at /api"]
    assert [game["GameId"] for game in server.call("GetMyGames", **login)["Games"]] == [None] * len(styles)


@slow
def test_a_stranger_who_arrives_between_the_guests_wins_at_once(run, server, intercept):
    login, keys = sign_up(server, "stranger"), []

    def arrive_first(send):
        keys.append(server.call("OfferGame", GameStyleId=42, **login)["PlayerKey"])
        return send()

    intercept("/api/pairing_request", arrive_first)
    outcome = run(server.url)

    assert outcome.passed
    assert "an unrated win for them" in outcome.skipped["Four in a Row at /api"]
    assert server.call("PollForGameState", PlayerKey=keys[0], **login)["GameState"]["GameStatus"] == "WON"
    assert_nothing_is_left_open(server, login)


@slow
@pytest.mark.parametrize(
    ("path", "checks"),
    [
        (
            "/Api/MakeMove",
            {f"{game} at /Api" for game in ("Texas Hold'em", "Duplicate Blackjack", "Four in a Row", "Liar's Dice")}
            | {"A larger table"},
        ),
        ("/Api/UpdateBot", {"Retiring"}),
        ("/api/place_token", {"Four in a Row at /api"}),
        ("/play/challenge", {"Liar's Dice at /play"}),
        (r"/arena/games/\d+/frames", {"Records"}),
    ],
)
def test_a_broken_route_fails_its_own_checks_and_is_named(run, server, intercept, path, checks):
    intercept(path, lambda send: httpx.Response(500, json={"message": "Internal\x1b[2J Server Error"}))
    outcome = run(server.url)

    assert not outcome.passed
    assert set(outcome.failed) == checks
    for words in outcome.failed.values():
        assert re.fullmatch(rf"\w+ {path} answered HTTP 500: Internal\\x1b\[2J Server Error", words)
    assert "Deadline" in outcome.ok


@slow
@pytest.mark.parametrize(
    ("path", "changes", "check", "words"),
    [
        (r"/arena/games/\d+", {"Seed": "0" * 64}, "Records", "which is not SeedHash"),
        ("/Api/GetListOfGameStyles", {"Balance": 20_000}, "Resigning", "is [20000, 20000], not [19990, 20005]"),
        ("/Api/Resign", {"GameState": {}}, "Resigning", "A reply is not a valid FourInARowView"),
        ("/play/bid", {"current_player": "nobody"}, "Liar's Dice at /play", "has the wrong shape"),
    ],
)
def test_a_wrong_answer_fails(run, start_server, intercept, path, changes, check, words):
    four_in_a_row = '[[style]]\nid = 5\ngame = "four_in_a_row"\nstake = 10\nprize = 15\nmove_time_ms = 10000\n'
    intercept(path, lambda send: httpx.Response(200, json=send().json() | changes))
    outcome = run(start_server(styles=SHORT_STYLES + four_in_a_row).url)

    assert not outcome.passed
    assert words in outcome.failed[check]


@slow
def test_a_rank_that_is_not_the_records_fails(run, server, intercept):
    def with_another_rank(send):
        reply = send().json()
        if len((reply.get("GameState") or {}).get("Seats", ())) > 2 and reply["GameState"]["Rank"]:
            reply["GameState"]["Rank"] += 1
        return httpx.Response(200, json=reply)

    intercept("/Api/(MakeMove|PollForGameState)", with_another_rank)

    assert run(server.url).failed["Records"].startswith("The rank in game")


@slow
def test_a_game_that_the_timer_has_not_ended_fails(run, server, monkeypatch):
    """The check gives up at once, on a style with 10 s a move."""
    monkeypatch.setattr(bot_api, "TIMER_PATIENCE_S", 0)
    monkeypatch.setattr(bot_api.time, "sleep", lambda seconds: None)
    monkeypatch.setattr(bot_api.BotApi, "_styles", lambda self, game: self._pair.bots[0].styles(game)[:1])

    assert run(server.url).failed["Deadline"].startswith("The timer had not settled game")


@slow
def test_ctrl_c_resigns_and_retires(start_server):
    server = start_server()
    with subprocess.Popen([sys.executable, "-m", "dev.smoke", server.url], stdout=PIPE, text=True) as process:
        assert any("Sign-up" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert "are retired" in process.stdout.read()
    assert process.returncode == 130
    assert_nothing_is_left_open(server, sign_up(server, "onlooker"))
    assert admin(server, "bots").count("retired") == 2


@slow
def test_the_script_sets_itself_up_and_passes_with_the_default_styles(start_server, tmp_path):
    """It installs from the package index."""
    copy = tmp_path / "a checkout"
    shutil.copytree(CHECKOUT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "node_modules", "croupier-data"))
    command = [copy / "scripts/smoke", f"{start_server().url}/"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)

    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith("16 passed, 0 failed, 1 skipped.\n")
    assert "Setting up" in done.stderr
