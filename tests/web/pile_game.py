"""The least that a game can be. Unlike the one that `new-game` writes, it has no chance and no `Text`."""

from pathlib import Path

from tests.support.own_game import add_entry_point

MARKUP = "<img src=x onerror=alert(1)>"

_FILES = {
    "__init__.py": """
from gamecore.kit.spec import GameSpec
SPEC = GameSpec(name=__name__, title=__name__.title(), type_id=NUMBER, package=__name__, free_style=NUMBER)
""",
    "styles.toml": '[[style]]\nid = NUMBER\ngame = "NAME"\nstake = 0\nprize = 0\nmove_time_ms = 600000\n',
    "state.py": """
from dataclasses import dataclass, replace
from typing import NamedTuple
from gamecore.kit.outcome import Outcome
from gamecore.kit.state import IllegalMove, State

@dataclass(frozen=True)
class Rules:
    stones: int = 7

class Move(NamedTuple):
    take: int | None

@dataclass(frozen=True)
class View:
    stones_left: int
    legal_moves: tuple[Move, ...] = ()
    previous: None = None

@dataclass(frozen=True)
class Pile(State[Rules, Move, View]):
    game, rules_type, move_type = __package__, Rules, Move
    rules: Rules
    seed: str
    left: int
    mover: int = 0

    @classmethod
    def start(cls, rules, seed, seats=2):
        return cls(rules, seed, rules.stones)

    @property
    def movers(self):
        return frozenset([self.mover] if self.left else [])

    @property
    def outcome(self):
        return None if self.left else Outcome.by_merit([seat != self.mover for seat in (0, 1)])

    def legal_moves(self, seat):
        return tuple(Move(take) for take in (1, 2) if take <= self.left and seat in self.movers)

    def check(self, seat, move):
        if move not in self.legal_moves(seat):
            raise IllegalMove("Take one stone or two.")
        return move

    def after(self, seat, move):
        return replace(self, left=self.left - self.check(seat, move).take, mover=1 - seat)

    def without(self, seats):
        return replace(self, left=0, mover=min(seats)) if self.left else self

    def view(self, seat):
        return View(self.left, self.legal_moves(seat))

    def spectator_view(self, *, revealed):
        return View(self.left)
""",
    "wire.py": """
from gamecore.kit.game_wire import GameState, WireGame, WireMove
from gamecore.kit.wire import PascalModel
from .state import Move

class PileMove(WireMove):
    take: int | None = None

    def to_move(self):
        return Move(self.take)

    @classmethod
    def from_move(cls, move):
        return cls(take=move.take)

class Table(PascalModel):
    stones_left: int

class Choice(PascalModel):
    take: int

class PileState(GameState):
    stones_left: int
    legal_moves: list[Choice]

WIRE = WireGame(state=PileState, move=PileMove, spectator_view=Table)
""",
    "house.py": "practise = competition = lambda view, luck: view.legal_moves[0]\n",
    "drawing.py": f"def draw_view(view, names):\n    return f'{{view.stones_left}} left\\n  {MARKUP}'\n",
    "starter.py": "",
}


def install(folder: Path, name, number, files, *, lists_moves=True):
    """For a process with `folder` on its path. `number` is its type's id and its style's."""
    (folder / name).mkdir()
    for file, text in _FILES.items():
        text = text if lists_moves else text.replace("legal_moves: list[Choice]", "")
        (folder / name / file).write_text(text.replace("NAME", name).replace("NUMBER", str(number)))
    for file, content in files.items():
        (folder / name / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    add_entry_point(folder, name, f"{name}:SPEC")
