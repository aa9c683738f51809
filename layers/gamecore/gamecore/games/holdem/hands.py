"""Which cards a deal has, and which hand is better."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from gamecore.kit.cards import PACK, SUITS, Cards
from gamecore.kit.chance import Stream


class DealCards(NamedTuple):
    hands: tuple[Cards, ...]  # By seat.
    board: Cards  # All five, however far the deal gets.


def first_dealt(deal_number: int, seats: int) -> int:
    """The seat that gets the first two cards. It is the dealer's while every seat is in the game."""
    return (deal_number - 1) % seats


def deal_label(deal_number: int) -> str:
    return f"holdem/{deal_number}"


@lru_cache(maxsize=1024)
def deal_cards(seed: str, deal_number: int, seats: int = 2) -> DealCards:
    """Cards are drawn for a seat that is out too, so that the others' don't depend on how the game has gone."""
    cards = Stream(seed, deal_label(deal_number)).draw(PACK, 2 * seats + 5)
    return DealCards(_hand_picker(first_dealt(deal_number, seats), seats)(cards), cards[-5:])


@cache
def _hand_picker(first: int, seats: int) -> Callable[[Cards], tuple[Cards, ...]]:
    starts = [2 * ((seat - first) % seats) for seat in range(seats)]
    return itemgetter(*[slice(start, start + 2) for start in starts])


def hand_rank(cards: Cards) -> int:
    """Of the best five among five to seven cards. Lower is better: 1 is a royal flush."""
    text = "".join(cards)
    suits = text[1::2]
    for suit in SUITS:
        if suits.count(suit) >= 5:  # Seven cards can't also hold a full house or four of a kind.
            return _best_five([card[0] for card in cards if card[1] == suit], suited=True)
    return _unsuited_rank("".join(sorted(text[::2])))


@cache
def _unsuited_rank(ranks: str) -> int:
    """Without a flush only the ranks count, and there are few enough sets of those (74,000) to remember."""
    return _best_five(ranks, suited=False)


def _best_five(ranks: Iterable[str], *, suited: bool) -> int:
    primes, unsuited, flushes = _tables()
    table = flushes if suited else unsuited
    return min([table[a * b * c * d * e] for a, b, c, d, e in combinations(map(primes.__getitem__, ranks), 5)])


@cache
def _tables() -> tuple[dict[str, int], dict[int, int], dict[int, int]]:
    """A prime for each card's rank, and the rank of five cards by the product of theirs: unsuited, then suited."""
    # They take 20 ms to build, and most calls to the server see no showdown.
    from treys import Card
    from treys.lookup import LookupTable

    table = LookupTable()
    return dict(zip(Card.STR_RANKS, Card.PRIMES, strict=True)), table.unsuited_lookup, table.flush_lookup
