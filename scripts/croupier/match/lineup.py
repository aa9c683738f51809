"""Which bots a match has, and who plays whom."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import prod

from gamecore.errors import CroupierError
from gamecore.runner.forms import split_options
from gamecore.runner.programs import PythonProgram

from .entrants import SIDES, Entrant, read_entrant

Pairing = tuple[int, int]  # Two sides. A game's result is told for the first.
_SWEEP_EXAMPLE = "--sweep threshold=0.5,0.6,0.7"


@dataclass(frozen=True)
class Lineup:
    """A round is a pair of games for each pairing, all from one seed. Games count from 1, round after round."""

    entrants: tuple[Entrant, ...]
    pairings: tuple[Pairing, ...] = ((0, 1),)
    yardsticks: tuple[int, ...] = ()  # In a gauntlet, the sides that each of the others plays.

    @property
    def games_a_round(self) -> int:
        return 2 * len(self.pairings)

    def pairing_of(self, game_id: int) -> Pairing:
        return self.pairings[(game_id - 1) // 2 % len(self.pairings)]

    def round_of(self, game_id: int) -> int:
        return (game_id - 1) // self.games_a_round + 1


def read_lineup(typed: Sequence[str], sweeps: Sequence[str] = (), *, gauntlet: bool = False) -> Lineup:
    """Raises CroupierError."""
    values = [_read_sweep(sweep) for sweep in sweeps]
    count = len(typed) - 1 + prod(map(len, values))
    if count < 2:
        raise CroupierError("A match needs two bots or more. Add an opponent, such as housebot-competition.")
    if count > len(SIDES):
        raise CroupierError(f"A match has at most {len(SIDES)} bots, and this would have {count:,}. Give fewer.")
    entrants = [read_entrant(side, each) for side, each in enumerate(typed)]
    first_bots = 1  # The sides that the first bot has become.
    if values:
        swept = next((each.side for each in entrants if isinstance(each.program, PythonProgram)), None)
        if swept is None:
            raise CroupierError("--sweep makes versions of a Python bot that calls croupier.option(). Name one.")
        versions = [_with_options(typed[swept], settings) for settings in product(*values)]
        first_bots = 1 if swept else len(versions)
        entrants[swept:] = map(read_entrant, range(swept, count), (*versions, *typed[swept + 1 :]))
    sides = range(count)
    if not gauntlet or count == 2:
        return Lineup(tuple(entrants), tuple(combinations(sides, 2)))
    split = first_bots if first_bots < count else 1
    yardsticks = sides[split:] if split > 1 else sides[:1]
    return Lineup(tuple(entrants), tuple(product(sides[:split], sides[split:])), tuple(yardsticks))


def _read_sweep(sweep: str) -> list[str]:
    """Each setting, like depth=3."""
    name, _, listed = (part.strip() for part in sweep.partition("="))
    values = [value for part in listed.split(",") if (value := part.strip())]
    if "=" in listed:
        raise CroupierError(f"--sweep {sweep} has more than one option. Give each its own --sweep.")
    if not name or len(values) < 2:
        raise CroupierError(f"--sweep {sweep} needs an option and two values or more, like {_SWEEP_EXAMPLE}.")
    if len(set(values)) < len(values):
        raise CroupierError(f"--sweep {sweep} has {max(values, key=values.count)} twice. Give each value once.")
    return [f"{name}={value}" for value in values]


def _with_options(typed: str, settings: Sequence[str]) -> str:
    path, options = split_options(typed.strip())
    return f"{path}:{','.join(filter(None, (options.rstrip(','), *settings)))}"
