import json
import tomllib
from random import Random

import pytest
from pokerkit import HandHistory

from gamecore.errors import CroupierError
from tests.support.pokerkit import with_odd_chips_shared
from tests.support.records import NAMES, after, croupier, new_game, played_on, record_json, save

# pokerkit remarks on a fold where a check was free, which our rules allow.
pytestmark = pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")


def export_phh(tmp_path, *games):
    return croupier("export", save(tmp_path, *map(record_json, games)), "--format", "phh")


def final_stacks_by_pokerkit(text):
    stacks = []
    for history in HandHistory.loads_all(text):
        # The loader makes up for actions that are missing, which shows here as a None.
        steps = list(history.state_actions)
        state, played = steps[-1][0], [action for _, action in steps if action]
        assert (state.status, played) == (False, history.actions)
        betting = [op for op in state.operations if type(op).__name__.startswith(("Fold", "Check", "Completion"))]
        assert len(betting) == sum(action.split()[1] in ("f", "cc", "cbr") for action in history.actions)
        assert with_odd_chips_shared(state) == history.finishing_stacks
        stacks.append(dict(zip(history.players, history.finishing_stacks, strict=True)))
    return stacks


def test_a_hand_as_it_is_written(tmp_path):
    game = after(new_game("holdem", deals=1, betting="standard"), (False, 50), (False, 40), (False, 940), (False, 940))
    assert tomllib.loads(export_phh(tmp_path, game).stdout) == {
        "1": {
            "variant": "NT",
            "antes": [0, 0],
            "blinds_or_straddles": [10, 20],
            "min_bet": 20,
            "starting_stacks": [1000, 1000],
            "actions": [
                *("d dh p1 JsKc", "d dh p2 Qs6d", "p2 cbr 60", "p1 cc", "d db 2h8h6c", "p1 cbr 940", "p2 cc"),
                *("p1 sm JsKc", "p2 sm Qs6d", "d db 5s", "d db 2c"),
            ],
            "table": 100,
            "hand": 1,
            "seats": [2, 1],
            "players": ["bob", "ann"],
            "finishing_stacks": [0, 2000],
        }
    }


def check_random_game(tmp_path, number):
    luck = Random(number)
    rules = {"stack": luck.choice((15, 45, 130, 1000)), "small_blind": luck.choice((1, 10, 10, 20))}
    if number % 4 == 3 and rules["stack"] > rules["small_blind"]:
        rules["reset_stacks"] = True
    game = played_on(new_game("holdem", number, betting=("classic", "standard")[number % 2], **rules))
    result = export_phh(tmp_path, game)
    exported = [hand["hand"] for hand in tomllib.loads(result.stdout).values()]
    deals = record_json(game)["Deals"]
    if number % 2:
        assert len(exported) == len(deals)
    assert final_stacks_by_pokerkit(result.stdout) == [
        {name: deal["StartingStacks"][seat] + deal["Nets"][seat] for seat, name in enumerate(("ann", "bob"))}
        for deal in deals
        if deal["DealNumber"] in exported
    ]


@pytest.mark.parametrize("number", [*range(16), *(pytest.param(n, marks=pytest.mark.slow) for n in range(16, 300))])
def test_pokerkit_reaches_our_final_stacks(tmp_path, number):
    check_random_game(tmp_path, number)


@pytest.mark.parametrize("number", [*range(8), *(pytest.param(n, marks=pytest.mark.slow) for n in range(8, 300))])
def test_pokerkit_replays_the_hands_of_a_larger_table(tmp_path, number):
    luck, names = Random(number), NAMES[: 3 + number % 4]
    rules = {"stack": luck.choice((15, 45, 130, 1000)), "small_blind": luck.choice((1, 10, 10, 20))}
    game = played_on(new_game("holdem", number, names, betting="standard", **rules), luck.randrange(30))
    if not game.ending and number % 3 == 0:
        game = game.after_forfeit(game.state.movers, "timeout", 0)
    game = played_on(game)
    assert final_stacks_by_pokerkit(export_phh(tmp_path, game).stdout) == [
        {
            name: deal["StartingStacks"][seat] + deal["Nets"][seat]
            for seat, name in enumerate(names)
            if deal["Hands"][seat]
        }
        for deal in record_json(game)["Deals"]
    ]


