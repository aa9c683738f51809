"""What a game's package tells Croupier. Importing a spec loads none of the game's parts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from .game_wire import WireGame
    from .lab import Lab
    from .measuring import Measuring
    from .odds import Odds
    from .state import AnyState
    from .style import Style


@dataclass(frozen=True, eq=False)
class GameSpec:
    """The parts are the package's own files, by these names.

    state.py     the rules: a subclass of `State`
    wire.py      `WIRE`, the models that bots and spectators get
    house.py     `practise(view, luck)` and `competition(view, luck)`
    drawing.py   `draw_view(view, names)`, a spectator's view as text, and if it likes `draw_step(before, step, names)`
    starter.py   the bot that `croupier new` writes, and if it likes starter.js, which defines `move(view)`
    styles.toml  the default styles
    checks.py    `CHECKS`, what `croupier check-game` must be told
    lab.py       optional: a `Lab`, for `croupier.imagine` and `croupier.rl`
    review.py    optional: what each deal cost a seat, as `kit.review` says
    measuring.py optional: the big blinds that `croupier match` reports, as `kit.measuring` says
    odds.py      optional: each seat's chances, for the page's show, as `kit.odds` says
    page.js      optional: it draws the game on the page, and drawing.py may then have `draw_step` alone
    """

    name: str  # In lower case, with underscores between words.
    title: str
    type_id: int
    package: str
    free_style: int  # Played unless another is asked for.
    seat_counts: range = range(2, 3)
    table_type_id: int | None = None  # Lists styles of over two seats apart, so that no bot meets one by surprise.
    has_chance: bool = True  # Without it, two games with the same moves are one piece of evidence.
    match_games: int = 100  # As many as take seconds, even with housebot-competition in both seats.
    demo_rules: Mapping[str, Any] = field(default_factory=dict)  # For a game that is short enough to read.

    @property
    def class_prefix(self) -> str:
        """Starts the names of its classes in the `croupier` package and the OpenAPI file."""
        return self.name.title().replace("_", "")

    @property
    def type_ids(self) -> list[int]:
        return [self.type_id] if self.table_type_id is None else [self.type_id, self.table_type_id]

    def type_id_for(self, seats: int) -> int:
        return self.type_ids[-1 if seats > 2 else 0]

    def require_seats(self, rules: Any, seats: int) -> None:
        """Raises ValueError, with the counts that it can take."""
        counts = self.seat_counts
        if seats not in counts:
            taken = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
            raise ValueError(f"{self.title} takes {taken} seats, not {seats}")
        self.state_type.require_seats(rules, seats)

    @cached_property
    def state_type(self) -> "type[AnyState]":
        from .state import State

        for value in vars(self.part("state")).values():
            if isinstance(value, type) and issubclass(value, State) and getattr(value, "game", None) == self.name:
                return value
        raise TypeError(f'state.py has no subclass of State with game = "{self.name}"')

    @cached_property
    def wire(self) -> "WireGame":
        wire: WireGame = self.part("wire").WIRE
        return wire

    @cached_property
    def lab(self) -> "Lab | None":
        return cast("Lab | None", self.optional_part("lab"))

    @cached_property
    def measuring(self) -> "Measuring | None":
        return cast("Measuring | None", self.optional_part("measuring"))

    @cached_property
    def odds(self) -> "Callable[[Any, Any], Odds | None]":
        """Takes a `State.spectator_view`, and the rules."""
        return getattr(self.optional_part("odds"), "odds", lambda view, rules: None)

    @cached_property
    def run_out(self) -> Callable[[Any], Sequence[Any]]:
        return getattr(self.optional_part("odds"), "run_out", lambda view: ())

    @cached_property
    def draw_view(self) -> Callable[[Any, Sequence[str]], str] | None:
        """Takes a `State.spectator_view`, and the players' names by seat."""
        return getattr(self.part("drawing"), "draw_view", None)

    @cached_property
    def style_ids(self) -> frozenset[int]:
        """Without loading the rules, as `styles` must."""
        from .style_file import read_entries

        return frozenset(entry["id"] for entry in read_entries(self.file("styles.toml").read_bytes()))

    @cached_property
    def styles(self) -> "dict[int, Style]":
        from .style_file import parse_styles

        return {style.id: style for style in parse_styles(self.file("styles.toml").read_bytes(), {self.name: self})}

    def free_style_for(self, seats: int) -> "Style":
        """The free style or, for a larger table, the first free one that is larger too, if the game has one."""
        larger = (style for style in self.styles.values() if seats > 2 and style.seats > 2 and not style.stake)
        return next(larger, self.styles[self.free_style])

    def rules_of(self, values: Mapping[str, Any]) -> Any:
        """From values that have been checked, such as a style's."""
        return self.state_type.rules_type(**values)

    def part(self, name: str) -> ModuleType:
        return import_module(f"{self.package}.{name}")

    def optional_part(self, name: str) -> ModuleType | None:
        return self.part(name) if find_spec(f"{self.package}.{name}") else None

    def file(self, name: str) -> Path:
        return Path(import_module(self.package).__path__[0], name)
