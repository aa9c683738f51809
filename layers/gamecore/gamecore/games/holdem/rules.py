"""The options that a style may set."""

from dataclasses import dataclass
from typing import Literal

from gamecore.kit.state import require_range

MAX_CHIPS = 2_000_000_000  # Whatever one seat can win still fits a signed 32-bit integer.
MAX_STACK = MAX_CHIPS // 2
MAX_DEALS = 1000


@dataclass(frozen=True, slots=True)
class HoldemRules:
    stack: int = 1000
    deals: int = 10
    small_blind: int = 10
    big_blind: int = 20
    betting: Literal["classic", "standard"] = "classic"
    reset_stacks: bool = False  # Every deal starts from full stacks, and the larger total wins.

    def __post_init__(self) -> None:
        require_range("stack", self.stack, 1, MAX_STACK)
        require_range("deals", self.deals, 1, MAX_DEALS)
        require_range("big_blind", self.big_blind, 1, MAX_STACK)
        require_range("small_blind", self.small_blind, 1, self.big_blind)
        if self.betting not in ("classic", "standard"):
            raise ValueError('betting must be "classic" or "standard"')
        if self.reset_stacks and self.stack <= self.small_blind:
            raise ValueError("with reset_stacks, stack must be more than small_blind, or nobody would ever move")
        if self.reset_stacks and self.stack * self.deals > MAX_CHIPS:
            raise ValueError(f"with reset_stacks, stack times deals must be at most {MAX_CHIPS:,}")
