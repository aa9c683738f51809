"""House bots for Liar's Dice, at a table of any size."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from random import Random

from .state import CHALLENGE, FACES, Bid, LiarsDiceMove, LiarsDiceView, matching

_FACES = range(1, FACES + 1)
# A seat that holds n of a face is taken to be 1 + _TRUST * n² times as likely to bid on it as one that holds none.
_TRUST = 6
# A false raise may go unchallenged, so a challenge must be the better bet by this much.
_CHALLENGE_MARGIN = 0.15
# Always making the very safest bid would give its dice away.
_NEARLY_AS_SAFE = 0.05


def practise(view: LiarsDiceView, luck: Random) -> LiarsDiceMove:
    # Most legal bids are absurd, and would end every round at once.
    bids = _legal_bids(view)[: 2 * FACES]
    if not bids or (view.bids and luck.random() < 0.25):
        return CHALLENGE
    return LiarsDiceMove(*luck.choice(bids))


def competition(view: LiarsDiceView, luck: Random) -> LiarsDiceMove:
    """Challenges if the last bid is clearly likelier to be false than any raise is to be true."""
    chances, raises = _chances(view), _legal_bids(view)
    safest = max((chances[bid] for bid in raises), default=0.0)
    if view.bids and (not safest or 1 - chances[_last_bid(view)] >= safest + _CHALLENGE_MARGIN):
        return CHALLENGE
    safe = [bid for bid in raises if chances[bid] >= safest * (1 - _NEARLY_AS_SAFE)]
    # A higher count leaves the next seat less room.
    highest = max(safe).bid_count
    return LiarsDiceMove(*luck.choice([bid for bid in safe if bid.bid_count == highest]))


def _last_bid(view: LiarsDiceView) -> Bid:
    return Bid(view.bids[-1].bid_count, view.bids[-1].bid_die)


def _legal_bids(view: LiarsDiceView) -> list[Bid]:
    """Lowest first."""
    bids = [Bid(count, face) for count in range(1, sum(view.dice_counts) + 1) for face in _FACES]
    return bids[bids.index(_last_bid(view)) + 1 :] if view.bids else bids


def _chances(view: LiarsDiceView) -> dict[Bid, float]:
    """That each bid is true, given this seat's dice and the faces that the others have bid on."""
    others = [
        (dice, frozenset(bid.bid_die for bid in view.bids if bid.seat == seat))
        for seat, dice in enumerate(view.dice_counts)
        if seat != view.seat
    ]
    chances = {}
    for face in _FACES:
        # Whole numbers until the last step, so that every machine decides alike.
        weights = Counter({matching(view.dice, face, view.ones_wild): 1})
        for dice, faces_bid in others:
            weights = _added(weights, _holdings(dice, faces_bid, view.ones_wild)[face])
        total = at_least = weights.total()
        for count in range(1, sum(view.dice_counts) + 1):
            at_least -= weights[count - 1]
            chances[Bid(count, face)] = at_least / total
    return chances


@cache
def _holdings(dice: int, faces_bid: frozenset[int], ones_wild: bool) -> dict[int, Counter[int]]:
    """For each face, the weight of each number of a seat's dice that may count towards it."""
    holdings = {face: Counter[int]() for face in _FACES}
    for hand in combinations_with_replacement(_FACES, dice):
        held = {face: matching(hand, face, ones_wild) for face in _FACES}
        rolls = factorial(dice) // prod(factorial(hand.count(face)) for face in _FACES)
        weight = rolls * prod(1 + _TRUST * held[face] ** 2 for face in faces_bid)
        for face in _FACES:
            holdings[face][held[face]] += weight
    return holdings


def _added(first: Counter[int], second: Counter[int]) -> Counter[int]:
    """The weights of the sum of two independent counts."""
    sums = Counter[int]()
    for (count, weight), (other_count, other_weight) in product(first.items(), second.items()):
        sums[count + other_count] += weight * other_weight
    return sums
