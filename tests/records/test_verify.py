import json
from copy import deepcopy
from functools import cache

import pytest

from croupier.records.parsing import parse_record
from croupier.records.verifying import verify_record
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.kit.chance import seed_hash
from tests.support.records import NAMES, after, croupier, new_game, played_on, record_json, save

SHORT = {"holdem": {"deals": 3}, "blackjack": {"packs": 1}, "four_in_a_row": {}, "liars_dice": {"dice_per_player": 2}}


@cache
def honest(name):
    return record_json(played_on(new_game(name, **SHORT[name])))


def verify(fields):
    return verify_record(parse_record(fields, "The file"))


def changed(fields, path, value):
    holder = fields = deepcopy(fields)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return fields


def leaves(value, path):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


def another(value):
    if isinstance(value, str):
        return {"AS": "KS", "e": "c", "c": "m", "m": "e", "HIT": "STAND", "STAND": "HIT"}.get(value, "AS")
    return not value if isinstance(value, bool) else (value or 0) + 1


def test_honest_records_are_verified(tmp_path):
    games = [played_on(new_game(name, number)) for name in GAMES for number in range(2)]
    games += [played_on(new_game(name), 1).after_timeout(0) for name in GAMES]
    games += [new_game(name).after_forfeit(frozenset({1}), "resigned", 0) for name in GAMES]
    games += [
        played_on(played_on(new_game("liars_dice", names=NAMES), 5).after_timeout(0)),
        new_game("holdem", stack=5),
    ]
    result = croupier("verify", save(tmp_path, *map(record_json, games)))
    assert (result.exit_code, result.stdout.count("is verified")) == (0, len(games))


@pytest.mark.parametrize("name", GAMES)
def test_any_one_card_die_move_or_result_changed_is_found(name):
    fields = honest(name)
    parts = [leaf for key in ("Moves", "Deals", "View", "Winner", "MoveCount") for leaf in leaves(fields[key], (key,))]
    parts = [(path, value) for path, value in parts if path[-1] != "Ms"]
    assert len(parts) > 50
    for path, value in parts[:: 1 + len(parts) // 150]:
        with pytest.raises(CroupierError, match=r"does not match its replay|damaged record"):
            verify(changed(fields, path, another(value)))


def test_a_changed_move_is_found_even_if_the_game_comes_out_the_same():
    fields = record_json(after(new_game("blackjack", 3), (700,), (None, "DOUBLE")).after_timeout(0))
    with pytest.raises(CroupierError, match="MovesHash is"):
        verify(changed(fields, ("Moves", 0, "Move", "BetSize"), 701))


@pytest.mark.parametrize("byte", [0, 17, 31])
def test_a_changed_seed_is_found_even_with_a_hash_to_match(byte):
    seed = bytearray.fromhex(honest("holdem")["Seed"])
    seed[byte] ^= 1
    with pytest.raises(CroupierError, match="is not SeedHash"):
        verify(honest("holdem") | {"Seed": seed.hex()})
    with pytest.raises(CroupierError, match="does not match its replay"):
        verify(honest("holdem") | {"Seed": seed.hex(), "SeedHash": seed_hash(seed.hex())})


def test_the_command_names_the_first_difference_and_goes_on(tmp_path):
    card = honest("holdem")["Deals"][1]["Hands"][0][1]
    spoiled = changed(honest("holdem"), ("Deals", 1, "Hands", 0, 1), "XX") | {"Winner": None}
    result = croupier("verify", save(tmp_path, spoiled, honest("blackjack")))
    assert (result.exit_code, result.stdout.count("is verified")) == (1, 1)
    assert result.stderr == (
        f'Game 100 does not match its replay. Deals[1].Hands[0][1] is "XX", but the replay gives {json.dumps(card)}.\n'
    )


TIMEOUT = {"AfterMoves": 2, "Seats": [0], "Reason": "TIMEOUT"}


@pytest.mark.parametrize(
    ("path", "value", "difference"),
    [
        (("Seed",), None, "64 hex digits"),
        (("Seed",), "g", "64 hex digits"),
        (("Rules", "stack"), 0, "stack must be from 1"),
        (("Rules", "stack"), 999, r"Deals\[0\].StartingStacks\[0\] is 1000"),
        (("Players",), ["ann"], "one entry for every seat"),
        (("StreamVersion",), 2, "stream version 2"),
        (("Reason",), "FINISHED", 'Reason is "FINISHED", but the replay gives "TIMEOUT"'),
        (("Winner",), 0, "Winner is 0, but the replay gives 1"),
        (("Ranks",), [1, 1], r"Ranks\[0\] is 1, but the replay gives 2"),
        (("Payoffs", 1), 5, r"Payoffs\[1\] is 5.0, but the replay gives 1000.0"),
        (("Deals",), [], "Deals has a length of 0"),
        (("Moves", 1, "Seat"), -1, "Move 2, by seat -1, is illegal"),
        (("Moves", 1, "Move", "BetSize"), 5000, r"Moves\[1\].Move.BetSize is 5000"),
        (("Forfeits",), [], "has not ended"),
        (("Forfeits",), [TIMEOUT, TIMEOUT], r"Forfeits\[1\] puts out no seat"),
        (("Forfeits", 0, "AfterMoves"), 3, "past the last move"),
        (("Forfeits", 0, "AfterMoves"), 1, "Move 2, by seat 1, is illegal"),
        (("Forfeits", 0, "Seats"), [1], "whose move it was not"),
        (("Forfeits", 0, "Seats"), [2], "some of the game's seats"),
        (("Forfeits", 0, "Reason"), "FINISHED", "no reason to forfeit"),
    ],
)
def test_other_differences(path, value, difference):
    fields = record_json(after(new_game("holdem"), (True,), (False, 10)).after_timeout(0))
    assert verify(fields).model_dump()["Forfeits"] == [TIMEOUT]
    with pytest.raises(CroupierError, match=difference):
        verify(changed(fields, path, value))


def test_records_that_the_first_release_saved_are_verified(first_release):
    saved = [then for function, _, then in first_release[1]["public"] if function == "game" and "Seed" in then]
    assert saved
    for fields in saved:
        assert verify(fields).ranks is None


def test_a_running_or_sealed_game_is_not_called_verified(tmp_path):
    game = new_game("holdem")
    result = croupier("verify", save(tmp_path, record_json(game), record_json(played_on(game), sealed=True)))
    running, sealed = result.output.splitlines()
    assert result.exit_code == 1
    assert running.startswith("Game 100 is still running")
    assert sealed.startswith("Game 100 is sealed")


def test_a_record_without_the_fields_of_larger_tables_is_verified():
    fields = deepcopy(honest("holdem"))
    for holder in fields["View"], fields["View"]["Previous"], *fields["Deals"]:
        for name in "Mover", "Folded", "Out":
            holder.pop(name, None)
    saved_again = json.loads(verify(fields).model_dump_json())
    assert verify(saved_again).move_count == fields["MoveCount"]


def test_a_table_of_six_is_verified_but_not_with_classic_betting():
    game = played_on(new_game("holdem", names=NAMES, deals=3, betting="standard"), 7)
    fields = record_json(played_on(game.after_forfeit(frozenset({0}), "resigned", 0)))
    assert verify(fields).ranks[0] == 6
    with pytest.raises(CroupierError, match="classic betting takes 2 seats"):
        verify(changed(fields, ("Rules", "betting"), "classic"))
