import re
import shlex

import pytest

from gamecore.errors import CroupierError
from tests.support.records import after, croupier, new_game, played_on, record_json, save

FOLD = (True, None)


def bet(size):
    return (False, size)


def replays(output):
    commands = re.findall(r"^    .* (replay .*)", output, re.MULTILINE)
    return [croupier(*shlex.split(command)).stdout for command in commands]


def test_holdem_is_told_by_position_street_and_action(tmp_path):
    game = new_game("holdem", deals=3, small_blind=1, big_blind=2)
    game = after(game, bet(9), bet(8), bet(20), FOLD)  # Ann raises to 10, and folds to a bet on the flop.
    game = after(game, FOLD, FOLD)  # Bob folds his small blind, and Ann hers.
    path = save(tmp_path, record_json(game), record_json(game), name="my games.jsonl")
    output = croupier("review", path, "--bot", "ANN").stdout
    rows = [" ".join(line.split()) for line in output.splitlines()]
    assert rows[0] == "ANN at Texas Hold'em: 1 game, and -5.0 big blinds in 3 deals."
    assert {
        *("bob 0 0 1", "dealer 2 -5.5 -2.75", "big blind 1 0.5 0.5", "on the flop 1 -5 -5", "before the flop 2 0 0"),
        *("folded on the flop 1 -5 -5", "folded before the flop 1 -0.5 -0.5", "never had to move 1 0.5 0.5"),
    } <= set(rows)
    assert [re.findall(r"Deal \d", shown) for shown in replays(output)] == [["Deal 1"], ["Deal 3"]]
    assert "bet on the flop" in croupier("review", path, "--bot", "bob").stdout


@pytest.mark.parametrize(("game", "rules"), [("holdem", {"stack": 12}), ("blackjack", {}), ("liars_dice", {})])
def test_the_deals_add_up_to_the_result_and_each_command_opens_its_own(tmp_path, game, rules):
    opened = 0
    for number in range(4):
        ended = played_on(new_game(game, number, **rules))
        output = croupier("review", save(tmp_path, record_json(ended)), "--bot", "bob", "--top", 3).stdout
        places = re.findall(r"^Game \d+, (\w+ \d+)", output, re.MULTILINE)
        shown = [re.findall(r"^(?:Deal|Round) \d+", text, re.MULTILINE) for text in replays(output)]
        assert shown == [[place.title()] for place in places]
        opened += len(shown)
        state = ended.state
        if game == "holdem":
            net = state.outcome.payoffs[1] / state.rules.big_blind
        elif game == "blackjack":
            net = state.spectator_view(revealed=True).stacks[1] - state.rules.stack
        else:
            net = state.round.dice_counts[1] - state.round.dice_counts[0]
        assert f"and {net:+,.1f} " in output.splitlines()[0]
    assert opened


def test_a_matchs_bot_is_named_by_its_file_or_its_letter(tmp_path):
    def reviewed(names, typed):
        path = save(tmp_path, record_json(played_on(new_game("four_in_a_row", names=names))))
        return croupier("review", path, "--bot", typed).stdout

    assert all("B-other" in reviewed(("A-mine", "B-other"), typed) for typed in ("bots/Mine.py", "a", "A-mine"))
    for names, typed in (("A-mine", "B-mine"), "mine.py"), (("A-b", "B-a"), "A"), (("A-bot.v2", "B-bot"), "bot.v2"):
        with pytest.raises(CroupierError, match=f"could mean '{names[0]}' or '{names[1]}'"):
            reviewed(names, typed)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("my bot (2).py", "A-my_bot__2_"), ("bot.py:depth=2", "A-bot"), ("bot.v2", "A-bot.v2"), (".", "A-Mine")],
)
def test_a_bot_is_found_as_it_was_typed_for_the_match(tmp_path, monkeypatch, typed, name):
    (tmp_path / "Mine").mkdir()
    monkeypatch.chdir(tmp_path / "Mine")
    path = save(tmp_path, record_json(played_on(new_game("four_in_a_row", names=(name, "B-other")))))
    assert "B-other" in croupier("review", path, "--bot", typed).stdout


def test_versions_that_never_meet_are_not_added_together(tmp_path):
    def saved(folder, name):
        (tmp_path / folder).mkdir(exist_ok=True)
        record = record_json(played_on(new_game("four_in_a_row", names=(name, "C-other"))))
        return save(tmp_path / folder, record, name=f"{name}.json")

    assert ": 2 games" in croupier("review", saved("one", "A-bot"), saved("two", "B-bot"), "--bot", "bot.py").stdout
    saved("one", "B-bot")
    with pytest.raises(CroupierError, match="could mean 'A-bot' or 'B-bot'"):
        croupier("review", tmp_path / "one", "--bot", "bot.py")
    saved("one", "bot")
    assert ": 1 game" in croupier("review", tmp_path / "one", "--bot", "bot").stdout


def test_a_game_without_deals_lists_its_losses_and_forfeits(tmp_path):
    lost = after(new_game("four_in_a_row"), *((column,) for column in (0, 1, 0, 1, 0, 1, 0)))
    late = after(new_game("four_in_a_row", 1), (0,)).after_timeout(10**6)
    path = save(tmp_path, record_json(lost), record_json(late), record_json(new_game("holdem")))
    done = croupier("review", path, "--bot", "bob")
    assert "Game 101: ran out of time after move 1" in done.stdout
    assert [shown[:8] for shown in replays(done.stdout)] == ["Game 101", "Game 101", "Game 100"]
    assert done.stderr == "Left out 1 game: running or sealed.\n"


def test_a_wrong_name_or_deal_is_told_what_there_is(tmp_path):
    path = save(tmp_path, record_json(played_on(new_game("holdem", deals=2))))
    with pytest.raises(CroupierError, match="The players are 'ann', 'bob'"):
        croupier("review", path, "--bot", "cy")
    with pytest.raises(CroupierError, match="1 to 2"):
        croupier("replay", path, "--deal", 3)


def test_a_larger_table_is_told_by_place_and_by_each_opponent(tmp_path):
    game = new_game("holdem", names=("ann", "bob", "cy", "dee"), deals=2, betting="standard")
    game = after(game.after_forfeit(frozenset({3}), "timeout", 0), FOLD, FOLD, FOLD, FOLD)
    path = save(tmp_path, record_json(game))
    output = croupier("review", path, "--bot", "cy").stdout
    rows = [" ".join(line.split()) for line in output.splitlines()]
    assert game.ending.ranks == (1, 3, 2, 4)
    assert rows[1].startswith("At larger tables it came 2nd in 1.")
    assert {"ann 0 0 1", "bob 1 0 0", "dee 1 0 0", "small blind 1 -0.5 -0.5"} <= set(rows)
    assert "in 1 deal." in croupier("review", path, "--bot", "dee").stdout
    assert croupier("replay", path).stdout.endswith("Places: 1st ann, 2nd cy, 3rd bob, 4th dee.\n")
