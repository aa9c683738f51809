"""One game of a match, played and cut down to what the report and `--save` need."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain
from types import ModuleType
from typing import Any, NamedTuple

from gamecore.catalog import GAMES
from gamecore.kit.outcome import points_of
from gamecore.kit.style import Style
from gamecore.referee.game import Game, Terms, fingerprint
from gamecore.runner.faults import ArenaFault, FaultKind
from gamecore.runner.whole_game import Contestant, play_whole_game

from .entrants import Entrant, player_of

_FAULT_OUTPUT_LENGTH = 2000
_REPLAYS = 2


@dataclass(frozen=True)
class Match:
    entrants: tuple[Entrant, Entrant]
    style: Style
    seed: int


class Incident(NamedTuple):
    game_id: int
    side: int
    kind: FaultKind
    reason: str
    view: dict[str, Any] | None  # None if the bot failed before it was shown one.
    lost: bool  # False if the game had already ended.
    output: str


class Result(NamedTuple):
    game_id: int
    score: float  # A's: 1, 0.5 or 0.
    course: int  # Equal for games with the same moves.
    big_blinds: float  # What A won, in a game with blinds...
    hands: int  # ...over this many finished deals.
    incidents: tuple[Incident, ...]


class PlayedGame(NamedTuple):
    """The times and outputs are by side, not by seat."""

    result: Result
    times_ms: tuple[list[float], ...]
    outputs: tuple[str, ...]
    record: str | None


def play_game(match: Match, recorded: bool, game_id: int) -> PlayedGame:
    for _ in range(_REPLAYS):
        with suppress(ArenaFault):
            return _play_once(match, recorded, game_id)
    return _play_once(match, recorded, game_id)


def _play_once(match: Match, recorded: bool, game_id: int) -> PlayedGame:
    """Games 1 and 2 share a seed, as do 3 and 4, and so on. A has the first seat in the odd ones."""
    style, spec = match.style, GAMES[match.style.game]
    seat_of_a, order = (0, 1) if game_id % 2 else (1, -1)
    game, by_seat = play_whole_game(
        game_id,
        [Contestant(each.name, player_of(each) if each.program else None) for each in match.entrants[::order]],
        Terms(style.move_time_ms, style.id),
        spec,
        spec.rules_of(style.rules),
        hashlib.sha256(f"croupier/match/{match.seed}/{(game_id + 1) // 2}".encode()).hexdigest(),
    )
    assert game.ending
    by_side = by_seat[::order]
    measuring = _measuring(style.game)
    big_blinds, hands = measuring.big_blinds_won(game.state, seat_of_a) if measuring else (0, 0)
    result = Result(
        game_id=game_id,
        score=points_of(game.ending.ranks, seat_of_a),
        course=fingerprint(tuple(chain.from_iterable([played.move for played in game.recent_moves]))),
        big_blinds=big_blinds,
        hands=hands,
        incidents=tuple(
            Incident(game_id, side, *conduct.fault, conduct.output[-_FAULT_OUTPUT_LENGTH:])
            for side, conduct in enumerate(by_side)
            if conduct.fault
        ),
    )
    return PlayedGame(
        result,
        times_ms=tuple(conduct.times_ms for conduct in by_side),
        outputs=tuple(conduct.output for conduct in by_side),
        record=_record(game) if recorded else None,
    )


@cache
def _measuring(game: str) -> ModuleType | None:
    return GAMES[game].optional_part("measuring")


def _record(game: Game) -> str:
    from gamecore.referee.record import record_of  # Only `--save` needs it, and it is slow to import.

    return record_of(game, game.recent_moves).model_dump_json()
