"""All that leaves the arena for a seat."""

from typing import Any, Literal, NamedTuple

from gamecore.kit.outcome import Ranks, winner_of

Reason = Literal["finished", "timeout", "resigned", "void", "disqualified"]


class Ending(NamedTuple):
    ranks: Ranks
    reason: Reason
    at: int

    @property
    def winner(self) -> int | None:
        return winner_of(self.ranks)


class SeatUpdate(NamedTuple):
    game_id: int
    game: str
    names: tuple[str, ...]
    seat: int
    view: Any
    is_mover: bool
    move_number: int
    deadline: int
    time_left_ms: int
    seed_hash: str
    ending: Ending | None
    had_seen_end: bool  # The seat had seen the ending before this call.
