from dataclasses import replace
from functools import cache
from random import Random

import pytest

from gamecore.games.blackjack.house import competition, practise
from gamecore.games.blackjack.state import Blackjack, BlackjackRules, dealer_draws, is_natural, total
from gamecore.kit.cards import RANKS
from tests.support.house import COMPETITION, PRACTISE, competition_score, house_match, summary_of

OPENING = Blackjack.start(BlackjackRules(), "00" * 32).view(0)


def holding(cards, up_card, stack=900):
    return replace(
        OPENING, round=2, player_cards=tuple(cards), dealer_cards=(up_card, "XX"), player_bet=100, player_stack=stack
    )


@pytest.mark.slow
def test_competition_clearly_beats_practise_under_the_default_rules():
    assert competition_score(30, games=200).low > 0.9


@pytest.mark.parametrize("rules", [BlackjackRules(stack=1, packs=1), BlackjackRules(7, 1, 1.5), BlackjackRules(3, 8)])
def test_both_bots_play_legally_on_short_stacks(rules):
    assert set(summary_of(house_match(COMPETITION, PRACTISE, 30, rules), games=120).scores) >= {0, 1}


def test_practise_tries_every_legal_move():
    luck = Random(1)
    assert {practise(replace(OPENING, player_stack=3), luck) for _ in range(50)} == {(1, None), (2, None), (3, None)}
    assert {practise(holding("T6", "T"), luck).action for _ in range(50)} == {"HIT", "STAND", "DOUBLE"}


@pytest.mark.parametrize(
    ("cards_remaining", "stack", "bets"),
    [(150, 500, {1}), (40, 1100, {1}), (40, 900, set(range(101, 122))), (40, 300, {300})],
    ids=["early", "ahead", "behind", "far behind"],
)
def test_competition_risks_chips_only_to_take_the_lead_late(cards_remaining, stack, bets):
    view, luck = replace(OPENING, cards_remaining=cards_remaining, player_stack=stack), Random(1)
    assert {competition(view, luck).bet_size for _ in range(300)} == bets


@pytest.mark.parametrize(("cards", "action"), [("56", "HIT"), ("A7", "STAND")])
def test_competition_does_not_double_without_the_chips(cards, action):
    assert competition(holding(cards, "6"), Random(1)).action == "DOUBLE"
    assert competition(holding(cards, "6", stack=0), Random(1)).action == action


# What each action is worth, in bets, from an endless shoe. A hand is a string of ranks.
ENDLESS = ["T" if rank in "JQK" else rank for rank in RANKS]


def plus(hand, rank):
    return "".join(sorted(hand + rank))


@cache
def standing(points, dealer):
    if points > 21 or is_natural(dealer):
        return -1
    if dealer_draws(dealer):
        return sum(standing(points, plus(dealer, rank)) for rank in ENDLESS) / 13
    theirs = total(dealer).points
    return 1 if theirs > 21 else (points > theirs) - (points < theirs)


def test_competition_plays_basic_strategy():
    known = {}

    def worth(hand, up_card):
        key = total(hand), up_card
        if key not in known:
            known[key] = {"STAND": standing(total(hand).points, up_card)}
            if total(hand).points <= 21:
                drawn = [worth(plus(hand, rank), up_card) for rank in ENDLESS]
                known[key]["HIT"] = sum(max(after.values()) for after in drawn) / 13
                known[key]["DOUBLE"] = 2 * sum(after["STAND"] for after in drawn) / 13
        return known[key]

    hands = {plus(first, second) for first in ENDLESS for second in ENDLESS} - {"AT"} | {"56T", "46A"}
    for hand in sorted(hands):
        for up_card in sorted(set(ENDLESS)):
            actions = worth(hand, up_card)
            chosen = competition(holding(hand, up_card), Random(1)).action
            assert actions[chosen] == max(actions.values()), (hand, up_card, actions)
