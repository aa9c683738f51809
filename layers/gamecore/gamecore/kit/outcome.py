"""How a game came out, for any number of seats."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

Ranks = tuple[int, ...]  # By seat. 1 is first, and a seat's rank is one more than the seats ahead of it.


@dataclass(frozen=True, slots=True)
class Outcome:
    ranks: Ranks
    payoffs: tuple[float, ...]  # By seat, in the game's own unit, such as chips. A better rank never has less.

    @classmethod
    def by_payoff(cls, payoffs: Sequence[float]) -> Self:
        return cls(ranks_by(payoffs), tuple(payoffs))

    @classmethod
    def by_merit(cls, merits: Sequence[Any]) -> Self:
        """For a game with nothing to count: the greatest merit is first, and payoffs run from 1 down to -1."""
        ranks = ranks_by(merits)
        return cls(ranks, tuple(2 * points_of(ranks, seat) - 1 for seat in range(len(ranks))))

    @property
    def winner(self) -> int | None:
        return winner_of(self.ranks)


def ranks_by(merits: Sequence[Any]) -> Ranks:
    best_first = sorted(merits, reverse=True)
    return tuple([1 + best_first.index(merit) for merit in merits])


def winner_of(ranks: Ranks) -> int | None:
    """The seat that is first alone, if there is one."""
    return ranks.index(1) if ranks.count(1) == 1 else None


def points_of(ranks: Ranks, seat: int) -> float:
    """The share of the other seats that it beat, a tie counting half: 1, 0.5 or 0 in a game of two."""
    beaten = sum(rank > ranks[seat] for rank in ranks) + (ranks.count(ranks[seat]) - 1) / 2
    return beaten / (len(ranks) - 1)
