"""One game of a match, played and cut down to what the report and `--save` need."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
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
from .lineup import Lineup, Table

_FAULT_OUTPUT_LENGTH = 2000
_REPLAYS = 2


@dataclass(frozen=True)
class Match:
    lineup: Lineup
    style: Style
    seed: int

    def table_of(self, game_id: int) -> Table:
        return self.lineup.table_of(game_id, self.seed)


class Incident(NamedTuple):
    game_id: int
    side: int
    kind: FaultKind
    reason: str
    view: dict[str, Any] | None  # None if the bot failed before it was shown one.
    lost: bool  # False if the game had already ended.
    output: str


class Result(NamedTuple):
    """For the first place at the game's table."""

    game_id: int
    score: float  # The share of the other seats that it beat.
    course: int  # Equal for games with the same moves.
    winnings: Winnings  # In a game with blinds.
    incidents: tuple[Incident, ...]
    others: tuple[tuple[float, Winnings], ...] = ()  # The other places', if there are several.

    @property
    def by_place(self) -> tuple[tuple[float, Winnings], ...]:
        won, luck, hands = self.winnings
        return (self.score, self.winnings), *(self.others or [(1 - self.score, Winnings(-won, -luck, hands))])


class PlayedGame(NamedTuple):
    """The times and outputs are in the order of the table, not of the seats."""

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
    lineup, style, spec = match.lineup, match.style, GAMES[match.style.game]
    sides, states = match.table_of(game_id), list[AnyState]()
    seats = [lineup.seat_of(game_id, place) for place in range(len(sides))]
    game, by_seat = play_whole_game(
        game_id,
        [_contestant(lineup, sides, seats.index(seat)) for seat in range(len(sides))],
        Terms(style.move_time_ms, style.id),
        spec,
        spec.rules_of(style.rules),
        hashlib.sha256(f"croupier/match/{match.seed}/{lineup.cards_of(game_id)}".encode()).hexdigest(),
        watch=states.append if spec.measuring else None,
    )
    assert game.ending
    by_place = [by_seat[seat] for seat in seats]
    moves = [played.move for played in game.recent_moves]
    winnings = (Winnings(),) * len(seats)
    if spec.measuring:
        winnings = spec.measuring.winnings(zip(states, moves, strict=True), game.state)
    first, *others = ((points_of(game.ending.ranks, seat), winnings[seat]) for seat in seats)
    result = Result(
        game_id=game_id,
        score=first[0],
        course=fingerprint(tuple(chain.from_iterable(moves))),
        winnings=first[1],
        incidents=tuple(
            Incident(game_id, side, *conduct.fault, conduct.output[-_FAULT_OUTPUT_LENGTH:])
            for side, conduct in zip(sides, by_place, strict=True)
            if conduct.fault
        ),
        others=tuple(others) if len(others) > 1 else (),
    )
    return PlayedGame(
        result,
        times_ms=tuple(conduct.times_ms for conduct in by_place),
        outputs=tuple(conduct.output for conduct in by_place),
        record=_record(game) if recorded else None,
    )


def _contestant(lineup: Lineup, table: Table, place: int) -> Contestant:
    entrant = lineup.entrants[table[place]]
    if copy := table[:place].count(entrant.side):
        entrant = replace(entrant, copy=copy)
    return Contestant(entrant.name, player_of(entrant) if entrant.program else None)


def _record(game: Game) -> str:
    from gamecore.referee.record import record_of  # Only `--save` needs it, and it is slow to import.

    return record_of(game, game.recent_moves).model_dump_json()
