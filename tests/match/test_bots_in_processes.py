"""Real bot processes, with the referee in the test's own process."""

import json
import os
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from croupier import FourInARowMove
from croupier.match.report import report
from croupier.match.results import play_game
from gamecore.catalog import GAMES
from gamecore.games.holdem.rules import HoldemRules
from gamecore.runner import players
from gamecore.runner.faults import ArenaFault
from gamecore.runner.whole_game import play_whole_game
from tests.support.house import PRACTISE, house_match, summary_of
from tests.support.outside import CHECKOUT, program

CALLER = """
for line in sys.stdin:
    state = json.loads(line)
    print(line, end="", file=open("lines", "a"))
    if {answers}:
        print(json.dumps({{"BetSize": state["CallSize"], "Fold": state["DealNumber"] % 3 == 0}}), flush=True)
"""
SHORT_HOLDEM = HoldemRules(deals=12, stack=100_000, betting="standard")


def with_short_clock(match):
    return replace(match, style=replace(match.style, move_time_ms=100))


def moves(played):
    return [(move["Seat"], move["Move"]) for move in json.loads(played.record)["Moves"]]


def test_a_command_may_answer_every_line_or_only_its_turns(write_bot):
    games = []
    for answers in "True", "state['IsMover']":
        match = house_match(write_bot(CALLER.format(answers=answers)), PRACTISE, 20, SHORT_HOLDEM)
        games.append([play_game(match, True, game_id) for game_id in (1, 2)])
        assert not any(played.result.incidents for played in games[-1])
    assert list(map(moves, games[0])) == list(map(moves, games[1]))


def test_a_command_sees_every_deal_end_and_no_secret(write_bot):
    match = house_match(write_bot(CALLER.format(answers="True")), PRACTISE, 20, SHORT_HOLDEM)
    record = json.loads(play_game(match, True, 2).record)
    text = Path("lines").read_text()
    lines = [json.loads(line) for line in text.splitlines()]
    *turns, last = lines
    assert [line["MoveNumber"] for line in turns if line["IsMover"]] == list(range(1, len(lines)))
    assert (last["IsMover"], last["GameStatus"]) == (False, "WON" if record["Winner"] == 1 else "LOST")
    assert not any(state["IsMover"] for line in lines for state in line["Earlier"])

    states = [state for line in lines for state in (*line["Earlier"], line)]
    assert {state["PreviousDeal"]["DealNumber"] for state in states if state["PreviousDeal"]} == set(range(1, 13))
    assert [deal["DealNumber"] for line in lines for deal in line["EndedDeals"]] == list(range(1, 13))
    showdowns = [(deal["DealNumber"], deal["Hands"][0]) for deal in record["Deals"] if deal["Showdown"]]
    shown = [(state["DealNumber"], state["OpponentHand"]) for state in states if state["OpponentHand"] != ["XX", "XX"]]
    assert 0 < len(showdowns) < 12
    assert shown == showdowns
    assert record["Seed"] not in text


@pytest.mark.parametrize("stack", [25, 100_000])
def test_a_python_bot_hears_of_every_deal_once(write_bot, stack):
    source = """
        def move(view): return HoldemMove(bet_size=view.min_raise_size or view.call_size)
        def on_deal_end(deal): print(json.dumps([deal.deal_number, deal.net]), file=open("deals", "a"))
    """
    match = house_match(write_bot(source, "holdem"), PRACTISE, 20, HoldemRules(deals=60, stack=stack))
    deals = json.loads(play_game(match, True, 1).record)["Deals"]
    heard = list(map(json.loads, Path("deals").read_text().splitlines()))
    assert heard == [[deal["DealNumber"], deal["Nets"][0]] for deal in deals]


@pytest.mark.parametrize(
    ("source", "kind", "reason"),
    [
        ("sys.exit(3)", "crash", "exited with status 3"),
        ("def move(view): ...", "crash", "status 0. If it defines move(view), give its file as the bot"),
        ("os.kill(os.getpid(), 9)", "crash", "A signal ended it"),
        ("input(); print('thinking'); input()", "illegal_move", "'thinking', not a JSON object"),
        ("input(); print('[3]'); input()", "illegal_move", "'[3]', not a JSON object"),
        ("input(); sys.stdout.buffer.write(b'\\xff\\n'); input()", "illegal_move", "not a JSON object"),
        ("while True: print('x' * 999, end='')", "illegal_move", "over 16 KB"),
        ("""input(); print('{"Column": 7}'); input()""", "illegal_move", 'It sent {"Column": 7}. '),
        ("""input(); print('{"Column": "left"}'); input()""", "illegal_move", "Move.Column"),
        ("""input(); os.write(1, b'{"Column": 1}\\n' * 2); input()""", "illegal_move", "more than one line"),
    ],
)
def test_a_faulty_command_loses_with_the_view_and_the_reason(write_bot, source, kind, reason):
    result = play_game(house_match(write_bot(source), PRACTISE, 40), False, 1).result
    (incident,) = result.incidents
    assert (result.score, incident.kind, incident.view["Color"]) == (0, kind, "cyan")
    assert reason in incident.reason


