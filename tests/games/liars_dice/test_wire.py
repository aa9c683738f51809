import pytest

from gamecore.games.liars_dice import SPEC
from gamecore.games.liars_dice.state import CHALLENGE, LiarsDice, LiarsDiceMove, LiarsDiceRules
from gamecore.games.liars_dice.wire import WIRE
from gamecore.kit.wire import Unreadable, read
from tests.support.wire import own_fields, state_of

START = LiarsDice.start(LiarsDiceRules(), "00" * 32)
FIRST_DICE = [[4, 5, 3, 1, 6], [2, 5, 5, 2, 3]]
SECOND_DICE = [[1, 4, 1, 2, 1], [1, 3, 3, 4]]
# Seat 1 challenges two 3s, loses, and opens round 2.
SECOND_ROUND = START.after(0, LiarsDiceMove(2, 3)).after(1, CHALLENGE).after(1, LiarsDiceMove(1, 6))


def test_the_game_type_and_its_parameters():
    assert (SPEC.name, SPEC.type_id, WIRE.parameters(LiarsDiceRules(3), 2)) == ("liars_dice", 102, (3, 2))


def test_the_opening_state():
    assert own_fields(WIRE, LiarsDice.start(LiarsDiceRules(2, ones_wild=True), "00" * 32).view(0)) == {
        "Seat": 0,
        "Rank": None,
        "Seats": [{"Id": "ann", "DiceCount": 2}, {"Id": "bob", "DiceCount": 2}],
        "Mover": 0,
        "EndedRounds": [],
        "RoundNumber": 1,
        "Dice": [4, 5],
        "OpponentDiceCount": 2,
        "OnesWild": True,
        "Bids": [],
        "PreviousRound": None,
    }


@pytest.mark.parametrize("seat", [0, 1])
def test_each_seat_sees_the_game_from_its_own_side(seat):
    first_round = {
        "Dice": FIRST_DICE[seat],
        "OpponentDice": FIRST_DICE[1 - seat],
        "BidCount": 2,
        "BidDie": 3,
        "PlayerChallenged": seat == 1,
        "PlayerLost": seat == 1,
        "RoundNumber": 1,
        "Seat": 0,
        "Challenger": 1,
        "Loser": 1,
        "AllDice": FIRST_DICE,
        "Bids": [{"IsPlayer": seat == 0, "BidCount": 2, "BidDie": 3, "Seat": 0}],
    }
    assert own_fields(WIRE, SECOND_ROUND.view(seat)) == {
        "Seat": seat,
        "Rank": None,
        "Seats": [{"Id": "ann", "DiceCount": 5}, {"Id": "bob", "DiceCount": 4}],
        "Mover": 0,
        "RoundNumber": 2,
        "Dice": SECOND_DICE[seat],
        "OpponentDiceCount": len(SECOND_DICE[1 - seat]),
        "OnesWild": False,
        "Bids": [{"IsPlayer": seat == 1, "BidCount": 1, "BidDie": 6, "Seat": 1}],
        "PreviousRound": first_round,
        "EndedRounds": [first_round] if seat == 0 else [],
    }


def test_the_previous_round_names_the_last_bid_and_a_challenger_who_won():
    game = START.after(0, LiarsDiceMove(1, 1)).after(1, LiarsDiceMove(9, 2)).after(0, CHALLENGE)
    ended = state_of(WIRE, game.view(0)).previous_round
    assert (ended.bid_count, ended.bid_die, ended.player_challenged, ended.player_lost) == (9, 2, True, False)


def test_a_timeout_shows_no_more_dice():
    state = state_of(WIRE, SECOND_ROUND.without(frozenset({0})).view(1))
    assert (state.previous_round, state.opponent_dice_count) == (state_of(WIRE, SECOND_ROUND.view(1)).previous_round, 0)


def test_a_client_reads_the_state_back():
    state = state_of(WIRE, SECOND_ROUND.view(0))
    assert WIRE.state.model_validate_json(state.model_dump_json()) == state
    assert WIRE.state.model_validate(state.model_dump(by_alias=False)) == state


@pytest.mark.parametrize(
    ("sent", "move"),
    [
        ({"BidCount": 3, "BidDie": 6}, LiarsDiceMove(3, 6)),
        ({"bidcount": "3", "BIDDIE": 6.0, "Challenge": "false"}, LiarsDiceMove(3, 6)),
        ({"Challenge": True, "BidCount": None}, CHALLENGE),
        ({"challenge": "true"}, CHALLENGE),
        ({"BidCount": 3, "BidDie": 6, "Challenge": True}, LiarsDiceMove(3, 6, True)),
        ({}, LiarsDiceMove()),
    ],
)
def test_reading_a_move(sent, move):
    assert read(WIRE.move, sent).to_move() == move


@pytest.mark.parametrize(("name", "value"), [("BidCount", True), ("BidDie", 1.5), ("Challenge", "liar")])
def test_an_unreadable_field_is_named(name, value):
    with pytest.raises(Unreadable, match=name):
        read(WIRE.move, {name: value})


@pytest.mark.parametrize(
    ("move", "sent"), [(LiarsDiceMove(3, 6), {"BidCount": 3, "BidDie": 6}), (CHALLENGE, {"Challenge": True})]
)
def test_writing_a_move(move, sent):
    assert WIRE.move.from_move(move).model_dump(exclude_none=True) == sent


@pytest.mark.parametrize("revealed", [False, True])
def test_the_table(revealed):
    table = SECOND_ROUND.spectator_view(revealed=revealed)
    previous = {
        "RoundNumber": 1,
        "Dice": FIRST_DICE,
        "Bids": [{"Seat": 0, "BidCount": 2, "BidDie": 3}],
        "Challenger": 1,
        "Loser": 1,
    }
    assert WIRE.deal.model_validate(table.previous).model_dump() == previous
    assert WIRE.spectator_view.model_validate(table).model_dump() == {
        "RoundNumber": 2,
        "Dice": SECOND_DICE if revealed else None,
        "DiceCounts": [5, 4],
        "Bids": [{"Seat": 1, "BidCount": 1, "BidDie": 6}],
        "Mover": 0,
        "Previous": previous,
    }


def test_at_a_larger_table_the_opponent_is_the_last_other_bidder():
    table = LiarsDice.start(LiarsDiceRules(), "00" * 32, 4)
    assert [table.view(seat).opponent for seat in range(4)] == [3, 0, 1, 2]
    table = table.after(0, LiarsDiceMove(1, 2)).after(1, LiarsDiceMove(20, 6))
    assert [table.view(seat).opponent for seat in range(4)] == [1, 0, 1, 1]
    table = table.after(2, CHALLENGE).after(1, LiarsDiceMove(1, 2))
    state = state_of(WIRE, table.view(2))
    assert (state.opponent_dice_count, [seat.dice_count for seat in state.seats]) == (4, [5, 4, 5, 5])
    assert state.previous_round.opponent_dice == state.previous_round.all_dice[1]


def test_a_seat_hears_of_the_rounds_that_ended_without_its_moving_and_a_forfeit_hides_none():
    table = LiarsDice.start(LiarsDiceRules(), "00" * 32, 4)
    for in_play in 20, 19, 18:
        table = table.after(0, LiarsDiceMove(in_play, 6)).after(1, CHALLENGE)
    table = table.without(frozenset({3}))
    states = [state_of(WIRE, table.view(seat)) for seat in range(3)]
    assert [list(WIRE.ended_deals(state)) for state in states] == [[3], [3], [1, 2, 3]]
    assert {state.previous_round.round_number for state in states} == {3}
