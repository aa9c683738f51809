"""What a game remembers of its moves and deals. Stored after every move, hence tuples."""

from typing import NamedTuple

PREFLOP, FLOP, TURN, RIVER, SHOWDOWN = range(5)
BOARD_SIZES = (0, 3, 4, 5, 5)  # By round.
# Classic betting allows raises of one chip, so a deal can have more moves than a stored game has room for.
ACTIONS_KEPT = 50

Chips = tuple[int, int]  # By seat.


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
    return ended[max((at for at, deal in enumerate(ended) if _has_moved(seat, deal.actions)), default=0) :]


def _has_moved(seat: int, actions: tuple[Action, ...]) -> bool:
    return any(action.seat == seat for action in actions)