def test_a_deal_that_a_seat_left_out_of_turn_is_counted(tmp_path):
    game = new_game("holdem", names=NAMES[:4], deals=2, betting="standard")
    result = export_phh(tmp_path, played_on(game.after_forfeit(frozenset({1}), "resigned", 0)))
    assert [(hand["hand"], hand["seats"]) for hand in tomllib.loads(result.stdout).values()] == [(2, [4, 1, 3])]
    assert "left out of turn: 1" in result.stderr


def test_a_deal_of_more_than_50_moves_is_whole(tmp_path):
    game = after(new_game("holdem", deals=1), (False, 11), *[(False, 2)] * 60, (True,))
    assert final_stacks_by_pokerkit(export_phh(tmp_path, game).stdout) == [{"ann": 1080, "bob": 920}]


def test_a_small_raise_that_covers_the_opponent_is_written_as_a_full_one(tmp_path):
    game = after(new_game("holdem", deals=2, stack=200), (True,), (False, 10), (False, 130), (False, 170), (False, 40))
    text = export_phh(tmp_path, game).stdout
    assert tomllib.loads(text)["2"]["actions"][2:6] == ["p2 cc", "p1 cbr 150", "p2 cbr 210", "p1 cc"]
    assert len(final_stacks_by_pokerkit(text)) == 2


def test_what_phh_cannot_hold_is_counted(tmp_path):
    short_raise = after(new_game("holdem", deals=2), (False, 110), (False, 101), (True,), (True,))
    result = export_phh(tmp_path, short_raise, new_game("holdem"), played_on(new_game("four_in_a_row")))
    assert [hand["hand"] for hand in tomllib.loads(result.stdout).values()] == [2]
    for cause in "too small for PHH: 1", "running or sealed: 1", "not poker: 1":
        assert cause in result.stderr
    with pytest.raises(CroupierError, match=r"nothing to export.*not poker"):
        export_phh(tmp_path, played_on(new_game("four_in_a_row")))


def test_names_stay_text(tmp_path):
    names = ("\"]\nvariant = 'x' \\ \x7f", "Zoë 🎲 # '''")
    game = after(new_game("holdem", names=names, deals=1), (True,))
    (history,) = HandHistory.loads_all(export_phh(tmp_path, game).stdout)
    assert history.players == [names[1], "\"]\\nvariant = 'x' \\ \\x7f"]


def test_json_lines_keep_every_record_and_the_name_chooses_the_format(tmp_path):
    records = [record_json(played_on(new_game("holdem", deals=2))), record_json(new_game("liars_dice"))]
    source = save(tmp_path, *records)
    assert list(map(json.loads, croupier("export", source).stdout.splitlines())) == records
    croupier("export", source, source, "-o", source)
    assert list(map(json.loads, source.read_text().splitlines())) == records
    croupier("export", source, "-o", tmp_path / "hands.PHHS")
    assert list(tomllib.loads((tmp_path / "hands.PHHS").read_text())) == ["1", "2"]


def test_a_failed_export_leaves_the_old_file(tmp_path):
    source, old = save(tmp_path, record_json(new_game("holdem"))), save(tmp_path, "old", name="old.jsonl")
    with pytest.raises(CroupierError, match="There is no file"):
        croupier("export", source, tmp_path / "missing.json", "-o", old)
    assert (old.read_text(), set(tmp_path.iterdir())) == ('"old"\n', {source, old})
    with pytest.raises(CroupierError, match="Can't write"):
        croupier("export", source, "-o", tmp_path / "missing" / "new.jsonl")
    with pytest.raises(CroupierError, match="Name what to export"):
        croupier("export")
