"""A game's rules. Each game is a frozen dataclass that implements `State`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from .outcome import Outcome, Ranks

# Each game's move is a NamedTuple of plain values, so that it is stored as a short array.
Move = tuple[int | str | bool | None, ...]


class IllegalMove(Exception):
    """The message is a sentence for the player, and holds nothing that the seat may not know."""


class SpectatorView(Protocol):
    """What a spectator sees."""

    @property
    def previous(self) -> object | None:
        """The last deal or round that ended. No two of one game are equal, so a replay can collect them all."""


RulesT = TypeVar("RulesT")
MoveT = TypeVar("MoveT", bound=Move)
ViewT = TypeVar("ViewT")


class State(ABC, Generic[RulesT, MoveT, ViewT]):
    """One moment of a game: a pure function of its rules, its seed and what the seats did.

    It is stored after every move, so it keeps nothing that it can derive from the seed.
    """

    __slots__ = ()

    game: ClassVar[str]
    # A frozen dataclass with a default for every rule. It raises ValueError, naming the rule, for one out of range.
    rules_type: ClassVar[type[Any]]
    move_type: ClassVar[type[Any]]

    rules: RulesT
    seed: str  # 64 hex digits, kept out of repr().

    @classmethod
    @abstractmethod
    def start(cls, rules: RulesT, seed: str, seats: int = 2) -> Self: ...

    @classmethod
    def require_seats(cls, rules: RulesT, seats: int) -> None:
        """Where some rules allow fewer seats than the game does, raises ValueError with the counts that they allow."""

    @property
    @abstractmethod
    def movers(self) -> frozenset[int]:
        """The seats that may move now. Empty in an interlude and once the game has ended."""

    @property
    @abstractmethod
    def outcome(self) -> Outcome | None: ...

    @abstractmethod
    def legal_moves(self, seat: int) -> Sequence[MoveT]:
        """Each once, as it would be played. Empty unless the seat may move. `MovesWithAmounts` holds very many."""

    @abstractmethod
    def check(self, seat: int, move: MoveT) -> MoveT:
        """The move as it would be played, with nothing in it that the rules ignore. Raises IllegalMove."""

    @abstractmethod
    def after(self, seat: int, move: MoveT) -> Self:
        """Play a move. Raises IllegalMove where `check` does."""

    @abstractmethod
    def without(self, seats: frozenset[int]) -> Self:
        """These seats ran out of time or left, all at the same instant. It changes nothing in an ended game.

        If others play on, nothing that they do may change these seats' ranks.
        """

    def is_out(self, seat: int) -> bool:
        """Whether the seat has left or been knocked out of a game that others may play on."""
        return False

    def is_lost(self, seat: int) -> bool:
        """Whether the seat has as good as lost this running game. Leaving it early then denies nobody a rating."""
        return False

    def decision(self, seat: int) -> str | None:
        """In a duplicate game, a name for the seat's next decision that doesn't depend on how earlier deals went.

        It seeds the bot's randomness, so both games of a pair get the same. A game asks no two with one name.
        """
        return None

    def resume(self) -> Self | None:
        """The next state if this one is an interlude: one that is only there to be seen, such as a showdown."""
        return None

    @abstractmethod
    def view(self, seat: int) -> ViewT:
        """Built from what the seat may know. Two views are equal if the seat has learned nothing between them."""

    @abstractmethod
    def spectator_view(self, *, revealed: bool) -> SpectatorView:
        """What every seat already knows or, when `revealed`, every card and die in play."""


AnyState = State[Any, Any, Any]


def past_interludes(state: AnyState) -> AnyState:
    while (following := state.resume()) is not None:
        state = following
    return state


def ranks_if_all_left(state: AnyState, seats: int) -> Ranks:
    """For the seats that have left already, these are final."""
    outcome = state.without(frozenset(range(seats))).outcome
    assert outcome, "A game that every seat has left must have an outcome."
    return outcome.ranks


def require_range(rule: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise ValueError(f"{rule} must be from {low:,} to {high:,}, not {value:,}")
