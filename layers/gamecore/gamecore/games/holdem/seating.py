"""Who is dealt in, and where the button and the blinds are."""

from functools import lru_cache
from typing import NamedTuple

Seats = frozenset[int]
NOBODY: Seats = frozenset()


class Seating(NamedTuple):
    size: int = 2
    absent: Seats = NOBODY  # Out of the game before the deal began.
    skipped: int = 0  # The empty seats that the button has passed over, so far.


class Positions(NamedTuple):
    dealer: int
    small_blind: int
    big_blind: int
    order: tuple[int, ...]  # The seats that are dealt in, from the dealer's left.

    def role_of(self, seat: int) -> str | None:
        return {self.small_blind: "small blind", self.big_blind: "big blind", self.dealer: "dealer"}.get(seat)


@lru_cache(4096)
def positions(seating: Seating, deal_number: int) -> Positions:
    return positions_from((deal_number - 1 + seating.skipped) % seating.size, seating.size, seating.absent)


def positions_from(dealer: int, count: int, absent: Seats) -> Positions:
    order = tuple(seat for seat in seats_after(dealer, count) if seat not in absent)
    small_blind, big_blind = order[:2] if len(order) > 2 else order[::-1]
    return Positions(dealer, small_blind, big_blind, order)


def next_seating(seating: Seating, deal_number: int, absent: Seats) -> Seating:
    """For the deal after this one."""
    if not absent:
        return seating
    last = positions(seating, deal_number)
    if seating.size - len(absent) > 2:
        dealer = next(seat for seat in last.order if seat not in absent)
    else:  # It is the big blind that moves on, so that nobody posts it twice running.
        _, dealer = (seat for seat in seats_after(last.big_blind, seating.size) if seat not in absent)
    return Seating(seating.size, absent, (dealer - deal_number) % seating.size)


@lru_cache
def seats_after(seat: int, count: int) -> tuple[int, ...]:
    """Once round the table, ending with this seat."""
    return (*range(seat + 1, count), *range(seat + 1))
