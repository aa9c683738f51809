"""The games that are installed: the built-in ones and a host's own, found alike through an entry-point group."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import CroupierError
from .kit.names import name_among
from .kit.spec import GameSpec

if TYPE_CHECKING:
    from .kit.style import Style

ENTRY_POINT_GROUP = "croupier.games"
FIRST_OWN_ID = 1000  # Type and style ids below it are kept for built-in games, and for hosts' styles files.
# The layer's build checks the games and writes this, so that no cold start looks for them.
BUILT_LIST = Path(__file__).with_name("installed_games.json")


class NoSuchGame(CroupierError):
    """It is not installed, or is broken. The message says which, in one line."""


class _Games(Mapping[str, GameSpec]):
    """The games that work, in order of type id. Asking for one loads no other built-in game."""

    def __getitem__(self, name: str) -> GameSpec:
        if name in _locations() and _is_trusted(name):
            return _spec(name)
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
    if name not in GAMES:
        raise NoSuchGame(broken_games()[name])
    return GAMES[name]


def broken_games() -> dict[str, str]:
    """One line for each, by name."""
    return {} if all(map(_is_trusted, _locations())) else _checked()[1]


def default_styles() -> "dict[int, Style]":
    return {style.id: style for spec in GAMES.values() for style in spec.styles.values()}


def default_style(style_id: int) -> "Style | None":
    return next((spec.styles[style_id] for spec in GAMES.values() if style_id in spec.style_ids), None)


@cache
def _locations() -> dict[str, str]:
    """Like "package:SPEC", by game."""
    if _is_built():
        return dict(json.loads(BUILT_LIST.read_bytes()))
    from importlib.metadata import entry_points

    # A built-in game comes last, so that no other takes its name.
    found = sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: (_is_built_in(point.value), point.name))
    return {point.name: point.value for point in found}


@cache
def _is_built() -> bool:
    return BUILT_LIST.exists()


def _is_built_in(location: str) -> bool:
    return location.startswith(f"{__package__}.games.")


def _is_trusted(name: str) -> bool:
    return _is_built() or _is_built_in(_locations()[name])


@cache
def _spec(name: str) -> GameSpec:
    module, _, attribute = _locations()[name].partition(":")
    spec: GameSpec = getattr(import_module(module), attribute)
    return spec


@cache
def _checked() -> tuple[dict[str, GameSpec], dict[str, str]]:
    """The games that work, and a line for each of the rest."""
    working = [_spec(name) for name in _locations() if _is_trusted(name)]
    broken = {}
    for name in (name for name in _locations() if not _is_trusted(name)):
        try:
            _require_whole(name, working)
        except (Exception, SystemExit) as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".")
            broken[name] = f"The game {name} is left out, as it does not load ({cause}). Mend it, or uninstall it."
        else:
            working.append(_spec(name))
    return {spec.name: spec for spec in sorted(working, key=lambda spec: spec.type_id)}, broken


def _require_whole(name: str, others: list[GameSpec]) -> None:
    """A host's game is loaded whole, so that a fault shows now and not in the middle of a game."""
    spec = _spec(name)
    if not isinstance(spec, GameSpec) or spec.name != name:
        raise TypeError(f"its entry point must be a GameSpec whose name is {name!r}")
    if spec.free_style not in spec.styles or spec.styles[spec.free_style].stake:
        raise ValueError("its free_style must be one of its styles, with no stake")
    if min(spec.type_id, *spec.styles) < FIRST_OWN_ID:
        raise ValueError(f"its type_id and its styles' ids must be {FIRST_OWN_ID} or more")
    for other in others:
        if other.type_id == spec.type_id or other.style_ids & spec.style_ids:
            raise ValueError(f"{other.name} has the same type_id, or a style with the same id")
    for model in spec.wire.state, spec.wire.move, spec.wire.spectator_view:
        model.model_rebuild()
    for bot in "practise", "competition":
        getattr(spec.part("house"), bot)
    spec.part("drawing")
    spec.file("starter.py").stat()
