"""`croupier.poker`, with pokerkit as the referee."""

import random
from itertools import combinations
from random import Random

import pytest
from pokerkit import Card, Deck, StandardHighHand, calculate_equities, parse_range

from croupier.poker import equity, hand_name, hand_rank
from gamecore.games.holdem.equity import pot_shares
from gamecore.kit.cards import PACK


def spelled(cards):
    return "".join(card.capitalize() for card in cards)


def theirs(cards):
    return StandardHighHand.from_game(spelled(cards))


def share_by_pokerkit(hands, board):
    best = [theirs([*hand, *board]) for hand in hands]
    return (best[0] == max(best)) / best.count(max(best))


def test_ranks_and_names_agree_with_pokerkit():
    luck = Random(1)
    # A short pack makes the rare hands common.
    dealt = [luck.sample(luck.choice((PACK, PACK[-20:], PACK[::2])), luck.randint(5, 7)) for _ in range(400)]
    dealt.sort(key=hand_rank)
    judged = [theirs(cards) for cards in dealt]
    for place in range(len(dealt) - 1):
        is_tie = hand_rank(dealt[place]) == hand_rank(dealt[place + 1])
        assert judged[place] == judged[place + 1] if is_tie else judged[place] > judged[place + 1]
    names = [hand_name(cards) for cards in dealt]
    assert names == [hand.entry.label.value.lower().removeprefix("one ") for hand in judged]
    assert len(set(names)) == 9


@pytest.mark.parametrize(
    ("name", "best", "worst"),
    [
        ("straight flush", "AS KS QS JS TS", "5S 4S 3S 2S AS"),
        ("four of a kind", "AS AH AD AC KS", "2S 2H 2D 2C 3S"),
        ("full house", "AS AH AD KC KS", "2S 2H 2D 3C 3S"),
        ("flush", "AS KS QS JS 9S", "7S 5S 4S 3S 2S"),
        ("straight", "AH KS QS JS TS", "5H 4S 3S 2S AS"),
        ("three of a kind", "AS AH AD KC QS", "2S 2H 2D 3C 4S"),
        ("two pair", "AS AH KD KC QS", "2S 2H 3D 3C 4S"),
        ("pair", "AS AH KD QC JS", "2S 2H 3D 4C 5S"),
        ("high card", "AH KS QS JS 9S", "7H 5S 4S 3S 2S"),
    ],
)
def test_each_name_runs_from_its_best_hand_to_its_worst(name, best, worst):
    assert hand_name(best) == hand_name(worst) == name


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_equity_against_known_hands_on_the_turn_is_exactly_pokerkits(seats):
    cards = Random(seats).sample(PACK, 2 * seats + 4)
    board, hands = cards[:4], [cards[place : place + 2] for place in range(4, len(cards), 2)]
    rivers = [card for card in PACK if card not in cards]
    for first in range(2):
        order = hands[first:] + hands[:first]
        expected = sum(share_by_pokerkit(order, [*board, river]) for river in rivers) / len(rivers)
        assert equity(order[0], board, order[1:]) == pytest.approx(expected)
    assert sum(pot_shares(list(map(tuple, hands)), tuple(board[:3]), 50, Random(1))) == pytest.approx(1)


def test_equity_on_the_river_is_exactly_pokerkits():
    hand, board = ["9H", "4C"], ["9S", "KD", "KC", "7H", "2H"]
    others = list(combinations([card for card in PACK if card not in hand + board], 2))
    expected = sum(share_by_pokerkit([hand, other], board) for other in others) / len(others)
    assert equity(hand, board) == pytest.approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hand", "board", "opponents"), [("AsKs", "", 1), ("7c2d", "", 3), ("Th9h", "8h7c2h", 2), ("AcAd", "KsKh4d4c", 5)]
)
def test_sampled_equity_agrees_with_pokerkits(hand, board, opponents, monkeypatch):
    monkeypatch.setattr("pokerkit.analysis.sample", Random(1).sample)
    ranges = [parse_range(hand), *[[()]] * opponents]
    expected = calculate_equities(
        ranges, Card.parse(board), 2, 5, Deck.STANDARD, (StandardHighHand,), sample_count=2500
    )
    assert equity(hand, board, opponents, samples=20_000, rng=Random(1)) == pytest.approx(expected[0], abs=0.03)


def test_a_board_that_plays_is_shared_by_all():
    assert equity("2C 3D", "AS KS QS JS TS", opponents=3) == pytest.approx(1 / 4)


def test_the_same_generator_gives_the_same_estimate():
    random.seed(7)
    assert equity("AS KD") == equity("AS KD", rng=Random(7)) != equity("AS KD", rng=Random(8))


@pytest.mark.parametrize(
    "written",
    ["AsKsQsJsTs", "as, ks, qs, js, 10s", "A♠ K♠ Q♠ J♠ 10♠\ufe0f", ["As", "kS", " QS", "J♤", "10s"], iter(PACK[35::4])],
)
def test_cards_may_be_written_as_people_write_them(written):
    assert hand_rank(written) == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hand_rank("AS KS QS JS as"), "card AS is given twice"),
        (lambda: hand_name("AS KS"), "five to seven cards, not 2"),
        (lambda: hand_rank(PACK[:8]), "five to seven cards, not 8"),
        (lambda: hand_rank("AS KS QS JS 1S"), "'1S' is not a card"),
        (lambda: hand_rank([["AS", "KS"], ["QS", "JS", "TS"]]), r"\['AS', 'KS'\] is not a card"),
        (lambda: equity(["XX", "XX"]), "XX is a card that is face down"),
        (lambda: equity("AS KS", "2C 3C KS"), "card KS is given twice"),
        (lambda: equity("AS KS", opponents=["QD KS"]), "card KS is given twice"),
        (lambda: equity("AS KS", opponents=["QD", "QC"]), "a list of hands"),
        (lambda: equity("AS KS QS"), "two cards, not 3"),
        (lambda: equity("AS KS", PACK[:6]), "at most five cards, not 6"),
        (lambda: equity("AS KS", opponents=0), "1 to 22 opponents, not 0"),
        (lambda: equity("AS KS", opponents=23), "1 to 22 opponents, not 23"),
        (lambda: equity("AS KS", samples=0), "samples must be 1 or more"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_seed_is_not_a_generator():
    with pytest.raises(TypeError, match=r"rng must be a random\.Random or None, not int"):
        equity("AS KS", rng=1)
