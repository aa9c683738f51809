"""Copies save a lost request in time, and don't add to the trouble of a slow server."""

from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

import pytest

from croupier.client.caller import Call, Caller
from croupier.client.pacing import Urgency
from croupier.client.transport import NoAnswer
from dev.emulator.virtual_time import Scheduler
from gamecore.errors import CroupierError
from tests.support.client import ClientRun, Late, WorldTransport, starter_path
from tests.support.clock import FakeClock

HOUSE = "housebot-practise"
FAST_HOLDEM = 9  # Ten deals on a 3 s clock.
PLAYED_OUT = {"WON", "LOST", "DRAWN"}
HOLDEM, FOUR = starter_path("holdem"), starter_path("four_in_a_row")
SUCCESS = 200, b'{"Result": "SUCCESS"}'
HOUR_MS = 3_600_000


@pytest.fixture
def ann(sqlite_world):
    return sqlite_world.register("ann")


def caller_of(clock, meddle):
    transport = WorldTransport(SimpleNamespace(clock=clock), meddle)
    return Caller("http://arena.test", transport, clock), transport


def move(move_time_ms):
    return Call("/Api/MakeMove", {}, move_time_ms // 5, Urgency.in_game(move_time_ms))


@pytest.mark.parametrize(
    "fault",
    [
        "lost request",
        "lost reply",
        (503, b'{"Result": "TRY_AGAIN"}'),
        (429, b'{"message": "Too Many Requests"}'),
        (500, b'{"message": "Internal Server Error"}'),
        (502, b"<html>Bad Gateway</html>"),
    ],
    ids=str,
)
def test_three_faults_in_a_row_on_every_call_fit_a_three_second_clock(ann, fault):
    def fail(call, fields, deliver):
        if len(client.transport.calls) % 4 == 1:
            return None
        if isinstance(fault, tuple):
            return fault
        if fault == "lost reply":
            deliver()
        return Late()

    client = ClientRun(ann, HOLDEM, fail, opponent_id=HOUSE, style_id=FAST_HOLDEM)
    assert client.play().statuses[0] in PLAYED_OUT
    assert client.games[0].view.move_number - 1 == len(client.transport.sent("MakeMove")) / 4
    assert ann.call("GetMyGames")["Games"] == []


@pytest.mark.parametrize("earlier_losses", [0, 1])
def test_a_dozen_silent_losses_of_one_move_fit_a_ten_second_clock(ann, earlier_losses):
    def lose(call, fields, deliver):
        to_lose = {"OfferGame": earlier_losses, "MakeMove": 12}.get(call, 0)
        return Late() if len(client.transport.sent(call)) <= to_lose else None

    client = ClientRun(ann, FOUR, lose, opponent_id=HOUSE)
    client.play()
    times = client.transport.times("MakeMove")
    assert (client.statuses[0] in PLAYED_OUT, times[12] - times[0] < 10_000) == (True, True)


@pytest.mark.parametrize(("delay_ms", "first_moves_requests"), [(2400, 1), (3500, 3), (5500, 4)])
def test_a_slow_answer_counts_and_later_moves_need_no_copies(ann, delay_ms, first_moves_requests):
    def answer_late(call, fields, deliver):
        return Late(deliver(), delay_ms) if call == "MakeMove" else None

    client = ClientRun(ann, FOUR, answer_late, opponent_id=HOUSE).play()
    first, *later = Counter(fields["MoveNumber"] for fields in client.transport.sent("MakeMove")).values()
    assert (first, set(later), client.statuses[0] in PLAYED_OUT) == (first_moves_requests, {1}, True)


def test_a_cold_start_of_the_very_first_call_is_waited_for():
    caller, transport = caller_of(FakeClock(), lambda *_: Late(SUCCESS, 12_000))
    assert caller.ask(Call("/Api/GetMyGames", {})) == {"Result": "SUCCESS"}
    assert len(transport.calls) == 4


def test_one_slow_failure_of_the_very_first_call_is_not_taken_for_a_wrong_url():
    answers = [SUCCESS, Late(ms=2100), Late(ms=2100)]
    caller, _ = caller_of(FakeClock(), lambda *_: answers.pop())
    assert caller.ask(Call("/Api/GetMyGames", {}, urgency=Urgency(5000))) == {"Result": "SUCCESS"}


def test_a_server_that_has_never_answered_is_given_up_on():
    caller, _ = caller_of(FakeClock(), lambda *_: Late())
    with pytest.raises(CroupierError, match=r"No answer from http://arena.test \(timed out\)\. Check --server"):
        caller.ask(Call("/Api/GetMyGames", {}))


def test_a_move_lost_on_a_slow_server_after_long_thought_is_still_resent_in_time(ann):
    def meddle(call, fields, deliver):
        if call == "GetMyGames":
            return Late(deliver(), 9000)
        return Late() if call == "MakeMove" and fields["MaximumWaitTime"] else None

    def think(view):
        ann.world.clock.sleep(1500)
        return quick_move(view)

    client = ClientRun(ann, HOLDEM, meddle, opponent_id=HOUSE, style_id=FAST_HOLDEM)
    bot = client.file.new_bot()
    quick_move, bot.move = bot.move, think
    assert client.play().statuses[0] in PLAYED_OUT


@pytest.mark.parametrize(("move_time_ms", "most_copies"), [(3000, 12), (10_000, 16)])
def test_a_hundred_games_send_a_stalled_server_a_handful_of_copies(move_time_ms, most_copies):
    clock = Scheduler()
    wakes_at, replies = clock.now() + 12_000, []
    caller, transport = caller_of(clock, lambda *_: Late(SUCCESS, wakes_at - clock.now()))
    for game in range(100):
        clock.spawn(lambda: replies.append(caller.ask(move(move_time_ms))), after_ms=game)
    clock.run(20_000)
    assert len(replies) == 100
    assert len(transport.calls) <= 100 + most_copies


def test_a_hundred_games_all_recover_from_a_second_of_lost_requests_within_a_three_second_clock():
    clock = Scheduler()
    mends_at = clock.now() + 1000
    caller, transport = caller_of(clock, lambda *_: Late() if clock.now() < mends_at else Late(SUCCESS, 50))
    for game in range(100):
        clock.spawn(caller.ask, move(3000), after_ms=game)
    clock.run(3000)
    assert len(transport.calls) == 200


@pytest.mark.parametrize("trouble", ["refused", "silence", "TRY_AGAIN"])
def test_an_outage_of_an_hour_is_waited_out_and_said_once(ann, trouble):
    ends_at = ann.world.clock.now() + HOUR_MS

    def down(call, fields, deliver):
        if call != "MakeMove" or ann.world.clock.now() >= ends_at:
            return None
        if trouble == "refused":
            raise NoAnswer("Connection refused")
        return Late() if trouble == "silence" else (503, b'{"Result": "TRY_AGAIN"}')

    def come_back():
        ann.world.arena.deadlines.restart(game_id, ends_at)

    game_id = ann.offer(FAST_HOLDEM, OpponentId=HOUSE).state["GameId"]
    ann.world.clock.later(HOUR_MS, come_back)
    client = ClientRun(ann, HOLDEM, down, style_id=FAST_HOLDEM).play()
    assert client.statuses[0] in PLAYED_OUT
    _, waiting, back = client.notices
    assert waiting.endswith("). Waiting for it. Ctrl-C stops.")
    assert back == "http://arena.test is answering again."
    times = [at for at in client.transport.times("MakeMove") if at < ends_at]
    assert max(later - earlier for earlier, later in pairwise(times)) <= 1500
    assert len(times) < 2 * HOUR_MS / 1000


def test_a_late_move_that_is_held_and_then_told_to_try_again_gets_its_verdict(ann):
    def hold(call, fields, deliver):
        is_held = call == "MakeMove" and ann.world.clock.now() < client.transport.times(call)[0] + 5000
        return Late((503, b'{"Result": "TRY_AGAIN"}'), 5000) if is_held else None

    ann.offer(FAST_HOLDEM, OpponentId=HOUSE)  # A game to resume, with no extra time for its first move.

    client = ClientRun(ann, HOLDEM, hold, opponent_id=HOUSE, style_id=FAST_HOLDEM)
    assert client.play().statuses == ["LOST_BY_TIMEOUT"]
    assert len(client.transport.sent("MakeMove")) <= 6
