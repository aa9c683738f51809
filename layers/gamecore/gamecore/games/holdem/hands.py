"""Which cards a deal has, and which hand is better."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import cycle
from typing import NamedTuple

from gamecore.kit.cards import PACK, SUITS, Cards
from gamecore.kit.chance import Stream


class DealCards(NamedTuple):
    hands: tuple[Cards, Cards]  # By seat.
    board: Cards  # All five, however far the deal gets.


def dealer_of(deal_number: int) -> int:
    return (deal_number - 1) % 2


@lru_cache(maxsize=1024)
def deal_cards(seed: str, deal_number: int) -> DealCards:
    cards = Stream(seed, f"holdem/{deal_number}").draw(PACK, 9)
    dealer, big_blind = cards[:2], cards[2:4]
    return DealCards((dealer, big_blind) if dealer_of(deal_number) == 0 else (big_blind, dealer), cards[4:])


def hand_rank(cards: Cards) -> int:
    """Of the best five among five to seven cards. Lower is better: 1 is a royal flush."""
    text = "".join(cards)
    suits = text[1::2]
    for suit in SUITS:
        if suits.count(suit) >= 5:  # Seven cards can't also hold a full house or four of a kind.
            return _evaluator()(tuple(card for card in cards if card[1] == suit))
    return _unsuited_rank("".join(sorted(text[::2])))


@cache
def _unsuited_rank(ranks: str) -> int:
    """Without a flush only the ranks count, and there are few enough sets of those (74,000) to remember."""
    return _evaluator()(tuple(rank + suit for rank, suit in zip(ranks, cycle(SUITS))))


@cache
def _evaluator() -> Callable[[Cards], int]:
    # Its tables take 20 ms to build, and most calls to the server see no showdown.
    from treys import Card, Evaluator

    evaluate = Evaluator().evaluate
    codes = {card: Card.new(card.capitalize()) for card in PACK}
    return lambda cards: evaluate([codes[card] for card in cards], [])
