"""What a game remembers of its moves and deals. Stored after every move, hence tuples."""

from operator import attrgetter
from typing import NamedTuple

from .seating import NOBODY, Seating, Seats

PREFLOP, FLOP, TURN, RIVER, SHOWDOWN = range(5)
BOARD_SIZES = (0, 3, 4, 5, 5)  # By round.
# Classic betting allows raises of one chip, so a deal can have more moves than a stored game has room for.
ACTIONS_KEPT = 50

Chips = tuple[int, ...]  # By seat.
_seat_of = attrgetter("seat")


class Action(NamedTuple):
    round: int
    seat: int
    fold: bool
    bet_size: int  # 0 for a fold.


class EndedDeal(NamedTuple):
    number: int
    round: int  # SHOWDOWN, or the round of the last fold.
    starting_stacks: Chips
    actions: tuple[Action, ...]
    nets: Chips
    folded: Seats = NOBODY  # With those that were not dealt in.
    seating: Seating = Seating()


def has_moved(seat: int, actions: tuple[Action, ...], folded: Seats) -> bool:
    """In one deal. A fold may be among the moves that are no longer kept."""
    return seat in map(_seat_of, actions) or (seat in folded and len(actions) == ACTIONS_KEPT)


def since_last_move(seat: int, ended: tuple[EndedDeal, ...]) -> tuple[EndedDeal, ...]:
    """Those that ended with the seat's last move or after it, for a seat that has not moved in a later deal."""
    first = len(ended) - 1
    while first > 0 and not has_moved(seat, ended[first].actions, ended[first].folded - ended[first].seating.absent):
        first -= 1
    return ended[first:]
