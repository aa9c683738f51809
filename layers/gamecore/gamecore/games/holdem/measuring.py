"""What a match reports of Hold'em, beside who won."""

from .state import Holdem


def big_blinds_won(state: Holdem, seat: int) -> tuple[float, int]:
    """In the deals that were finished, and how many those were."""
    deal = state.previous
    if deal is None:
        return 0, 0
    return (deal.starting_stacks[seat] + deal.nets[seat] - state.rules.stack) / state.rules.big_blind, deal.number
