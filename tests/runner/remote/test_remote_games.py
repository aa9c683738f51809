"""Games between bots on runners, where the test plays the network. It moves the referee's clock instead of waiting."""

import json
import os
import subprocess
import sys
from io import BytesIO
from random import Random
from types import SimpleNamespace

import pytest

from dev.emulator.tenants import LocalTenants
from gamecore.catalog import GAMES
from gamecore.referee.game import Terms
from gamecore.runner import whole_game
from gamecore.runner.limits import Limits
from gamecore.runner.remote import player
from gamecore.runner.remote.player import LOST_OUTPUT, NoAnswer, RemotePlayer, Tenants, Throttled, Unsteady
from gamecore.runner.whole_game import Contestant, play_whole_game
from tests.support.clock import FakeClock
from tests.support.hand_in_stack import stacker
from tests.support.hand_ins import zip_of
from tests.support.outside import program

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The runner is for Lambda's Linux")

MOVE_TIME_S = 30


class Network:
    """`meddle` sees each of the first seat's requests, and may raise, or return the reply."""

    def __init__(self, tenants):
        self.tenants, self.clock, self.requests, self._firsts = tenants, FakeClock(0), [], set()
        self.transit_ms = 0
        self.meddle = lambda tenant, request: None

    def call(self, tenant, request, wait_s):
        self.clock.sleep(self.transit_ms)
        self.requests.append(request)
        if request.get("Unpack") == "first":
            self._firsts.add(tenant)
        reply = self.meddle(tenant, request) if tenant in self._firsts else None
        return reply or self.tenants.invoke(tenant, json.dumps(request))

    def at_move(self, number, action, times=1):
        """Meddles with the first seat's move of that number."""
        left = [action] * times

        def meddle(tenant, request):
            is_it = left and json.loads(request.get("Ask", "{}")).get("MoveNumber") == number
            return left.pop()(tenant) if is_it else None

        self.meddle = meddle

    def play(self, first=None, second=None, move_time_s=MOVE_TIME_S, **limits):
        tenants, spec, held = Tenants(self.call, self.clock, 880_000), GAMES["four_in_a_row"], Limits(**limits)
        contestants = [
            Contestant(name, RemotePlayer(name, BytesIO(archive), held, tenants, is_suspect=False))
            for name, archive in {"first": first or stacker(0), "second": second or stacker(1)}.items()
        ]
        terms, rules = Terms(round(1000 * move_time_s)), spec.rules_of(spec.demo_rules)
        game, conduct = play_whole_game(
            1, contestants, terms, spec, rules, "ab" * 32, game_time_ms=1000 * held.game_time_s
        )
        own = conduct[0]
        return SimpleNamespace(
            won=game.ending.ranks[0] < game.ending.ranks[1],
            reason=own.fault and own.fault.reason,
            output=own.output,
            seconds=[round(ms / 1000) for ms in own.times_ms],
            second=conduct[1],
        )


@pytest.fixture
def network(tmp_path, monkeypatch):
    network = Network(LocalTenants(tmp_path))
    stopwatch = SimpleNamespace(perf_counter=lambda: network.clock.now() / 1000)
    for module in player, whole_game:
        monkeypatch.setattr(module, "time", stopwatch)
    yield network
    network.tenants.close()


def throttle(tenant):
    raise Throttled


def test_a_seat_pays_for_its_thought_and_not_for_the_way_there_and_back(network):
    network.transit_ms = 2000
    network.at_move(2, lambda tenant: network.clock.sleep(7000))
    assert network.play().seconds == [0, 7, 0, 0]


def test_throttles_are_waited_out_off_the_clock(network):
    network.at_move(2, throttle, times=20)
    played = network.play()
    assert (played.won, played.seconds, network.tenants.machines_made) == (True, [0] * 4, 2)
    assert network.clock.now() > 1000 * MOVE_TIME_S


@pytest.mark.parametrize("call_bytes", [1000, player.PIECE_BYTES])
def test_a_bot_is_shown_its_game_again_off_the_clock_and_prints_it_once(network, monkeypatch, call_bytes):
    monkeypatch.setattr(player, "PIECE_BYTES", call_bytes)

    def lose(tenant):
        network.tenants.lose(tenant)
        network.transit_ms = 5000

    network.at_move(3, lose)
    played = network.play(stacker(0, "moves == 3 and sys.stderr.write('last')"))
    assert (played.won, played.seconds) == (True, [0] * 4)
    assert played.output.startswith("move 0\nmove 1\nmove 2\nmove 3\nlast")
    assert (sum("Again" in request for request in network.requests) > 1) == (call_bytes == 1000)


def test_the_referee_takes_no_late_move_whatever_the_runner_says(network):
    def answer_late(tenant):
        network.clock.sleep(1000 * MOVE_TIME_S + 1000)
        return b'{"Move": {"Column": 6}, "Seconds": 0}'

    network.at_move(2, answer_late)
    played = network.play()
    assert (played.won, played.seconds, network.tenants.machines_made) == (True, [0] * 4, 3)


def test_the_time_for_a_whole_game_is_the_referees_to_keep(network):
    network.meddle = lambda tenant, request: (
        network.clock.sleep(4000 * ("Ask" in request))
        or (b'{"Fault": "timeout"}' if request.get("Seconds", 9) < 4 else None)
    )
    assert network.play(game_time_s=10).reason == "It passed the limit of 10 s for all its moves in a game."


@pytest.mark.parametrize("reply", [b"[]", b"{", b'{"Move": 3}', b'{"Move": {"Column": NaN}}', b"{}" + b" " * 600_000])
def test_a_garbled_reply_is_asked_for_again_but_not_for_ever(network, reply):
    network.at_move(1, lambda tenant: reply, times=99)
    with pytest.raises(Unsteady, match="first"):
        network.play()
    assert network.tenants.machines_made == 2 + player.MAX_SETBACKS


