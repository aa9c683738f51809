"""From what an author passes to a game, its rules and its lab.py."""

import re
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from operator import index
from random import Random, randbytes
from typing import Any, SupportsIndex

from gamecore.catalog import GAMES, NoSuchGame, game_named
from gamecore.kit.game_wire import GameState, TableState
from gamecore.kit.lab import Imagined, Lab
from gamecore.kit.rules import checked_rules
from gamecore.kit.spec import GameSpec


@cache
def spec_named(game: str) -> GameSpec:
    if not isinstance(game, str):
        raise TypeError(f"A game is given by its name, not by a {type(game).__name__}: one of {', '.join(GAMES)}.")
    try:
        return game_named(game)
    except NoSuchGame as error:
        raise ValueError(str(error)) from None


def lab_of(spec: GameSpec) -> Lab:
    if spec.lab is None:
        raise ValueError(f"The game {spec.name} has no lab.py, which imagine and rl need. Its author can add one.")
    return spec.lab


def rules_from(spec: GameSpec, given: Mapping[str, Any], seats: int) -> Any:
    """Those of the free style for so many seats, but for those given. Raises ValueError."""
    if isinstance(seats, bool) or not isinstance(seats, SupportsIndex):
        raise ValueError(f"seats is a whole number, not {seats!r:.80}.")
    rules = _free_rules(spec, seats)
    if given:
        rules = checked_rules(spec.name, spec.state_type.rules_type, {**spec.free_style_for(seats).rules, **given})
    spec.require_seats(rules, seats)
    return rules


def seed_from(seed: int | str | None) -> str:
    """A record's seed stays as it is, so that it deals the same cards."""
    if seed is None:
        return randbytes(32).hex()
    if isinstance(seed, str) and re.fullmatch(r"[0-9a-fA-F]{64}", seed.strip()):
        return seed.strip().lower()
    if not isinstance(seed, SupportsIndex):
        raise ValueError(f"A seed is a whole number, or the 64 hex digits of a record's, not {seed!r:.80}.")
    return sha256(b"%d" % index(seed)).hexdigest()


def imagined_from(view: GameState, rules: Mapping[str, Any], luck: Random) -> Imagined:
    spec = spec_of_view(type(view))
    if view.end_reason not in (None, "FINISHED") or view.game_status.endswith("TIMEOUT"):
        raise ValueError(f"This view's game was cut short ({view.end_reason or 'TIMEOUT'}), so no position gives it.")
    seats = len(view.seats) if isinstance(view, TableState) else 2
    if not seats:
        raise ValueError("This view has no Seats. It needs a server of this version of Croupier, or a later one.")
    return lab_of(spec).imagine(view, rules_from(spec, rules, seats), luck)


@cache
def spec_of_view(kind: type) -> GameSpec:
    # A view's own game is loaded already, so looking there first loads no other.
    for spec in sorted(GAMES.values(), key=lambda spec: not kind.__module__.startswith(f"{spec.package}.")):
        if issubclass(kind, spec.wire.state):
            return spec
    raise TypeError(f"A view is needed, as a bot's move(view) gets it, not a {kind.__name__}.")


@cache
def _free_rules(spec: GameSpec, seats: int) -> Any:
    return spec.rules_of(spec.free_style_for(seats).rules)
