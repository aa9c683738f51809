"""Who wins which chips."""

from collections.abc import Mapping

from .history import Chips


def payouts(staked: Chips, hand_ranks: Mapping[int, int]) -> list[int]:
    """What each seat takes from the middle, with any bet of its own that nobody matched.

    `hand_ranks` has the two or more seats that have not folded, from the dealer's left. The lowest rank is the best.
    """
    taken, unpaid = [0] * len(staked), sum(staked)
    contenders = sorted(hand_ranks, key=hand_ranks.__getitem__)
    first, second = contenders[:2]
    if hand_ranks[first] < hand_ranks[second] and staked[first] == max(staked):  # As in most showdowns.
        taken[first] = unpaid
        return taken
    # Pots that go to the same seats are split as one, which leaves the fewest odd chips.
    while contenders:
        best = hand_ranks[contenders[0]]
        winners = [seat for seat in contenders if hand_ranks[seat] == best]
        level = min([staked[seat] for seat in winners])
        contenders = [seat for seat in contenders if staked[seat] > level]
        # The last pot also has what any seat that left had bet above it.
        above = sum([chips - level for chips in staked if chips > level]) if contenders else 0
        share, odd_chips = divmod(unpaid - above, len(winners))
        for place, seat in enumerate(winners):
            taken[seat] += share + (place < odd_chips)
        unpaid = above
    return taken
