"""Checks and contests, from the upload to the standings, with bots in real processes."""

import json
from collections import Counter
from dataclasses import replace
from io import BytesIO
from itertools import count
from random import Random

import pytest

from croupier.commands.new import javascript_starter
from gamecore.arena.context import DAY_MS
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from gamecore.aws_hand_ins.referee import STORING_MS
from gamecore.catalog import GAMES
from gamecore.protocols.public.tournaments import standings_of
from gamecore.referee.game import GRACE_MS
from gamecore.runner.limits import Limits
from gamecore.runner.remote.player import MAX_SETBACK_S
from tests.support.hand_in_stack import LambdaError, hand_in_stack, stacker
from tests.support.hand_ins import zip_of
from tests.support.outside import program
from tests.support.stack import FUNCTIONS

FOUR_IN_A_ROW, SHORT_HOLDEM = 40, 37


def contest(stack, style_id=FOUR_IN_A_ROW, **terms):
    stack.arena.director.create("cup", stack.arena.styles.get(style_id), NO_CLOSE, hand_ins=HandIns(), **terms)


def checked(stack, game="four_in_a_row", **archives):
    """Their checks are skipped, as a bot that keeps to one column can't finish a game against the house."""
    bots = [stack.hand_in(team, archive, game) for team, archive in archives.items()]
    for check in stack.arena.jobs.checks():
        stack.arena.versions.conclude(check, None)
    return bots


def games(stack):
    return [stack.arena.games.get(listing.game_id).value for listing in stack.arena.listings.ended(None, 100)[0]]


def points(stack):
    tournament = stack.arena.tournaments.get("cup")
    assert tournament.contest.ended_at
    every = stack.arena.tournaments.every_progress(tournament)
    return {tournament.teams[each.team].name: [fixture.points for fixture in each.fixtures] for each in every}


def begun(stack):
    return [tenant for tenant, request in stack.runner_calls if "Unpack" in request]


@pytest.mark.slow
def test_a_contest_survives_lost_and_repeated_messages_and_machines_that_forget(stack):
    ann, *_ = checked(stack, Ann=stacker(0), Bob=stacker(1), Cy=stacker(2), Di=stacker(3, "assert moves < 2"))
    luck, sent, lost = Random(3), Counter(), []

    def copies_of(message):
        sent[message] += 1
        return luck.choice([0, 1, 2])

    def before_runner(tenant, request):
        if luck.random() < 0.05:
            stack.runner_calls.pop()
            raise LambdaError(429, "TooManyRequestsException")
        if "Ask" in request and luck.random() < 0.1:
            lost.append(tenant)
            stack.tenants.lose(tenant)

    stack.copies_of, stack.before_runner = copies_of, before_runner
    contest(stack)
    stack.run_until_idle()

    assert {team: sum(each) for team, each in points(stack).items()} == {"Ann": 4, "Bob": 4, "Cy": 4, "Di": 0}
    played = games(stack)
    assert len({tuple(seat.name for seat in game.seats) for game in played}) == len(played) == 12
    assert max(sent.values()) > 1 < len(lost)
    # No game was played twice, and no tenant served twice.
    assert len(set(begun(stack))) == len(begun(stack)) == 24 + len(lost)
    assert (stack.failures, stack.is_triggered, stack.arena.claims.all()) == ([], False, {})
    won = next(game for game in played if [seat.name for seat in game.seats] == ["ann-bot", "bob-bot"])
    assert ann.call("GetGameLog", GameId=won.id)["Output"].startswith("move 0\nmove 1\nmove 2\nmove 3\n")


@pytest.mark.slow
def test_python_and_javascript_starters_are_checked_and_play_holdem(stack):
    program("node")
    spec = GAMES["holdem"]
    ann = stack.hand_in("Ann", zip_of({"bot.py": "import numpy\n" + spec.file("starter.py").read_text()}), "holdem")
    bob = stack.hand_in("Bob", zip_of(javascript_starter(spec)), "holdem")
    cy = stack.hand_in("Cy", zip_of({"bot.py": "import torch"}), "holdem")
    asks = count()
    stack.before_runner = lambda tenant, request: (
        "Ask" in request and next(asks) % 200 == 40 and stack.tenants.lose(tenant)
    )
    contest(stack, SHORT_HOLDEM)
    stack.run_until_idle()

    versions = [bot.call("GetSubmissions")["Submissions"][0] for bot in (ann, bob, cy)]
    assert [version["Status"] for version in versions] == ["GOOD", "GOOD", "FAILED"]
    assert "No module named 'torch'" in versions[2]["Reason"]
    assert sum(map(sum, points(stack).values())) == 2
    assert [game.ending.reason for game in games(stack)] == ["finished"] * 2


