"""What a game tells `croupier review`, if its package has a review.py.

That has `UNIT`, such as "chips"; `DEAL`, its word for a deal; and `review_deal(deal, rules, seat, last_turn)`.
The deal is a revealed spectator's `previous`, and the seat's last turn in it is None if it had none.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Turn(NamedTuple):
    state: Any  # Before the move.
    move: Any


class DealReview(NamedTuple):
    net: float  # In the game's UNIT.
    story: str  # A few words on what happened.
    kinds: Mapping[str, str]  # For each table's heading, the row that this deal counts in.
    blame: float = 0  # Of deals that cost the same, those with more come first.
