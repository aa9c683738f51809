"""Which bots a match has, and who plays whom."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from math import gcd, prod
from random import Random

from gamecore.errors import CroupierError
from gamecore.runner.forms import split_options
from gamecore.runner.programs import PythonProgram

from .entrants import SIDES, Entrant, read_entrant

Table = tuple[int, ...]  # The side in each place, in turn order. A side may have several.
_SWEEP_EXAMPLE = "--sweep threshold=0.5,0.6,0.7"


@dataclass(frozen=True)
class Lineup:
    """A set is as many games as a table has seats, on the same cards, with everyone moving on a seat after each.

    A round is a set for each table, so a pair of games for each pairing if they have two seats.
    Games count from 1, round after round.
    """

    entrants: tuple[Entrant, ...]
    gauntlet: tuple[int, ...] = ()  # The sides that each of the others plays by itself.
    seats: int = 2

    @property
    def yardsticks(self) -> tuple[int, ...]:
        return self.gauntlet if len(self.entrants) > 2 else ()

    @cached_property
    def fillers(self) -> tuple[int, ...]:
        """The sides that share what seats are left once the others have one each."""
        house = tuple(each.side for each in self.entrants if not each.program)
        has_room = len(self.entrants) < self.seats
        return self.gauntlet or (house if house and has_room else tuple(range(len(self.entrants))))

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        """Those of a round, before `table_of` shuffles them."""
        others = tuple(each.side for each in self.entrants if each.side not in self.fillers)
        if self.seats == 2:
            pairings = product(others, self.gauntlet) if self.gauntlet else combinations(self.fillers, 2)
            return tuple(tuple(sorted(pairing)) for pairing in pairings)
        groups = [(side,) for side in others] if self.gauntlet else [others]
        return tuple(group + rest for group in groups for rest in _shared(self.fillers, self.seats - len(group)))

    @property
    def games_a_round(self) -> int:
        return self.seats * len(self.tables)

    @property
    def games_each(self) -> int:
        """What a round adds to `--games`: a pairing's games or, at larger tables, those of a bot that is ranked."""
        side = next(each.side for each in self.entrants if each.side not in self.gauntlet)
        return 2 if self.seats == 2 else self.seats * sum(side in table for table in self.tables)

    def seats_of(self, side: int) -> list[int]:
        """How many it has at each of a round's tables that it is at."""
        return [table.count(side) for table in self.tables if side in table]

    @property
    def processes(self) -> int:
        """The most that one job keeps for its bots."""
        return sum(max(self.seats_of(each.side)) for each in self.entrants if each.program)

    def round_of(self, game_id: int) -> int:
        return (game_id - 1) // self.games_a_round + 1

    def index_of(self, game_id: int) -> int:
        """Of its table, among `tables`."""
        return (game_id - 1) // self.seats % len(self.tables)

    def cards_of(self, game_id: int) -> str:
        """Equal for games on the same cards. Those that a gauntlet compares get the same."""
        if self.seats == 2:
            return str(self.round_of(game_id))
        compared = len(self.entrants) - len(self.gauntlet) if self.gauntlet else 1
        return f"{self.round_of(game_id)}/{self.index_of(game_id) % (len(self.tables) // compared)}"

    def table_of(self, game_id: int, seed: int) -> Table:
        """Who meets whom is drawn for each round, and who follows whom for each set, so rounds are independent."""
        table = self.tables[self.index_of(game_id)]
        if self.seats == 2:
            return table
        drawn = Random(f"fillers/{seed}/{self.round_of(game_id)}").sample(self.fillers, len(self.fillers))
        swapped = dict(zip(self.fillers, drawn, strict=True))
        order = Random(f"order/{seed}/{self.cards_of(game_id)}").sample(table, self.seats)
        return tuple(swapped.get(side, side) for side in order)

    def seat_of(self, game_id: int, place: int) -> int:
        return (place + game_id - 1) % self.seats


def _shared(sides: Sequence[int], seats: int) -> list[Table]:
    """The fewest tables that give every side as many of their seats."""
    dealt = tuple(sides) * (seats // gcd(seats, len(sides)))
    return [dealt[at : at + seats] for at in range(0, len(dealt), seats)]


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
    if not gauntlet:
        return Lineup(tuple(entrants))
    return Lineup(tuple(entrants), tuple(range(first_bots, count)) if 1 < first_bots < count else (0,))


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
