"""The order of finish."""

from collections.abc import Sequence
from itertools import groupby

from gamecore.kit.outcome import Outcome, ranks_by

from .history import Chips
from .rules import HoldemRules
from .seating import Seats


def outcome_of(rules: HoldemRules, gains: Sequence[int], busted: Sequence[Seats], left: Sequence[Seats]) -> Outcome:
    """Seats that left come last, and next those that ran out of chips, each in the order that they went."""
    if len(busted) < 2 and not left:
        return Outcome.by_payoff(gains)
    if not left:
        return Outcome(_ranks(gains, busted), tuple(gains))
    # A seat that left pays as if it had lost all that it could, and those who stayed share what it still had.
    most = rules.stack * (rules.deals if rules.reset_stacks else 1)
    stayed = set(range(len(gains))).difference(*left, *busted)
    payoffs = [gain if seat in stayed else -most for seat, gain in enumerate(gains)]
    # If the last seats all went at once, they are first together.
    sharing, gone = (stayed, (*left, *busted)) if stayed else (set(left[-1]), (*left[:-1], *busted, left[-1]))
    share = -sum(payoffs) / len(sharing)
    return Outcome(
        _ranks(gains, gone), tuple(payoff + share * (seat in sharing) for seat, payoff in enumerate(payoffs))
    )


def busted_in_order(seats: Sequence[int], starting_stacks: Chips) -> tuple[Seats, ...]:
    """Of seats that run out in one deal, the one that began it with less goes first."""
    if len(seats) == 1:
        return (frozenset(seats),)
    had = starting_stacks.__getitem__
    return tuple(frozenset(equals) for _, equals in groupby(sorted(seats, key=had), had))


def _ranks(gains: Sequence[int], gone: Sequence[Seats]) -> tuple[int, ...]:
    lasted = {seat: (turn, 0) for turn, seats in enumerate(gone) for seat in seats}
    return ranks_by([lasted.get(seat, (len(gone), gain)) for seat, gain in enumerate(gains)])
