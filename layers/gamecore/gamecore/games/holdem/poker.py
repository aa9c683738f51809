"""`croupier.poker`: hands and their worth, from cards as a view has them or as people write them."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from random import Random

from gamecore.kit.cards import FACE_DOWN, PACK, Cards
from gamecore.kit.luck import luck_from

from . import hands
from .equity import pot_shares, share_against_random

MAX_OPPONENTS = (len(PACK) - 7) // 2

_PACK = frozenset(PACK)
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0f")
_WRITTEN_CARD = re.compile(r"(?:10|[^\s,])[^\s,]?")
# Each kind of hand, under the rank of its worst.
_NAMES = {
    10: "straight flush",
    166: "four of a kind",
    322: "full house",
    1599: "flush",
    1609: "straight",
    2467: "three of a kind",
    3325: "two pair",
    6185: "pair",
    7462: "high card",
}
_WORST_RANKS = tuple(_NAMES)


def hand_rank(cards: Iterable[str]) -> int:
    """Of the best five among five to seven cards. Lower is better: from 1, a royal flush, to 7462."""
    held = _read(cards)
    _require_distinct(held)
    if not 5 <= len(held) <= 7:
        raise ValueError(f"A poker hand is made from five to seven cards, not {len(held)}.")
    return hands.hand_rank(held)


def hand_name(cards: Iterable[str]) -> str:
    """Of the best five among five to seven cards, such as "two pair"."""
    return _NAMES[_WORST_RANKS[bisect_left(_WORST_RANKS, hand_rank(cards))]]


def equity(
    hand: Iterable[str],
    board: Iterable[str] = (),
    opponents: int | Sequence[Iterable[str]] = 1,
    samples: int = 1000,
    rng: Random | None = None,
) -> float:
    """The share of the pot, from 0 to 1, that the hand wins on average if nobody folds.

    `opponents` is a number of random hands, or a list of known ones.
    """
    mine, shared, luck = _read_hand(hand), _read(board), luck_from(rng)
    if len(shared) > 5:
        raise ValueError(f"A board has at most five cards, not {len(shared)}.")
    if samples < 1:
        raise ValueError(f"samples must be 1 or more, not {samples}.")
    if isinstance(opponents, Sequence):
        if any(isinstance(other, str) and len(other) <= 3 for other in opponents):
            raise ValueError('opponents must be a number, or a list of hands such as [["AS", "KS"]].')
        others = [_read_hand(other) for other in opponents]
        _require_opponents(len(others))
        _require_distinct(sum(others, mine + shared))
        return pot_shares([mine, *others], shared, samples, luck)[0]
    _require_opponents(opponents)
    _require_distinct(mine + shared)
    return share_against_random(mine, shared, opponents, samples, luck)


def _read(written: Iterable[str]) -> Cards:
    cards = tuple(_WRITTEN_CARD.findall(written.translate(_SUIT_SIGNS)) if isinstance(written, str) else written)
    return cards if all(isinstance(card, str) and card in _PACK for card in cards) else tuple(map(_read_card, cards))


def _read_card(written: object) -> str:
    card = str(written).strip().upper().translate(_SUIT_SIGNS).replace("10", "T")
    if card == FACE_DOWN:
        raise ValueError(f"{FACE_DOWN} is a card that is face down. Leave it out.")
    if card not in _PACK:
        raise ValueError(f'{written!r} is not a card. A card is a rank and a suit, such as "TH" for the ten of hearts.')
    return card


def _read_hand(written: Iterable[str]) -> Cards:
    hand = _read(written)
    if len(hand) != 2:
        raise ValueError(f"A hand has two cards, not {len(hand)}.")
    return hand


def _require_distinct(cards: Cards) -> None:
    if len(set(cards)) < len(cards):
        raise ValueError(f"The card {max(cards, key=cards.count)} is given twice.")


def _require_opponents(count: int) -> None:
    if not 1 <= count <= MAX_OPPONENTS:
        raise ValueError(f"There must be from 1 to {MAX_OPPONENTS} opponents, not {count}.")
