"""A game with its rules, its seats, its stake and its move time."""

from dataclasses import dataclass
from typing import Any

MAX_ID = 2**31 - 1


@dataclass(frozen=True)
class Style:
    id: int
    game: str
    name: str
    stake: int
    prize: int
    move_time_ms: int
    rules: dict[str, Any]  # Every rule, defaults included.
    seats: int = 2
