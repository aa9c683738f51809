"""What a game remembers of its moves and deals. Stored after every move, hence tuples."""

from operator import attrgetter
from typing import NamedTuple

PREFLOP, FLOP, TURN, RIVER, SHOWDOWN = range(5)
BOARD_SIZES = (0, 3, 4, 5, 5)  # By round.
# Classic betting allows raises of one chip, so a deal can have more moves than a stored game has room for.
ACTIONS_KEPT = 50

Chips = tuple[int, int]  # By seat.
_seat_of = attrgetter("seat")


class Action(NamedTuple):
    round: int
    seat: int
    fold: bool
    bet_size: int  # 0 for a fold.


class EndedDeal(NamedTuple):
    number: int
    round: int  # SHOWDOWN, or the round of the fold.
    starting_stacks: Chips
    actions: tuple[Action, ...]
    nets: Chips


def since_last_move(seat: int, ended: tuple[EndedDeal, ...], actions: tuple[Action, ...]) -> tuple[EndedDeal, ...]:
    """Those of `ended` that ended with the seat's last move or after it. `actions` are of the deal in progress."""
    if _has_moved(seat, actions):
        return ()
    first = len(ended) - 1
    while first > 0 and not _has_moved(seat, ended[first].actions):
        first -= 1
    return ended[first:]


def _has_moved(seat: int, actions: tuple[Action, ...]) -> bool:
    return seat in map(_seat_of, actions)
