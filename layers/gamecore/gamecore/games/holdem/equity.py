"""What a hand is worth at a showdown. These trust their cards; poker.py checks a bot's."""

from collections.abc import Sequence
from itertools import combinations
from math import comb
from random import Random

from gamecore.kit.cards import PACK, Cards

from .hands import hand_rank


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
