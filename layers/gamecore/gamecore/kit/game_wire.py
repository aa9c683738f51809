"""What each game adds to the bot API."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field

from .outcome import Ranks, winner_of
from .state import Move
from .wire import PascalModel, PascalRequest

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
    """This seat's moves so far, plus one. It skips the number of a turn that another seat ended by leaving."""
    opponent_id: str
    seed_hash: str
    """SHA-256 of the seed that decides every card and die."""


class TableSeat(PascalModel):
    """What everyone may know of a seat. Each game adds its own facts."""

    id: str
    """The bot's."""


class TableState(GameState):
    """The state of a game that can have more than two seats.

    Its view has `seat`, `opponent` (the seat that OpponentId names) and `seats`, each seat's facts without its id.
    """

    # An older server sends none of these.
    seat: int = 0
    """This seat's place in Seats, from 0."""
    rank: int | None = None
    """In a final state, this seat's place. 1 is first, and seats that tie share a rank."""
    seats: list[Any] = Field(default_factory=list)
    """A game narrows this to its own subclass of TableSeat."""


class _NamedSeat(NamedTuple):
    id: str
    facts: Any

    def __getattr__(self, name: str) -> Any:
        return getattr(self.facts, name)


def named_seats(view: Any, ids: Sequence[str]) -> tuple[object, ...]:
    """For a TableState's `seats`."""
    return tuple(map(_NamedSeat, ids, view.seats))


def status_of(ranks: Ranks, seat: int, *, by_timeout: bool = False) -> GameStatus:
    if ranks[seat] > 1:
        return "LOST_BY_TIMEOUT" if by_timeout else "LOST"
    if winner_of(ranks) is None:
        return "DRAWN"
    return "WON_BY_TIMEOUT" if by_timeout else "WON"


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
    parameters: Callable[[Any, int], tuple[int, int]] = lambda rules, seats: (0, 0)  # Parameter1 and Parameter2.
    # For a bot's `on_deal_end`: the deals that a state shows to have ended, oldest first, each under its own number.
    ended_deals: Callable[[Any], Mapping[int, object]] = lambda state: {}
    is_out: Callable[[Any], bool] = lambda state: False  # Whether the state's own seat is out of a game that goes on.
    score_in_words: Callable[[Any], str | None] = lambda state: None  # From a final state.
    # More classes for the `croupier` package, whose names get the game's prefix.
    exports: Mapping[str, type] = field(default_factory=dict)
