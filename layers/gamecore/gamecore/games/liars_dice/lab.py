"""Liar's Dice for `croupier.imagine` and `croupier.rl`."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

from gamecore.kit.chance import imagined_seed
from gamecore.kit.lab import Imagined, order_of_going

from . import wire
from .state import (
    CHALLENGE,
    FACES,
    MAX_DICE_PER_PLAYER,
    Bid,
    LiarsDice,
    LiarsDiceMove,
    LiarsDiceRules,
    LiarsDiceView,
    Round,
    dice_label,
)


def imagine(view: wire.LiarsDiceView, rules: LiarsDiceRules, luck: Random) -> Imagined:
    counts = tuple(each.dice_count for each in view.seats)
    round = _round_of(view.round_number, counts, view.bids, view.mover or 0)
    seen = view.ended_rounds or ([view.previous_round] if view.previous_round else [])
    shown, ended = {dice_label(round.number, view.seat): view.dice}, []
    numbers = [*(each.round_number or 0 for each in seen), view.round_number]
    for each, (number, following) in zip(seen, pairwise(numbers), strict=True):
        held = tuple(map(len, each.all_dice))
        ended.append(replace(_round_of(number, held, each.bids, 0), challenged=True))
        shown |= {dice_label(number, seat): dice for seat, dice in enumerate(each.all_dice)}
        held = tuple(count - (seat == each.loser) for seat, count in enumerate(held))
        if following > number + 1 or (each is seen[-1] and held != counts):
            # A forfeit ended the next round, which the view doesn't show. This seat may have moved in it.
            ended.append(Round(number + 1, held, view.seat, () if view.ended_rounds else (Bid(1, 1),)))
    seed = imagined_seed(luck, {label: [die - 1 for die in dice] for label, dice in shown.items()})
    out = order_of_going(view, [seat for seat, count in enumerate(counts) if not count])
    rules = replace(rules, ones_wild=view.ones_wild)
    state = LiarsDice(rules, seed, round, ended[-1] if ended else None, out, tuple(ended[:-1]))
    return Imagined(state, view.seat, len(counts))


def _round_of(number: int, counts: tuple[int, ...], bids: list[wire.LiarsDiceBid], mover: int) -> Round:
    opener = bids[0].seat or 0 if bids else mover
    return Round(number, counts, opener, tuple(Bid(bid.bid_count, bid.bid_die) for bid in bids))


def actions(view: LiarsDiceView) -> list[LiarsDiceMove | None]:
    """The challenge, and then every bid, lowest first."""
    bids = _every_bid(len(view.dice_counts))
    first = _place_of(*view.bids[-1][1:]) + 1 if view.bids else 0
    end = FACES * sum(view.dice_counts)
    return [CHALLENGE if view.bids else None, *[None] * first, *bids[first:end], *[None] * (len(bids) - end)]


def observation(view: LiarsDiceView) -> list[float]:
    """Whether ones are wild, how many of each face this seat holds, and for each seat its dice count and its bids.

    The seats start with this one.
    """
    seats = len(view.dice_counts)
    numbers = [float(view.ones_wild), *(view.dice.count(face + 1) / MAX_DICE_PER_PLAYER for face in range(FACES))]
    for seat in (*range(view.seat, seats), *range(view.seat)):
        made = [0.0] * len(_every_bid(seats))
        for bidder, count, face in view.bids:
            if bidder == seat:
                made[_place_of(count, face)] = 1.0
        numbers += [view.dice_counts[seat] / MAX_DICE_PER_PLAYER, *made]
    return numbers


@cache
def _every_bid(seats: int) -> list[LiarsDiceMove]:
    return [LiarsDiceMove(count + 1, face + 1) for count in range(seats * MAX_DICE_PER_PLAYER) for face in range(FACES)]


def _place_of(count: int, face: int) -> int:
    return (count - 1) * FACES + face - 1
