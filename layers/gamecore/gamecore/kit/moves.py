"""Legal moves that are too many to hold, such as every size of bet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

MoveT = TypeVar("MoveT")


@dataclass(frozen=True, slots=True)
class MovesWithAmounts(Sequence[MoveT]):
    """The moves in `listed`, and then one for each amount. It can be counted, indexed, searched and sampled."""

    listed: tuple[MoveT, ...]
    move_type: type[MoveT]
    field: str  # Takes the amount. The move's other fields keep their defaults.
    amounts: range

    def __len__(self) -> int:
        return len(self.listed) + len(self.amounts)

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        return self.listed[place] if place < len(self.listed) else self._of(self.amounts[place - len(self.listed)])

    def __contains__(self, move: object) -> bool:
        amount = getattr(move, self.field, None)
        return move in self.listed or (isinstance(amount, int) and amount in self.amounts and move == self._of(amount))

    def _of(self, amount: int) -> MoveT:
        return self.move_type(**{self.field: amount})
