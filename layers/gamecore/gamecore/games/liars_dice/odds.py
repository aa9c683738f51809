"""How likely the last bid looks to each seat."""

from math import comb

from gamecore.kit.odds import Odds

from .state import FACES, Dice, LiarsDiceRules, LiarsDiceSpectatorView, matching


def odds(view: LiarsDiceSpectatorView, rules: LiarsDiceRules) -> Odds | None:
    if not view.bids or view.dice is None:
        return None
    bid, in_play = view.bids[-1], sum(view.dice_counts)
    each = matching(tuple(range(1, FACES + 1)), bid.bid_die, rules.ones_wild) / FACES

    def chance(own: Dice) -> float:
        needed, unseen = bid.bid_count - matching(own, bid.bid_die, rules.ones_wild), in_play - len(own)
        if needed <= 0:
            return 1
        return sum(
            comb(unseen, hits) * each**hits * (1 - each) ** (unseen - hits) for hits in range(needed, unseen + 1)
        )

    return Odds("Chance that the bid is true, by its own dice", [chance(own) if own else None for own in view.dice])
