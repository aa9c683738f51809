import hashlib
import hmac
import struct
import zlib
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from pydantic import TypeAdapter

from gamecore.games.liars_dice.state import (
    CHALLENGE,
    EndedRound,
    LiarsDice,
    LiarsDiceMove,
    LiarsDiceRules,
    NoBid,
    Round,
)
from gamecore.kit.state import IllegalMove
from tests.support.outcomes import WonBy

# In round 1, seat 0's dice begin 1 4 1 and seat 1's begin 5 4.
SEED = f"{1428:064x}"
OTHER_SEED = hashlib.sha256(b"other").hexdigest()


def start(seats=2, seed=SEED, **rules):
    return LiarsDice.start(LiarsDiceRules(**rules), seed, seats)


def holding(*dice_counts, **rules):
    return replace(start(**rules), round=Round(1, dice_counts))


def play(game, *moves):
    for move in moves:
        (seat,) = game.movers
        game = game.after(seat, LiarsDiceMove(*move))
    return game


def test_seat_0_opens_round_1_with_five_dice_each():
    game = start()
    view = game.view(1)
    assert (game.movers, game.outcome) == ({0}, None)
    assert (view.seat, view.round_number, view.dice_counts, view.ones_wild) == (1, 1, (5, 5), False)
    assert (view.bids, view.mover, view.winner, view.previous) == ((), 0, None, None)


@pytest.mark.parametrize("dice", [0, 7, -1])
def test_dice_per_player_is_from_1_to_6(dice):
    with pytest.raises(ValueError, match="dice_per_player must be from 1 to 6"):
        LiarsDiceRules(dice_per_player=dice)


@pytest.mark.parametrize("seats", [1, 7])
def test_a_table_has_2_to_6_seats(seats):
    with pytest.raises(ValueError, match="seats must be from 2 to 6"):
        start(seats)


def test_the_documented_dice():
    assert start(seed="00" * 32).spectator_view(revealed=True).dice == ((4, 5, 3, 1, 6), (2, 5, 5, 2, 3))


def test_each_seat_and_round_has_its_own_stream():
    game = start(6, dice_per_player=6)
    for round_number in 1, 2, 3:
        for seat, held in enumerate(game.view(0).dice_counts):
            label = f"croupier/1/liars_dice/{round_number}/{seat}/0"
            words = struct.unpack(">8I", hmac.digest(bytes.fromhex(SEED), label.encode(), "sha256"))
            assert game.view(seat).dice == tuple(word % 6 + 1 for word in words[:held])
        game = play(game, (30, 6), CHALLENGE)


def test_bids_go_round_the_table_and_leave_the_dice_alone():
    game = play(start(3), (1, 2), (1, 5), (2, 1), (4, 4))
    assert game.view(2).bids == ((0, 1, 2), (1, 1, 5), (2, 2, 1), (0, 4, 4))
    assert game.movers == {1}
    assert game.view(2).dice == start(3).view(2).dice


@pytest.mark.parametrize("bid", [(3, 3), (2, 6), (3, 1), (10, 6)])
def test_bids_that_beat_two_fives(bid):
    game = play(start(), (2, 5))
    assert game.check(1, LiarsDiceMove(*bid)) == LiarsDiceMove(*bid)
    assert play(game, bid).view(0).bids[-1] == (1, *bid)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ((2, 5), "must beat 2 x 5's"),
        ((2, 4), "must beat"),
        ((1, 6), "must beat"),
        ((0, 6), "count must be from 1 to 10"),
        ((-3, 6), "count must be"),
        ((11, 1), "count must be"),
        ((10**5000, 1), "count must be"),
        ((3, 7), "face must be from 1 to 6"),
        ((3, 0), "face must be"),
        ((3, None), "both a count and a face"),
        ((None, 3), "both a count and a face"),
        ((), "both a count and a face"),
        ((3, 3, True), "not both"),
        ((3, None, True), "not both"),
        ((None, 3, True), "not both"),
    ],
)
def test_moves_refused_after_two_fives(move, reason):
    game = play(start(), (2, 5))
    for attempt in game.check, game.after:
        with pytest.raises(IllegalMove, match=reason):
            attempt(1, LiarsDiceMove(*move))


def test_zeros_beside_a_challenge_are_no_bid():
    assert play(start(), (2, 5)).check(1, LiarsDiceMove(0, 0, True)) == CHALLENGE


def test_the_highest_count_falls_with_the_dice_in_play():
    with pytest.raises(IllegalMove, match="from 1 to 9"):
        play(start(), (10, 6), CHALLENGE, (10, 1))


def test_a_round_can_not_open_with_a_challenge():
    for game in start(), play(start(), (1, 1), CHALLENGE):
        with pytest.raises(NoBid):
            play(game, CHALLENGE)


@pytest.mark.parametrize("move", [CHALLENGE, LiarsDiceMove(1, 1)])
def test_only_the_mover_may_move(move):
    with pytest.raises(IllegalMove, match="not your turn"):
        start(3).after(2, move)