def test_a_message_that_comes_again_during_its_game_starts_no_second_one(stack):
    checked(stack, Ann=stacker(0), Bob=stacker(1))
    running = []
    stack.copies_of = lambda message: running.append(message) or 1

    def before_runner(tenant, request):
        if "Begin" in request:
            stack.run("Referee", {"Records": [{"body": running[-1]}]})
            stack.run("Sweep", {})

    stack.before_runner = before_runner
    contest(stack)
    stack.run_until_idle()
    assert (len(begun(stack)), len(running)) == (4, 2)


@pytest.mark.slow
def test_a_game_whose_referee_died_is_sent_again_once_that_call_must_have_ended(stack):
    checked(stack, Ann=stacker(0), Bob=stacker(1))
    claimed = []

    def copies_of(message):
        if not claimed:
            claimed.append(stack.arena.claims.take(message, stack.clock.now() + 100_000))
        return 1

    stack.copies_of = copies_of
    contest(stack)
    stack.run_until_idle()
    assert [sorted(each) for each in points(stack).values()] == [[0, 1], [0, 1]]
    assert stack.arena.tournaments.get("cup").contest.ended_at >= claimed[0].until


def test_checks_go_past_a_full_queue_a_few_at_a_time(tmp_path):
    with hand_in_stack(tmp_path, MaxHandInGames=2) as stack:
        stack.pass_the_probe()
        checked(stack, Ann=stacker(0), Bob=stacker(1))
        contest(stack, games_per_pairing=50)
        stack.sweep()
        for team in "Cy", "Di":
            stack.hand_in(team, stacker(2))
        stack.sweep()
        [[check]] = (each["Records"] for each in stack.events)
        assert json.loads(check["body"])[0] == "check"
        stack.arena.claims.take(check["body"], stack.clock.now() + DAY_MS)
        stack.sweep()
        assert len(stack.events) == 1
        queued = stack.sqs.get_queue_attributes(QueueUrl=stack.queue, AttributeNames=["All"])["Attributes"]
        assert queued["ApproximateNumberOfMessages"] == "20"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("error", "failure"),
    [
        ((429, "TooManyRequestsException"), "Time ran out while waiting for machines to run the bots on."),
        ((502, "ResourceNotReadyException"), "No machine could be started for a bot."),
    ],
)
def test_an_outage_of_lambda_costs_no_seat_its_game(stack, error, failure):
    checked(stack, Ann=stacker(0), Bob=stacker(1))
    mended_at = stack.clock.now() + 1_000_000

    def before_runner(tenant, request):
        if stack.clock.now() < mended_at:
            stack.clock.sleep(60_000)
            raise LambdaError(*error)

    stack.before_runner = before_runner
    contest(stack)
    stack.run_until_idle()
    assert set(stack.failures) == {failure}
    assert [game.ending.reason for game in games(stack)] == ["finished"] * 2


@pytest.mark.slow
def test_a_bot_that_always_ends_its_machine_loses_at_the_third_try(stack):
    _, bob = checked(stack, Ann=stacker(0), Bob=stacker(1))
    bobs = set()

    def before_runner(tenant, request):
        if request.get("Unpack") == "bob-bot":
            bobs.add(tenant)
        if tenant in bobs and "Begin" in request:
            return {"FunctionError": "Unhandled", "Payload": BytesIO(b"{}")}
        return None

    stack.before_runner = before_runner
    contest(stack)
    stack.run_until_idle()
    assert points(stack) == {"Ann": [1, 1], "Bob": [0, 0]}
    assert stack.failures == ["The machines that ran bob-bot kept failing."] * 4
    assert "kept stopping the machine" in bob.call("GetGameLog", GameId=games(stack)[0].id)["Fault"]


def test_a_tournaments_time_bank_lengthens_a_move(stack):
    checked(stack, Ann=stacker(0), Bob=stacker(1))
    contest(stack, time_bank_ms=100_000)
    stack.sweep()
    stack.deliver()
    first = next(request["Seconds"] for _, request in stack.runner_calls if "Ask" in request)
    assert first == (stack.arena.styles.get(FOUR_IN_A_ROW).move_time_ms + 100_000 + GRACE_MS) / 1000


def test_a_missing_permission_is_not_waited_out(stack):
    def before_runner(tenant, request):
        raise LambdaError(403, "AccessDeniedException")

    stack.before_runner = before_runner
    bot = stack.hand_in("Ann", stacker(0))
    stack.sweep()
    stack.deliver()
    assert (stack.failures, len(stack.runner_calls)) == (["Lambda refused to run a bot: AccessDeniedException."], 1)
    assert bot.call("GetSubmissions")["Submissions"][0]["Status"] == "CHECKING"


