"""What a game's lab.py gives `croupier.imagine` and `croupier.rl`."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from .game_wire import TableState
from .state import AnyState


class Imagined(NamedTuple):
    state: AnyState
    seat: int  # The viewer's.
    seats: int = 2


class Lab(Protocol):
    def imagine(self, view: Any, rules: Any, luck: Random) -> Imagined:
        """A state that gives this view back. The view is the bot API's, of a game that is running or was played out.

        `rules` stand for those that the view does not show. `imagined_seed` draws what is hidden.
        """

    def actions(self, view: Any) -> Sequence[Any]:
        """From a mover's `State.view`: the move that each action number means, or None where it is not legal.

        Its length may depend only on the seat count. Where there are very many legal moves, these are the usual ones.
        """

    def observation(self, view: Any) -> Sequence[float]:
        """A `State.view` as numbers from 0 to 1. Its length may depend only on the seat count."""


def order_of_going(view: TableState, out: Collection[int], left: int = 0) -> tuple[frozenset[int], ...]:
    """For seats that were knocked out. A view doesn't show their order, except that a final one has its own rank.

    `left` counts any other seats that rank below them all.
    """
    others = sorted(set(out) - {view.seat})
    ahead = view.rank - 1 - (len(view.seats) - len(out) - left) if view.rank and view.seat in out else 0
    return tuple(map(frozenset, filter(None, (others[ahead:], set(out) & {view.seat}, others[:ahead]))))


def usual_amounts(least: int, between: Sequence[int], most: int) -> list[int | None]:
    """The least, the rising amounts between, and the most, with None for any that is out of range or a repeat."""
    amounts: list[int | None] = [least if least < most else None]
    for amount in between:
        amounts.append(amount if least < amount < most else None)
        least = max(least, amount)
    return [*amounts, most]