@pytest.mark.parametrize("loop", ["time.sleep(9)", "print()", "print('x' * 999, file=sys.stderr)"])
def test_a_command_that_never_answers_runs_out_of_time(write_bot, monkeypatch, loop):
    monkeypatch.setattr(players, "START_TIME_S", 0)
    played = play_game(with_short_clock(house_match(write_bot(f"while True: {loop}"), PRACTISE, 40)), True, 1)
    assert [incident.kind for incident in played.result.incidents] == ["timeout"]
    assert "end the line and flush it" in played.result.incidents[0].reason
    assert json.loads(played.record)["Reason"] == "TIMEOUT"
    assert len(played.outputs[0]) <= 64 * 1024


def test_the_manuals_javascript_bot_plays():
    page = (CHECKOUT / "docs/bots/match.md").read_text(encoding="utf-8")
    Path("bot.js").write_text(re.search(r"```js\n(.*?)```", page, re.DOTALL)[1])
    program("node")
    summary = summary_of(house_match("cmd:node bot.js", PRACTISE, 40), 2)
    assert not summary.faults
    assert summary.a.times.moves >= 6


def test_a_move_may_be_spelled_as_on_the_server(write_bot):
    source = r"""
    for line in sys.stdin:
        for column in json.loads(line)["LegalColumns"][:1]:
            os.write(1, b'\xef\xbb\xbf{"column": "%d", "Why": null} \r\n\r\n' % column)
    """
    assert not summary_of(house_match(write_bot(source), PRACTISE, 40), 2).faults


@pytest.mark.slow
def test_a_python_bot_is_restarted_after_each_kind_of_fault(write_bot):
    source = """
    def move(view):
        print("thinking in game", view.game_id)
        match view.game_id:
            case 1: raise KeyError("oops")
            case 2: sys.exit("bye")
            case 3: os._exit(0)
            case 4: return 3
            case 5: return FourInARowMove(column=9)
        return FourInARowMove(column=view.legal_columns[0])

    def on_game_end(view):
        if view.game_id == 6:
            input()
    """
    summary = summary_of(house_match(write_bot(source, "four_in_a_row"), PRACTISE, 40), 8)
    assert [(fault.game_id, fault.kind, fault.lost) for fault in summary.faults] == [
        (1, "crash", True),
        (2, "crash", True),
        (3, "crash", True),
        (4, "illegal_move", True),
        (5, "illegal_move", True),
        (6, "crash", False),
    ]
    first = summary.faults[0]
    assert (first.reason, first.view["GameId"]) == ("bot.py, line 8: KeyError: 'oops'", 1)
    assert first.output.startswith("thinking in game 1\nTraceback")
    assert summary.scores[:5] == [0] * 5


def test_a_python_bots_game_does_not_depend_on_the_games_before_it(write_bot):
    Path("memory.py").write_text("turns = []")
    source = """
    import memory
    count = random.randrange(7)

    def move(view):
        global count
        count += 1
        memory.turns.append(1)
        columns = view.legal_columns
        return FourInARowMove(column=columns[(count + 2 * len(memory.turns) + random.randrange(2)) % len(columns)])
    """
    match = house_match(write_bot(source, "four_in_a_row"), PRACTISE, 40)
    first, other, again = (moves(play_game(match, True, game_id)) for game_id in (1, 3, 1))
    assert first == again != other


def test_hooks_hear_of_every_deal_and_of_the_end(write_bot):
    source = """
    class Bot:
        def move(self, view):
            return HoldemMove(fold=True)

        def on_deal_end(self, deal):
            print(deal.deal_number, deal.net)

        def on_game_end(self, view):
            print(view.game_status)
    """
    played = play_game(house_match(PRACTISE, write_bot(source, "holdem"), 20, SHORT_HOLDEM), False, 1)
    *deals, status = (line.split() for line in played.outputs[1].splitlines())
    assert ([int(number) for number, _ in deals], status) == (list(range(1, 13)), ["LOST"])
    assert (played.result.winnings.won, played.result.winnings.hands) == (-sum(int(net) for _, net in deals) / 20, 12)


