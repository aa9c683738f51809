"""How tables of more than two are filled, in words."""

from collections.abc import Sequence

from .entrants import SIDES
from .lineup import Lineup


def seating_of(lineup: Lineup) -> str:
    fillers, seats = lineup.fillers, lineup.seats
    others = [each.side for each in lineup.entrants if each.side not in fillers]
    if not others:
        return f"The bots share the {seats} seats: {_shares(lineup, seats)}."
    if len(others) == 1:
        first = f"{_listed(others)} has one of the {seats} seats"
    else:
        first = f"{_listed(others)} {'take turns in' if lineup.gauntlet else 'each have'} one of the {seats} seats"
    rest = seats - (1 if lineup.gauntlet else len(others))
    if len(fillers) == 1:
        return f"{first}, and {_listed(fillers)} has the other {rest}."
    return f"{first}. {_listed(fillers)} share the other {rest}: {_shares(lineup, rest)}."


def _shares(lineup: Lineup, seats: int) -> str:
    each, spare = divmod(seats, len(lineup.fillers))
    if not each:
        return "they take turns to sit out"
    return f"{each} or {each + 1} each, by turns" if spare else f"{each} each"


def _listed(sides: Sequence[int]) -> str:
    *most, last = (SIDES[side] for side in sides)
    return f"{', '.join(most)} and {last}" if most else last
