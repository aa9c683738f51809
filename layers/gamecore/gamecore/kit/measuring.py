"""What a game's measuring.py gives `croupier match`, in big blinds, and a tournament that ranks by chips."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

from .state import AnyState, Move


class Winnings(NamedTuple):
    won: float = 0
    luck: float = 0  # The part of that which the cards gave. It averages 0, however the bots play.
    hands: int = 0


class Measuring(Protocol):
    def winnings(self, turns: Iterable[tuple[Any, Move]], last: AnyState) -> tuple[Winnings, ...]:
        """By seat, in a game that has ended. `turns` has each move as played, after the state it was played in."""

    def chips(self, last: AnyState, seat: int) -> int:
        """What the seat won in a game that has ended.

        Leaving must never gain more than playing on could. What a seat forfeits by it goes to its opponent, but at a
        larger table to nobody, as a tournament's teams don't all meet it equally often.
        """

    def is_judged_on_chips(self, rules: Any) -> bool:
        """Whether they decide the verdict, and not the games won. Every game must then count the same hands."""

    def large_pot(self, rules: Any) -> float:
        """What one hand that goes badly can be expected to cost."""
