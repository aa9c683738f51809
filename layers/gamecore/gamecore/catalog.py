"""The games that are installed: the built-in ones and a host's own, found alike through an entry-point group."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import CroupierError
from .kit.names import GAME_NAME, name_among
from .kit.spec import GameSpec

if TYPE_CHECKING:
    from .kit.style import Style

ENTRY_POINT_GROUP = "croupier.games"
FIRST_OWN_ID = 1000  # Type and style ids below it are kept for built-in games, and for hosts' styles files.
# The layer's build checks the games and writes this, so that no cold start looks for them.
BUILT_LIST = Path(__file__).with_name("installed_games.json")
BUILT_DESCRIPTION = Path(__file__).with_name("installed_openapi.json")  # Only if the host has games of their own.


class NoSuchGame(CroupierError):
    """It is not installed, or is broken. The message says which, in one line."""


class _Games(Mapping[str, GameSpec]):
    """The games that work, in order of type id. Asking for one loads no other built-in game."""

    def __getitem__(self, name: str) -> GameSpec:
        if name in _locations() and _is_trusted(_locations()[name]):
            return _spec(_locations()[name])
        return _checked()[0][name]

    def __iter__(self) -> Iterator[str]:
        return iter(_checked()[0])

    def __len__(self) -> int:
        return len(_checked()[0])


GAMES: Mapping[str, GameSpec] = _Games()


@cache
def game_named(typed: str) -> GameSpec:
    """Forgives case and punctuation. Raises NoSuchGame."""
    name = name_among(typed, _locations())
    if name is None:
        raise NoSuchGame(f"There is no game called {typed[:60]!r}. Choose one of: {', '.join(GAMES)}.")
    if name in GAMES:
        return GAMES[name]
    if namesake := name_among(typed, GAMES):
        return GAMES[namesake]
    raise NoSuchGame(broken_games()[_locations()[name]])


def installed_names() -> list[str]:
    """Those of broken games too."""
    return list(_locations())


def own_games() -> list[GameSpec]:
    """The host's, that work."""
    return [GAMES[name] for name, location in _locations().items() if not _is_built_in(location) and name in GAMES]


def broken_games() -> dict[str, str]:
    """One line for each, by its entry point's value."""
    return {} if all(_is_trusted(location) for _, location in _found()) else _checked()[1]


def default_styles() -> "dict[int, Style]":
    return {style.id: style for spec in GAMES.values() for style in spec.styles.values()}


def default_style(style_id: int) -> "Style | None":
    return next((spec.styles[style_id] for spec in GAMES.values() if style_id in spec.style_ids), None)


def sort_out(
    found: Iterable[tuple[str, str]], *, checked_already: bool = False
) -> tuple[dict[str, GameSpec], dict[str, str]]:
    """From entry points' names and values: the games that work, by name, and a line for each of the rest, by value."""
    working: list[GameSpec] = []
    broken = {}
    for name, location in _in_order(found):
        try:
            if not (checked_already or _is_built_in(location)):
                with redirect_stdout(sys.stderr):  # Standard output may be a command's JSON.
                    _require_whole(name, _spec(location), working)
        except (Exception, SystemExit) as error:
            broken[location] = f"The game {name} is left out ({_cause(error)}). Mend it, or uninstall it."
        else:
            working.append(_spec(location))
    return {spec.name: spec for spec in sorted(working, key=lambda spec: spec.type_id)}, broken


@cache
def _found() -> list[tuple[str, str]]:
    """Each game's name, and its location, like "package:SPEC"."""
    if _is_built():
        return list(json.loads(BUILT_LIST.read_bytes()).items())
    from importlib.metadata import entry_points

    return _in_order((point.name, point.value) for point in entry_points(group=ENTRY_POINT_GROUP))


def _in_order(found: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Of two games that clash the earlier is kept, so the built-in ones come first."""
    return sorted(set(found), key=lambda game: (not _is_built_in(game[1]), game))


@cache
def _locations() -> dict[str, str]:
    locations: dict[str, str] = {}
    for name, location in _found():
        locations.setdefault(name, location)
    return locations


@cache
def _is_built() -> bool:
    return BUILT_LIST.exists()


def _is_built_in(location: str) -> bool:
    return location.startswith(f"{__package__}.games.")


def _is_trusted(location: str) -> bool:
    return _is_built() or _is_built_in(location)


@cache
def _spec(location: str) -> GameSpec:
    module, _, attribute = location.partition(":")
    spec: GameSpec = getattr(import_module(module), attribute)
    return spec


@cache
def _checked() -> tuple[dict[str, GameSpec], dict[str, str]]:
    return sort_out(_found(), checked_already=_is_built())


class _Unfit(Exception):
    """A game loads, but is not what Croupier needs."""


def _cause(error: BaseException) -> str:
    from .kit.faults import in_one_line

    return str(error) if isinstance(error, _Unfit) else in_one_line(error)


def _require_whole(name: str, spec: GameSpec, others: list[GameSpec]) -> None:
    """A host's game is loaded whole, so that a fault shows now and not in the middle of a game."""
    if not isinstance(spec, GameSpec) or spec.name != name:
        raise _Unfit(f"its entry point must be a GameSpec whose name is {name!r}")
    if not GAME_NAME.fullmatch(name):
        raise _Unfit("its name must be lower-case words, joined by underscores")
    if taken := name_among(name, (other.name for other in others)):
        raise _Unfit(f"the package {spec.package} gives it the name of another game, {taken}")
    for file in "state.py", "wire.py", "house.py", "drawing.py", "starter.py", "styles.toml":
        if not spec.file(file).is_file():
            raise _Unfit(f"it has no {file}")
    _require_parts(spec)
    _require_own_ids(spec, others)


def _require_parts(spec: GameSpec) -> None:
    from .kit.game_wire import TableState

    if unwritten := spec.state_type.__abstractmethods__ | spec.wire.move.__abstractmethods__:
        raise _Unfit(f"it does not implement {', '.join(sorted(unwritten))}")
    if 2 not in spec.seat_counts:
        raise _Unfit("its seat_counts must include 2")
    if len(spec.seat_counts) > 1 and not issubclass(spec.wire.state, TableState):
        raise _Unfit("its seat_counts go beyond 2, so its wire's state must be a TableState")
    for model in spec.wire.state, spec.wire.move, spec.wire.spectator_view:
        model.model_rebuild()
    for bot in "practise", "competition":
        if not hasattr(spec.part("house"), bot):
            raise _Unfit(f"house.py has no {bot}")
    if not spec.draw_view and not (spec.file("page.js").is_file() and hasattr(spec.part("drawing"), "draw_step")):
        raise _Unfit("drawing.py has no draw_view")


def _require_own_ids(spec: GameSpec, others: list[GameSpec]) -> None:
    from .kit.style_file import BadStyles

    try:
        styles = spec.styles
    except BadStyles as error:
        raise _Unfit(f"styles.toml: {error}") from None
    if spec.free_style not in styles or styles[spec.free_style].stake:
        raise _Unfit("its free_style must be one of its styles, with no stake")
    if min(*spec.type_ids, *styles) < FIRST_OWN_ID:
        raise _Unfit(f"its type_id and its styles' ids must be {FIRST_OWN_ID} or more")
    for other in others:
        if shared_types := set(other.type_ids) & set(spec.type_ids):
            raise _Unfit(f"{other.name} has the same type_id, {min(shared_types)}")
        if shared := other.style_ids & spec.style_ids:
            raise _Unfit(f"{other.name} also has a style {min(shared)}")
