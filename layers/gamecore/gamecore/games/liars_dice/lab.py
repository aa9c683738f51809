"""Liar's Dice for `croupier.imagine` and `croupier.rl`."""

from dataclasses import replace
from functools import cache
from random import Random

from gamecore.kit.chance import imagined_seed
from gamecore.kit.lab import Imagined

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
    opened = view.bids[0].is_player if view.bids else view.is_mover
    ended = view.previous_round
    # Seat 0 opens the first round. After that the view doesn't tell the seats apart, and nor do the rules.
    seat, other = (0, 1) if opened or ended else (1, 0)
    held = {seat: len(view.dice), other: view.opponent_dice_count}
    bids = tuple(Bid(bid.bid_count, bid.bid_die) for bid in view.bids)
    round = Round(view.round_number, (held[0], held[1]), seat if opened else other, bids)
    out = frozenset(each for each, count in held.items() if not count)
    shown, previous = {dice_label(round.number, seat): view.dice}, None
    if ended:
        # Of that round's bids, the view keeps only the last.
        previous = Round(
            round.number if out else round.number - 1,
            (len(ended.dice), len(ended.opponent_dice)),
            other if ended.player_challenged else seat,
            (Bid(ended.bid_count, ended.bid_die),),
            challenged=True,
        )
        shown[dice_label(previous.number, seat)] = ended.dice
        shown[dice_label(previous.number, other)] = ended.opponent_dice
    seed = imagined_seed(luck, {label: [die - 1 for die in dice] for label, dice in shown.items()})
    rules = replace(rules, ones_wild=view.ones_wild)
    return Imagined(LiarsDice(rules, seed, round, previous, (out,) if out else ()), seat)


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