def test_slow_setbacks_leave_the_other_seat_its_share_of_the_referees_time(network):
    def hang(tenant):
        network.clock.sleep(33_000)
        raise NoAnswer

    network.at_move(2, hang, times=99)
    with pytest.raises(Unsteady):
        network.play()
    assert network.clock.now() == 66_000


def test_a_fault_in_a_reply_is_cut_to_size(network):
    network.at_move(1, lambda tenant: json.dumps({"Fault": [], "Reason": "r" * 9999, "Output": "o" * 99_999}).encode())
    played = network.play()
    assert (played.won, len(played.reason), len(played.output)) == (False, 2000, 65_536)


def test_a_machine_that_is_lost_at_the_end_undoes_nothing(network):
    network.meddle = lambda tenant, request: "Finish" in request and network.tenants.lose(tenant)
    played = network.play()
    assert (played.won, played.reason, played.output) == (True, None, LOST_OUTPUT)


def test_an_illegal_move_comes_with_the_bots_output(network):
    played = network.play(stacker(50))
    assert (played.reason.startswith('It sent {"Column": 50}.'), played.output) == (True, "move 0\n")


def test_large_code_goes_in_pieces(network):
    source = "import os\nprint(os.path.getsize('weights'))\nraise SystemExit"
    played = network.play(zip_of({"bot.py": source, "weights": Random(1).randbytes(9_000_000)}))
    assert played.output.startswith("9000000\n")
    assert max(len(json.dumps(request)) for request in network.requests) < 6_000_000


HOG = "hog = b'x' * (80 << 20); __import__('time').sleep(9)"
CHILD_HOG = f"__import__('subprocess').run([sys.executable, '-Sc', {HOG!r}])"
FILL = "file = {}; file.write(b'x' * (3 << 20)); file.flush(); __import__('time').sleep(9)"


@pytest.mark.parametrize(
    ("each_move", "limits", "reason"),
    [
        (HOG, {"memory_mb": 64}, "It used more than the limit of 64 MB of memory."),
        (CHILD_HOG, {"memory_mb": 64}, "It used more than the limit of 64 MB of memory."),
        (
            FILL.format("open(__import__('os').environ['HOME'] + '/big', 'wb')"),
            {"scratch_mb": 2},
            "limit of 2 MB of scr",
        ),
        (FILL.format("__import__('tempfile').TemporaryFile()"), {"scratch_mb": 2}, "limit of 2 MB of scratch files."),
        ("sys.stderr.write('x' * 900_000)", {"output_kb": 100}, "It printed more than the limit of 100 KB."),
        ("moves and __import__('time').sleep(9)", {"move_time_s": 0.1}, "It did not answer in time."),
    ],
    ids=["memory", "a child's memory", "scratch", "a temporary file", "output", "time"],
)
def test_a_bot_that_passes_a_limit_loses_and_is_told_which(network, each_move, limits, reason):
    played = network.play(stacker(0, each_move), **limits)
    assert not played.won
    assert reason in played.reason


def test_a_bots_own_files_are_not_scratch(network):
    source = zip_of(
        {"croupier.toml": 'game = "four_in_a_row"\ncommand = "sh -c \'sleep 0.2\'"', "weights": "x" * 3_000_000}
    )
    assert network.play(source, scratch_mb=2).reason.startswith("It exited with status 0.")


def test_a_bot_is_stopped_between_its_turns_and_sees_none_of_the_runners_variables(network, monkeypatch, tmp_path):
    monkeypatch.setenv("AWS_SESSION_TOKEN", "dummy")
    noted, states = tmp_path / "pid", []

    def meddle(tenant, request):
        if "Ask" in request and noted.exists():
            states.append(os.waitid(os.P_PID, int(noted.read_text()), os.WSTOPPED | os.WEXITED | os.WNOWAIT).si_code)

    network.meddle = meddle
    each_move = f"import os; open({str(noted)!r}, 'w').write(str(os.getpid())); assert 'AWS' not in str([*os.environ])"
    assert network.play(stacker(0, each_move)).won
    assert states == [os.CLD_STOPPED] * 3


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"notes.txt": ""}, "first holds no bot."),
        (
            {"croupier.toml": 'game = "holdem"\ncommand = "python3 -S"'},
            "It plays holdem, and this game is four_in_a_row.",
        ),
        (
            {"croupier.toml": 'game = "four_in_a_row"\ncommand = "cobol x"'},
            "Can't run cobol: No such file or directory. This arena runs only python3 (3.",
        ),
        (
            {"croupier.toml": 'game = "four_in_a_row"\ncommand = "./bot"', "bot": b"\x7fELF for another processor"},
            "linked statically for Linux on",
        ),
    ],
)
def test_what_can_not_run_is_told_so_plainly(network, files, reason):
    assert reason in network.play(zip_of(files)).reason


@pytest.mark.slow
def test_a_static_binary_runs(network, tmp_path):
    source = r"""
        #include <stdio.h>
        int main() { for (int c; (c = getchar()) > 0; fflush(stdout)) if (c == 10) puts("{\"Column\": 0}"); }
    """
    subprocess.run([program("gcc"), "-static", "-xc", "-", "-o", tmp_path / "bot"], input=source.encode(), check=True)
    files = {"croupier.toml": 'game = "four_in_a_row"\ncommand = "./bot"', "bot": (tmp_path / "bot").read_bytes()}
    assert network.play(zip_of(files)).won
