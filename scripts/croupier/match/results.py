"""One game of a match, played and cut down to what the report and `--save` need."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from gamecore.catalog import GAMES
from gamecore.kit.measuring import Winnings
from gamecore.kit.outcome import points_of
from gamecore.kit.state import AnyState
from gamecore.kit.style import Style
from gamecore.referee.game import Game, Terms, fingerprint
from gamecore.runner.faults import ArenaFault, FaultKind
from gamecore.runner.whole_game import Contestant, play_whole_game

from .entrants import player_of
from .lineup import Lineup

_FAULT_OUTPUT_LENGTH = 2000
_REPLAYS = 2


@dataclass(frozen=True)
class Match:
    lineup: Lineup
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
    """For the first side of the game's pairing."""

    game_id: int
    score: float  # 1, 0.5 or 0.
    course: int  # Equal for games with the same moves.
    winnings: Winnings  # In a game with blinds.
    incidents: tuple[Incident, ...]


class PlayedGame(NamedTuple):
    """The times and outputs are in the order of the pairing, not of the seats."""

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
    """A round's games share a seed. A pairing's first side has the first seat in the odd ones."""
    style, spec = match.style, GAMES[match.style.game]
    sides, states = match.lineup.pairing_of(game_id), list[AnyState]()
    entrants = [match.lineup.entrants[side] for side in sides]
    seat, order = (0, 1) if game_id % 2 else (1, -1)
    game, by_seat = play_whole_game(
        game_id,
        [Contestant(each.name, player_of(each) if each.program else None) for each in entrants[::order]],
        Terms(style.move_time_ms, style.id),
        spec,
        spec.rules_of(style.rules),
        hashlib.sha256(f"croupier/match/{match.seed}/{match.lineup.round_of(game_id)}".encode()).hexdigest(),
        watch=states.append if spec.measuring else None,
    )
    assert game.ending
    by_side = by_seat[::order]
    moves = [played.move for played in game.recent_moves]
    result = Result(
        game_id=game_id,
        score=points_of(game.ending.ranks, seat),
        course=fingerprint(tuple(chain.from_iterable(moves))),
        winnings=spec.measuring.winnings(zip(states, moves, strict=True), game.state)[seat]
        if spec.measuring
        else Winnings(),
        incidents=tuple(
            Incident(game_id, side, *conduct.fault, conduct.output[-_FAULT_OUTPUT_LENGTH:])
            for side, conduct in zip(sides, by_side, strict=True)
            if conduct.fault
        ),
    )
    return PlayedGame(
        result,
        times_ms=tuple(conduct.times_ms for conduct in by_side),
        outputs=tuple(conduct.output for conduct in by_side),
        record=_record(game) if recorded else None,
    )


def _record(game: Game) -> str:
    from gamecore.referee.record import record_of  # Only `--save` needs it, and it is slow to import.

    return record_of(game, game.recent_moves).model_dump_json()
