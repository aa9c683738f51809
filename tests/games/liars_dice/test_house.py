from dataclasses import replace
from random import Random

import pytest

from gamecore.catalog import GAMES
from gamecore.games.liars_dice.house import competition, practise
from gamecore.games.liars_dice.state import CHALLENGE, LiarsDice, LiarsDiceMove, LiarsDiceRules, SeatBid
from gamecore.referee.house import house_move
from tests.support.house import competition_score

OPENING = LiarsDice.start(LiarsDiceRules(), "00" * 32).view(0)


def choices(bot, dice, other_dice, bid=None, ones_wild=False):
    bids = (SeatBid(1, *bid),) if bid else ()
    view = replace(OPENING, dice=dice, dice_counts=(len(dice), other_dice), bids=bids, ones_wild=ones_wild)
    luck = Random(1)
    return {bot(view, luck) for _ in range(100)}


@pytest.mark.parametrize("ones_wild", [False, True])
@pytest.mark.slow
def test_competition_clearly_beats_practise(ones_wild):
    assert competition_score(50, games=200, rules=LiarsDiceRules(ones_wild=ones_wild)).low > 0.9


@pytest.mark.parametrize("seats", GAMES["liars_dice"].seat_counts)
@pytest.mark.parametrize("rules", [LiarsDiceRules(1), LiarsDiceRules(6, ones_wild=True)])
def test_both_bots_play_legally_at_any_table(rules, seats):
    names = ["housebot-practise", "housebot-competition"] * 3
    game, number = LiarsDice.start(rules, f"{seats:064x}", seats), 0
    while game.outcome is None:
        (seat,) = game.movers
        number += 1
        game = game.after(seat, house_move(names[seat], game, seat, number))
    assert game.outcome.winner in range(seats)


@pytest.mark.parametrize("bot", [practise, competition])
def test_the_highest_bid_can_only_be_challenged(bot):
    assert choices(bot, (6,), 1, bid=(2, 6)) == {CHALLENGE}


def test_practise_bids_and_challenges_at_random():
    assert choices(practise, (3,), 1, bid=(2, 4)) == {CHALLENGE, LiarsDiceMove(2, 5), LiarsDiceMove(2, 6)}


def test_competition_challenges_an_unlikely_bid():
    assert choices(competition, (2, 2, 3, 4, 5), 5, bid=(4, 6)) == {CHALLENGE}


def test_competition_expects_a_bidder_to_hold_the_face():
    assert choices(competition, (5,), 1, bid=(1, 5)) == {LiarsDiceMove(2, 5)}
    # By the odds alone, five other dice hold two sixes only one time in five, and it would challenge.
    assert CHALLENGE not in choices(competition, (1, 2, 2, 3, 4), 5, bid=(2, 6))


def test_competition_raises_on_what_it_holds():
    assert choices(competition, (4, 4, 4, 2, 5), 5, bid=(2, 6)) == {LiarsDiceMove(3, 4)}


def test_competition_counts_ones_only_when_they_are_wild():
    assert choices(competition, (1, 1, 1, 6, 6), 2, bid=(4, 6), ones_wild=True) == {LiarsDiceMove(5, 6)}
    assert choices(competition, (1, 1, 1, 6, 6), 2, bid=(4, 6)) == {CHALLENGE}
