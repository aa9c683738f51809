"""What each game adds to the bot API."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Self

from gamecore.games.base import Move
from gamecore.protocols.wire import PascalModel, PascalRequest

GameStatus = Literal["RUNNING", "WON", "WON_BY_TIMEOUT", "LOST", "LOST_BY_TIMEOUT", "DRAWN"]
EndReason = Literal["FINISHED", "TIMEOUT", "RESIGNED", "DISQUALIFIED", "VOID"]


class GameState(PascalModel):
    """What a seat sees. Each game adds the fields of its view, under the view's own attribute names."""

    game_id: int
    game_status: GameStatus
    end_reason: EndReason | None = None  # An older server sends none.
    """Why the game ended, or null while it runs. A VOID game has no result, though its status is DRAWN."""
    is_mover: bool
    """Whether the server is waiting for this seat to move."""
    mandatory_response: bool
    """Always true: a seat that misses its deadline loses."""
    response_deadline: str
    """When a move is due, in UTC. In a final state, when the game ended."""
    time_left_ms: int
    """The time until that deadline, by the server's clock."""
    move_number: int
    """This seat's moves so far, plus one."""
    opponent_id: str
    seed_hash: str
    """SHA-256 of the seed that decides every card and die."""


class WireMove(PascalRequest):
    """Every field is optional: the rules say what a missing one means."""

    @abstractmethod
    def to_move(self) -> Move: ...

    @classmethod
    @abstractmethod
    def from_move(cls, move: Any) -> Self: ...


@dataclass(frozen=True)
class WireGame:
    game: str
    title: str
    type_id: int
    state: type[GameState]
    move: type[WireMove]
    table: type[PascalModel]  # Validated from `State.table`.
    previous: type[PascalModel] | None  # Validated from that view's `previous`.
    parameters: Callable[[Any], tuple[int, int]]  # Parameter1 and Parameter2, from the rules.
