"""What each game adds to the bot API."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from .state import Move
from .wire import PascalModel, PascalRequest

BOT_SEATS = 2  # The bot API has no larger table.

GameStatus = Literal["RUNNING", "WON", "WON_BY_TIMEOUT", "LOST", "LOST_BY_TIMEOUT", "DRAWN"]
EndReason = Literal["FINISHED", "TIMEOUT", "RESIGNED", "DISQUALIFIED", "VOID"]


class GameState(PascalModel):
    """What a seat sees. Each game adds the fields of its view, under the view's own attribute names.

    For a game with no page.js, the page shows `Text` and makes buttons of `LegalMoves`, if the game adds them.
    """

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
    state: type[GameState]  # Validated from `State.view`.
    move: type[WireMove]
    spectator_view: type[PascalModel]  # Validated from `State.spectator_view`.
    deal: type[PascalModel] | None = None  # Validated from that view's `previous`.
    parameters: Callable[[Any], tuple[int, int]] = lambda rules: (0, 0)  # Parameter1 and Parameter2.
    # For a bot's `on_deal_end`: the deals that a state shows to have ended, oldest first, each under its own number.
    ended_deals: Callable[[Any], Mapping[int, object]] = lambda state: {}
    score_in_words: Callable[[Any], str | None] = lambda state: None  # From a final state.
    # More classes for the `croupier` package, whose names get the game's prefix.
    exports: Mapping[str, type] = field(default_factory=dict)