def test_repeated_games_of_four_in_a_row_prove_nothing(write_bot):
    source = """
    for line in sys.stdin:
        state = json.loads(line)
        print(json.dumps({{"Column": {column}}}), flush=True)
    """
    stacker = write_bot(source.format(column=0), name="stacker.py")
    wanderer = write_bot(source.format(column="state['MoveNumber'] % 2 * 2 + 3"), name="wanderer.py")
    summary = summary_of(house_match(stacker, wanderer, 40), 12)
    assert (summary.score.value, summary.distinct_pairs, summary.verdict) == (1, 1, "TOO_CLOSE")


def test_a_fold_by_its_other_name_is_played_as_on_a_server(write_bot):
    bot = write_bot("def move(view): return HoldemMove(is_fold=True)", "holdem")
    played = play_game(house_match(bot, PRACTISE, 9), True, 1)
    assert (played.result.incidents, moves(played)[0][1]["Fold"]) == ((), True)


def test_a_breakpoint_left_in_a_bot_is_skipped(write_bot):
    bot = write_bot("def move(view): breakpoint(); return HoldemMove(bet_size=view.call_size)", "holdem")
    played = play_game(house_match(bot, PRACTISE, 9), False, 1)
    assert played.result.incidents == ()
    assert played.outputs[0].startswith("A match skips breakpoint()")


def test_tabs_in_a_bots_output_are_shown_as_spaces(write_bot):
    summary = summary_of(house_match(write_bot("sys.exit('\\tat Bot.main')"), PRACTISE, 40), 2)
    assert f"{'':12}at Bot.main" in report(summary, None)


def test_a_game_that_the_machine_spoiled_is_played_again(monkeypatch):
    match = house_match(PRACTISE, PRACTISE, 20, SHORT_HOLDEM)
    expected, troubles = play_game(match, False, 1).result, [ArenaFault("It stalled.")] * 2

    def troubled(*arguments, **options):
        if troubles:
            raise troubles.pop()
        return play_whole_game(*arguments, **options)

    monkeypatch.setattr("croupier.match.results.play_whole_game", troubled)
    assert play_game(match, False, 1).result == expected
    troubles += [ArenaFault("It stalled.")] * 3
    with pytest.raises(ArenaFault):
        play_game(match, False, 1)


@pytest.mark.parametrize(("game", "style_id"), [("holdem", 20), ("blackjack", 30), ("liars_dice", 50)])
def test_a_bot_that_is_spared_the_earlier_states_is_asked_with_the_same_views(write_bot, game, style_id):
    source = f"""
{GAMES[game].file("starter.py").read_text(encoding="utf-8")}
def show(view): print(view.model_dump_json(exclude={{"response_deadline"}}), file=open(__name__ + ".txt", "a"))
decide, on_game_end = move, show
def move(view): return show(view) or decide(view)
"""
    for name, hook in ("spared", "on_deal_end = None; del on_deal_end"), ("told", "on_deal_end = id"):
        match = house_match(write_bot(source + hook, game, f"{name}.py"), PRACTISE, style_id)
        assert not play_game(match, False, 1).result.incidents
    views = [json.loads(line) for line in Path("spared.txt").read_text().splitlines()]
    assert views == [json.loads(line) for line in Path("told.txt").read_text().replace("told", "spared").splitlines()]
    assert [view["MoveNumber"] for view in views] == list(range(1, len(views) + 1))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux shares a core.")
def test_a_bot_has_every_core_whenever_its_code_runs(write_bot, monkeypatch):
    monkeypatch.setattr("gamecore.runner.cores._QUICK_S", 60)
    source = """
    print(sorted(os.sched_getaffinity(0)))

    def move(view):
        print(sorted(os.sched_getaffinity(0)))
        return FourInARowMove(column=view.legal_columns[0] if view.move_number < 3 else 1 / 0)
    """
    cores = os.sched_getaffinity(0)
    played = play_game(house_match(write_bot(source, "four_in_a_row"), PRACTISE, 40), False, 1)
    assert played.outputs[0].splitlines()[:4] == [str(sorted(cores))] * 4
    assert os.sched_getaffinity(0) == cores


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks a bot.")
def test_a_game_is_played_again_if_the_process_that_forks_bots_dies(write_bot):
    source = """
    def move(view):
        if not os.path.exists("killed"):
            open("killed", "w").close()
            os.kill(os.getppid(), 9)
            time.sleep(100)
        return FourInARowMove(column=view.legal_columns[0])
    """
    played = play_game(house_match(write_bot(source, "four_in_a_row"), PRACTISE, 40), False, 1)
    assert Path("killed").exists()
    assert not played.result.incidents


def test_a_move_that_is_made_again_is_still_checked_and_is_its_own():
    first, second = FourInARowMove(column=1), FourInARowMove(column=1)
    vars(first)["column"] = 2
    assert (second.column, FourInARowMove(column=1).model_dump(exclude_unset=True)) == (1, {"Column": 1})
    with pytest.raises(TypeError, match="column=True"):
        FourInARowMove(column=True)