def test_limits_that_lambda_could_not_keep_are_lowered(stack):
    huge = Limits(memory_mb=9000, scratch_mb=9000, game_time_s=9000, output_kb=2000)
    stack.arena.versions.change_policy(lambda policy: replace(policy, limits=huge))
    stack.hand_in("Ann", stacker(0, "raise MemoryError"))
    stack.run_until_idle()
    [limits] = (request["Limits"] for _, request in stack.runner_calls if "Limits" in request)
    assert limits == {"memory_mb": 1513, "scratch_mb": 1024, "game_time_s": 300, "output_kb": 2000}
    [check] = stack.arena.versions.entrants("four_in_a_row")
    assert stack.arena.versions.get(check, 1).reason.endswith("It has the limit of 1,513 MB of memory.")


@pytest.mark.slow
def test_a_contest_that_starts_next_year_costs_a_few_sweeps_until_then(stack):
    checked(stack, Ann=stacker(0), Bob=stacker(1))
    starts_at = stack.clock.now() + 400 * DAY_MS
    style = stack.arena.styles.get(FOUR_IN_A_ROW)
    stack.arena.director.create("cup", style, NO_CLOSE, starts_at=starts_at, hand_ins=HandIns())
    while stack.planned()[0][0] < starts_at:
        assert stack.planned()[-1][0] < stack.clock.now() + 365 * DAY_MS  # The longest that an execution may last.
        stack.sweep()
    assert len(stack.swept) < 8
    stack.run_until_idle()
    assert starts_at <= stack.arena.tournaments.get("cup").contest.ended_at < starts_at + 90_000


def test_many_wakes_share_their_sweeps_and_find_work_that_was_slow_to_commit(stack):
    started = stack.clock.now()
    for _ in range(30):
        stack.arena.backend.wake(stack.clock.now())
        stack.clock.sleep(100)
    assert [at - started for at, _ in stack.planned()] == [5000, 60_000]


@pytest.mark.slow
def test_a_knock_out_goes_from_round_to_round_by_itself(stack):
    checked(stack, Ann=stacker(0, "assert moves < 2"), Bob=stacker(1), Cy=stacker(2, "assert moves < 2"))
    contest(stack, teams=["Ann", "Bob", "Cy"], format_name="knockout")
    stack.run_until_idle()
    assert points(stack) == {"Ann": [0, 0], "Bob": [1, 1, 1, 1], "Cy": [0, 0]}
    assert (stack.failures, stack.is_triggered) == ([], False)


@pytest.mark.slow
def test_a_house_bot_is_a_baseline_that_needs_no_runner(stack):
    checked(stack, Ann=stacker(0), Bob=stacker(1))
    contest(stack, baselines=["housebot-practise"])
    stack.run_until_idle()
    assert {team: len(own) for team, own in points(stack).items()} == {"Ann": 4, "Bob": 4, "housebot-practise": 4}
    assert len(begun(stack)) == 8


SIX = """
[[style]]
id = 60
game = "holdem"
seats = 6
move_time_ms = 600_000
rules = { deals = 1, reset_stacks = true, betting = "standard" }
"""


def folder(each_move="pass"):
    """The zip of a Hold'em bot that folds."""
    code = f"import sys\nfor line in sys.stdin:\n    {each_move}\n    print('{{\"Fold\": true}}', flush=True)"
    return zip_of({"croupier.toml": 'game = "holdem"\ncommand = "python3 -S main.py"', "main.py": code})


def at_tables_of_six(stack, **archives):
    stack.load_styles(SIX)
    checked(stack, "holdem", **archives)
    contest(stack, 60, rank_by="chips")


@pytest.mark.slow
def test_a_contest_at_tables_survives_lost_and_repeated_messages(stack):
    luck = Random(3)
    stack.copies_of = lambda message: luck.choice([0, 1, 1, 2])
    at_tables_of_six(stack, Ann=folder(), Bob=folder(), Cy=folder("1 / 0"))
    stack.run_until_idle()
    standings = standings_of(stack.arena, "cup")
    assert (standings.final, standings.standings[-1].team) == (True, "Cy")
    assert {game.status for table in standings.tables for game in table.games} == {"PLAYED"}
    assert len(games(stack)) == 36
    assert len(set(begun(stack))) == len(begun(stack)) == 3 * 36  # The stand-ins need no runner.
    assert (stack.failures, stack.is_triggered, stack.arena.claims.all()) == ([], False, {})


@pytest.mark.slow
def test_six_seats_that_take_all_their_time_fit_in_the_referees_call(stack):
    at_tables_of_six(stack, **{name: folder() for name in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")})
    while not games(stack):
        assert stack.deliver() or stack.sweep()
    sent = [request for _, request in stack.runner_calls]
    unpacked = [request for request in sent if "Unpack" in request]
    assert [(each["LoadSeconds"], each["Limits"]["game_time_s"]) for each in unpacked] == [(20, 100)] * 6
    move_s, finish_s = (max(each["Seconds"] for each in sent if kind in each) for kind in ("Ask", "Finish"))
    assert move_s <= 100 + GRACE_MS / 1000
    assert 6 * (20 + move_s + MAX_SETBACK_S / 3 + finish_s) + STORING_MS / 1000 < FUNCTIONS["Referee"]["Timeout"]