@pytest.mark.parametrize(
    ("ones_wild", "bid", "stands"),
    [
        (True, (4, 4), True),
        (True, (5, 4), False),
        (True, (3, 1), False),
        (True, (2, 1), True),
        (True, (2, 6), True),
        (False, (1, 4), True),
        (False, (2, 4), True),
        (False, (3, 4), False),
        (False, (2, 1), True),
        (False, (1, 6), False),
    ],
)
def test_the_loser_of_a_challenge_drops_a_die_and_opens(ones_wild, bid, stands):
    game = play(holding(3, 2, ones_wild=ones_wild), bid, CHALLENGE)
    loser = 1 if stands else 0
    view = game.view(0)
    assert view.previous == EndedRound(1, ((1, 4, 1), (5, 4)), ((0, *bid),), challenger=1, loser=loser)
    assert (view.round_number, view.bids, view.dice_counts) == (2, (), (3, 1) if stands else (2, 2))
    assert game.movers == {loser}
    assert game.spectator_view(revealed=False).previous == view.previous


def test_a_seat_with_no_dice_never_gets_a_turn():
    game = play(holding(2, 1, 2), (1, 1), (5, 6), CHALLENGE)
    assert (game.view(1).dice, game.view(1).dice_counts) == ((), (2, 0, 2))
    game = play(game, (1, 1), (1, 2), (1, 3), (4, 6))
    assert [bid.seat for bid in game.view(1).bids] == [2, 0, 2, 0]
    assert play(game, CHALLENGE).view(1).previous.loser == 0


def test_the_last_seat_with_dice_wins():
    game = play(holding(1, 2), (3, 6), CHALLENGE)
    view = game.view(1)
    assert (game.outcome, game.movers) == (WonBy(1), set())
    assert (view.round_number, view.dice, view.dice_counts, view.mover, view.winner) == (1, (5, 4), (0, 2), None, 1)
    assert view.previous.dice == ((1,), (5, 4))
    with pytest.raises(IllegalMove, match="has ended"):
        game.after(1, LiarsDiceMove(1, 1))


@pytest.mark.parametrize(("gone", "opener"), [(1, 2), (5, 0), (0, 1)])
def test_a_seat_that_goes_is_out_and_the_next_opens_a_new_round(gone, opener):
    game = play(start(6), (2, 2)).without(frozenset({gone}))
    view = game.view(3)
    assert (game.movers, game.outcome) == ({opener}, None)
    assert (view.round_number, view.bids) == (2, ())
    assert view.dice_counts == tuple(0 if seat == gone else 5 for seat in range(6))
    assert view.previous == EndedRound(1, None, ((0, 2, 2),), challenger=None, loser=gone)


def test_an_unchallenged_round_shows_its_dice_only_when_revealed():
    game = start(3).without(frozenset({0}))
    assert game.spectator_view(revealed=False).previous.dice is None
    assert game.spectator_view(revealed=True).previous.dice == start(3).spectator_view(revealed=True).dice


@pytest.mark.parametrize(("gone", "outcome"), [({0, 1}, WonBy(2)), ({1, 2}, WonBy(0)), ({0, 1, 2}, WonBy(None))])
def test_several_seats_may_go_at_once(gone, outcome):
    game = start(3).without(frozenset(gone))
    assert (game.outcome, game.movers, game.view(0).winner) == (outcome, set(), outcome.winner)
    assert game.view(0).previous.loser is None


def test_going_changes_nothing_for_a_seat_that_is_out_or_has_won():
    running, ended = play(holding(2, 0, 2), (1, 1)), start().without(frozenset({0}))
    assert running.without(frozenset({1})) == running
    assert ended.without(frozenset({1})).outcome == WonBy(1)


def test_hidden_dice_do_not_show():
    # These seeds give seat 0 the same die, and seat 1 different ones.
    one, other = (play(start(seed=seed, dice_per_player=1), (1, 3)) for seed in (SEED, twin_of(SEED)))
    assert one.view(1) != other.view(1)
    for game, twin in (one, other), (one.without(frozenset({1})), other.without(frozenset({1}))):
        assert game.view(0) == twin.view(0)
        assert game.spectator_view(revealed=False) == twin.spectator_view(revealed=False)
        assert game.spectator_view(revealed=True) != twin.spectator_view(revealed=True)


def twin_of(seed):
    own, rival = Round(1, (1, 1)).all_dice(seed)
    rolls = ((twin, Round(1, (1, 1)).all_dice(twin)) for twin in map("{:064x}".format, range(100)))
    return next(twin for twin, dice in rolls if dice[0] == own and dice[1] != rival)


@pytest.mark.parametrize("share_of_bids", [1, 0.9, 0.75, 0.5])
def test_two_of_the_longest_rounds_are_stored_in_under_800_bytes(share_of_bids):
    luck, game = Random(1), start(6, OTHER_SEED, dice_per_player=6)

    def ladder(dice):
        return [bid for bid in product(range(1, dice + 1), range(1, 7)) if luck.random() < share_of_bids]

    game = play(game, *ladder(36), CHALLENGE, *ladder(35))
    adapter = TypeAdapter(LiarsDice)
    stored = adapter.dump_json(game, exclude_defaults=True)
    assert len(zlib.compress(stored)) < 800
    assert adapter.validate_json(stored).view(0) == game.view(0)
    assert OTHER_SEED not in repr(game)
