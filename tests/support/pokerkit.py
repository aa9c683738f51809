"""Where pokerkit's results are not ours."""

from pokerkit import ChipsPushing


def with_odd_chips_shared(state):
    """Its final stacks. It gives all of a pot's odd chips to one winner; we give one each, from the button's left."""
    stacks = list(state.stacks)
    for push in state.operations:
        if isinstance(push, ChipsPushing):
            winners = [player for player, amount in enumerate(push.amounts) if amount]
            share, odd_chips = divmod(sum(push.amounts), len(winners))
            for place, player in enumerate(winners):
                stacks[player] += share + (place < odd_chips) - push.amounts[player]
    return stacks
