"""A game that a bot can play on by itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any

from gamecore.kit.chance import seed_hash
from gamecore.kit.game_wire import GameState, TableState, WireMove
from gamecore.kit.luck import luck_from
from gamecore.kit.moves import MovesWithAmounts
from gamecore.kit.seat_view import STAND_INS, seat_view
from gamecore.kit.spec import GameSpec
from gamecore.kit.state import AnyState, Move, past_interludes

from ..bots.models import move_class
from .games import imagined_from, rules_from, seed_from, spec_named


@dataclass(frozen=True, slots=True)
class Position:
    """One moment of a game, hidden parts included. It never changes: `after` gives another."""

    game: str
    seat: int | None
    """The viewer's, in a position that comes from `imagine`."""
    _state: AnyState = field(repr=False)
    _move_numbers: tuple[int, ...] = field(repr=False)
    _stand_ins: Mapping[str, Any] = field(repr=False, compare=False)
    _ids: tuple[str, ...] = field(default=(), repr=False, compare=False)

    @property
    def movers(self) -> frozenset[int]:
        """The seats that may move now. Empty only once the game has ended."""
        return self._state.movers

    @property
    def payoffs(self) -> tuple[float, ...] | None:
        """By seat, in chips or from -1 to 1. None until the game has ended."""
        outcome = self._state.outcome
        return outcome.payoffs if outcome else None

    def view(self, seat: int) -> Any:
        """What that seat's bot would be given."""
        self._require_seat(seat)
        return seat_view(spec_named(self.game), self._state, seat, self._move_numbers[seat], self._stand_ins, self._ids)

    def legal_moves(self, seat: int) -> list[Any]:
        """Empty unless the seat may move. Where a bet can have many sizes, only the usual ones."""
        self._require_seat(seat)
        spec, moves = spec_named(self.game), self._state.legal_moves(seat)
        if isinstance(moves, MovesWithAmounts) and spec.lab:
            moves = spec.lab.actions(self._state.view(seat))
        return [bots_move(spec, move) for move in moves if move is not None]

    def after(self, seat: int, move: WireMove) -> "Position":
        """Raises IllegalMove."""
        self._require_seat(seat)
        spec = spec_named(self.game)
        if spec.wire.move not in type(move).__mro__:  # Several times as quick as pydantic's isinstance.
            raise TypeError(f"A move in {self.game} is a {spec.class_prefix}Move, not a {type(move).__name__}.")
        state, numbers = past_interludes(self._state.after(seat, move.to_move())), list(self._move_numbers)
        numbers[seat] += 1
        return Position(self.game, self.seat, state, tuple(numbers), self._stand_ins, self._ids)

    def _require_seat(self, seat: int) -> None:
        if seat not in range(len(self._move_numbers)):
            raise ValueError(f"A seat is a number from 0 to {len(self._move_numbers) - 1}, not {seat!r:.80}.")


def new_game(game: str, /, seed: int | str | None = None, *, seats: int = 2, **rules: Any) -> Position:
    """The start of a game, under the rules of its free style for so many seats but for those given."""
    spec, whole_seed = spec_named(game), seed_from(seed)
    state = past_interludes(spec.state_type.start(rules_from(spec, rules, seats), whole_seed, seats))
    return Position(spec.name, None, state, (1,) * seats, {**STAND_INS, "seed_hash": seed_hash(whole_seed)})


def imagine(view: GameState, rng: Random | None = None, **rules: Any) -> Position:
    """A position that agrees with all that the view shows, with what is hidden drawn at random.

    Rules that the view does not show are the free style's, but for those given.
    """
    state, seat, seats = imagined_from(view, rules, luck_from(rng))
    stand_ins = {name: getattr(view, name) for name in STAND_INS}
    ids = tuple(each.id for each in view.seats) if isinstance(view, TableState) else ()
    return Position(state.game, seat, past_interludes(state), (view.move_number,) * seats, stand_ins, ids)


@lru_cache(4096)
def bots_move(spec: GameSpec, move: Move) -> WireMove:
    return move_class(spec).from_move(move)
