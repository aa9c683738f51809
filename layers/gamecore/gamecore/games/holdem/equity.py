"""What a hand is worth at a showdown. These trust their cards; poker.py checks a bot's."""

from collections.abc import Sequence
from itertools import accumulate, combinations
from math import comb
from random import Random

from gamecore.kit.cards import PACK, RANKS, SUITS, Cards

from .hands import hand_rank

# The sum of some cards' codes counts each suit in four bits, and above those each rank in three.
_CODES = {card: 16 ** SUITS.index(card[1]) + (8 ** RANKS.index(card[0]) << 16) for card in PACK}
_THREE_OF_EACH_SUIT, _EIGHT_OF_ANY_SUIT = 0x3333, 0x8888
_unsuited_ranks: dict[int, int] = {}


def pot_shares(hands: Sequence[Cards], board: Cards, samples: int, luck: Random) -> list[float]:
    """Each hand's average share of the pot. Exact if the board can be completed in no more ways than `samples`."""
    known = set(board).union(*hands)
    unseen, to_come = [card for card in PACK if card not in known], 5 - len(board)
    if comb(len(unseen), to_come) <= samples:
        endings = list(combinations(unseen, to_come))
    else:
        endings = [tuple(luck.sample(unseen, to_come)) for _ in range(samples)]
    shares = [0.0] * len(hands)
    for ending in endings:
        ranks = [hand_rank(hand + board + ending) for hand in hands]
        best = min(ranks)
        for place, rank in enumerate(ranks):
            if rank == best:
                shares[place] += 1 / ranks.count(best)
    return [share / len(endings) for share in shares]


def quick_share(first: Cards, second: Cards, board: Cards, shuffles: int, luck: Random) -> float:
    """The first hand's share of the pot, without bias, and exact with one card to come.

    The board is completed from each place in a shuffled pack, so every card comes equally often.
    """
    known, to_come = {*first, *second, *board}, 5 - len(board)
    unseen = [card for card in PACK if card not in known]
    first, second = first + board, second + board
    first_code, second_code = (sum(map(_CODES.__getitem__, held), _THREE_OF_EACH_SUIT) for held in (first, second))
    lead, rounds = 0, shuffles if to_come > 1 else 1
    for _ in range(rounds):
        unseen.sort(key=lambda _: luck.random())  # Twice as fast as `shuffle`.
        ring = unseen + unseen[: to_come - 1]
        sums = list(accumulate(map(_CODES.__getitem__, ring), initial=0))
        for at in range(len(unseen)):
            ending = sums[at + to_come] - sums[at]
            one, other = first_code + ending, second_code + ending
            mine, theirs = _unsuited_ranks.get(one >> 16), _unsuited_ranks.get(other >> 16)
            if mine is None or one & _EIGHT_OF_ANY_SUIT:
                mine = _remembered_rank((*first, *ring[at : at + to_come]), one)
            if theirs is None or other & _EIGHT_OF_ANY_SUIT:
                theirs = _remembered_rank((*second, *ring[at : at + to_come]), other)
            lead += (mine < theirs) - (theirs < mine)
    return 0.5 + lead / (2 * rounds * len(unseen))


def _remembered_rank(cards: Cards, code: int) -> int:
    rank = hand_rank(cards)
    if not code & _EIGHT_OF_ANY_SUIT:
        _unsuited_ranks[code >> 16] = rank
    return rank


def share_against_random(hand: Cards, board: Cards, opponents: int, samples: int, luck: Random) -> float:
    """The hand's average share of the pot against so many random hands."""
    known = hand + board
    unseen, hidden = [card for card in PACK if card not in known], 2 * opponents
    if opponents == 1 and len(board) == 5 and comb(len(unseen), 2) <= samples:
        deals: list[Cards] = list(combinations(unseen, 2))
    else:
        deals = [tuple(luck.sample(unseen, hidden + 5 - len(board))) for _ in range(samples)]
    share, places = 0.0, range(0, hidden, 2)
    for drawn in deals:
        whole_board = board + drawn[hidden:]
        mine, sharing = hand_rank(hand + whole_board), 1
        for place in places:
            theirs = hand_rank(drawn[place : place + 2] + whole_board)
            if theirs < mine:
                break
            sharing += theirs == mine
        else:
            share += 1 / sharing
    return share / len(deals)
