"""The least that a game of three seats can be, as files to put over those of `pile_game`.

Whoever takes the last stone wins, and whoever takes none is knocked out.
"""

FILES = {
    "__init__.py": """
from gamecore.kit.spec import GameSpec
SPEC = GameSpec(
    name=__name__, title="Hot Seat", type_id=1003, table_type_id=1004, package=__name__, free_style=1003,
    seat_counts=range(2, 4),
)
""",
    "styles.toml": "".join(
        f'[[style]]\nid = {style_id}\ngame = "hot_seat"\nseats = {seats}\nstake = 0\nprize = 0\nmove_time_ms = 600000\n'
        for style_id, seats in [(1003, 2), (1004, 3)]
    ),
    "state.py": """
from dataclasses import dataclass, replace
from typing import NamedTuple
from gamecore.kit.outcome import Outcome
from gamecore.kit.state import IllegalMove, State

@dataclass(frozen=True)
class Rules:
    stones: int = 4

class Move(NamedTuple):
    take: int | None

class Facts(NamedTuple):
    out: bool

@dataclass(frozen=True)
class View:
    stones_left: int
    mover: int
    seat: int = 0
    opponent: int = 0
    seats: tuple[Facts, ...] = ()
    legal_moves: tuple[Move, ...] = ()
    previous: None = None

@dataclass(frozen=True)
class HotSeat(State[Rules, Move, View]):
    game, rules_type, move_type = __package__, Rules, Move
    rules: Rules
    seed: str
    count: int
    left: int
    mover: int = 0
    gone: tuple[int, ...] = ()

    @classmethod
    def start(cls, rules, seed, seats=2):
        return cls(rules, seed, seats, rules.stones)

    @property
    def movers(self):
        return frozenset([] if self.outcome else [self.mover])

    @property
    def outcome(self):
        if self.left and len(self.gone) < self.count - 1:
            return None
        order = (*self.gone, *range(self.count))
        return Outcome.by_merit([(not self.is_out(s), s == self.mover, order.index(s)) for s in range(self.count)])

    def is_out(self, seat):
        return seat in self.gone

    def legal_moves(self, seat):
        return tuple(Move(take) for take in (1, 0) if seat in self.movers)

    def check(self, seat, move):
        if move not in self.legal_moves(seat):
            raise IllegalMove("Take one stone or none.")
        return move

    def passed_on(self):
        following = [(self.mover + step) % self.count for step in (1, 2, 3)]
        return replace(self, mover=next((seat for seat in following if seat not in self.gone), -1))

    def after(self, seat, move):
        if not self.check(seat, move).take:
            return self.without({seat})
        return replace(self, left=0) if self.left == 1 else replace(self, left=self.left - 1).passed_on()

    def without(self, seats):
        if self.outcome:
            return self
        state = replace(self, gone=(*self.gone, *sorted(seats - set(self.gone))))
        return state.passed_on() if self.mover in seats else state

    def view(self, seat):
        facts = tuple(Facts(self.is_out(each)) for each in range(self.count))
        return View(self.left, self.mover, seat, (seat + 1) % self.count, facts, self.legal_moves(seat))

    def spectator_view(self, *, revealed):
        return View(self.left, self.mover)
""",
    "wire.py": """
from gamecore.kit.game_wire import TableSeat, TableState, WireGame, WireMove
from gamecore.kit.wire import PascalModel
from .state import Move

class Taking(WireMove):
    take: int | None = None

    def to_move(self):
        return Move(self.take)

    @classmethod
    def from_move(cls, move):
        return cls(take=move.take)

class Table(PascalModel):
    stones_left: int
    mover: int

class Choice(PascalModel):
    take: int

class Chair(TableSeat):
    out: bool

class HotSeatState(TableState):
    seats: list[Chair]
    stones_left: int
    mover: int
    legal_moves: list[Choice]

WIRE = WireGame(state=HotSeatState, move=Taking, spectator_view=Table)
""",
}
