"""Matches in which both games of a pair get the same cards and the same randomness."""

import json
from pathlib import Path

import pytest

from croupier.match.results import play_game
from croupier.records.debugging import ask_again
from croupier.records.sources import find_record
from gamecore.games.holdem.rules import HoldemRules
from gamecore.runner.forms import read_program
from tests.support.house import COMPETITION, PRACTISE, house_match, summary_of

SHORT = HoldemRules(stack=2000, deals=12, betting="standard", reset_stacks=True)
GAMBLER = """
def move(view):
    roll = random.random()
    print(view.deal_number, view.round, sum(action.round == view.round for action in view.deal_actions), roll)
    for _ in range(option("waste", 0)):
        random.random()
    if roll < option("raises", 0.3) and view.min_raise_size:
        return HoldemMove(bet_size=view.min_raise_size + random.randrange(2) * (view.max_bet_size > 99))
    return HoldemMove(bet_size=view.call_size, fold=roll > 0.9)
"""
COMMAND = """
for line in sys.stdin:
    state = json.loads(line)
    print(state.get("Luck"), file=sys.stderr)
    print(json.dumps({"BetSize": state["CallSize"], "Fold": state.get("Luck", 1) % 5 == 0}), flush=True)
"""


@pytest.mark.parametrize("kind", ["house", "python", "command"])
def test_a_bot_against_itself_scores_exactly_nothing_even_if_it_gambles(write_bot, kind):
    bot = {"house": COMPETITION, "python": write_bot(GAMBLER, "holdem"), "command": write_bot(COMMAND, name="c.py")}[
        kind
    ]
    summary = summary_of(house_match(bot, bot, 23, SHORT), 4)
    assert (summary.adjusted.value, summary.big_blinds_per_100.value, summary.score.value) == (0, 0, 0.5)
    assert (summary.faults, summary.verdict, summary.judged_on) == ([], "TOO_CLOSE", "Adjusted")


def test_a_decision_gets_the_same_numbers_however_the_game_has_gone(write_bot):
    bot = write_bot(GAMBLER, "holdem")
    match = house_match(bot, f"{bot}:waste=3,raises=0.6", 23, SHORT)
    games = [play_game(match, False, game_id).outputs for game_id in (1, 2, 3)]
    first, second, other_seat, other_pair = (
        dict(line.rsplit(" ", 1) for line in output.splitlines())
        for output in (games[0][0], games[1][1], games[0][1], games[2][0])
    )
    shared = first.keys() & second.keys()
    assert first.keys() != second.keys()
    assert len(shared) > 12
    assert all(first[decision] == second[decision] for decision in shared)
    rolls = [*first.values(), *other_seat.values(), *other_pair.values()]
    assert len(set(rolls)) == len(rolls)


def test_other_styles_send_no_luck(write_bot):
    assert set(play_game(house_match(write_bot(COMMAND), PRACTISE, 9), False, 1).outputs[0].split()) == {"None"}


@pytest.mark.parametrize(("source", "game"), [(GAMBLER, "holdem"), (COMMAND, None)], ids=["python", "command"])
def test_replay_gives_a_bot_the_same_luck(write_bot, source, game):
    bot = write_bot(source, game)
    record = play_game(house_match(bot, PRACTISE, 23, SHORT), True, 2).record
    Path("game.json").write_text(record)
    last = sum(move["Seat"] == 1 for move in json.loads(record)["Moves"])
    said = list(ask_again(find_record("game.json", ""), read_program(bot), last, "1"))
    assert said[-1].endswith("(the same)")
    assert not any("differs" in line for line in said)


def test_chips_decide_only_where_stacks_are_reset(write_bot):
    folder = write_bot("def move(view): return HoldemMove(fold=True)", "holdem")
    raiser = write_bot("def move(view): return HoldemMove(bet_size=view.min_raise_size)", "holdem", "raiser.py")
    summary = summary_of(house_match(folder, raiser, 23, HoldemRules(deals=40, reset_stacks=True)), 10)
    assert (summary.verdict, summary.big_blinds_per_100.value) == ("B", -75)
    assert summary.adjusted.low < -75 < summary.adjusted.high < 0
    classic = summary_of(house_match(folder, raiser, 9), 2)
    assert (classic.judged_on, classic.adjusted.value) == ("Score", pytest.approx(-75))
