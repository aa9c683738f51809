"""A played game, cut down to what the report and `--save` need."""

from collections import Counter
from dataclasses import dataclass

from gamecore.catalog import GAMES
from gamecore.kit.outcome import points_of
from gamecore.referee.game import fingerprint
from gamecore.referee.record import record_of

from .referee import Incident, Match, Referee


@dataclass(frozen=True)
class Result:
    game_id: int
    score: float  # A's: 1, 0.5 or 0.
    course: int  # Equal for games with the same moves.
    big_blinds: float  # What A won, in a game with blinds...
    hands: int  # ...over this many finished deals.
    incidents: tuple[Incident, ...]


@dataclass(frozen=True)
class PlayedGame:
    """The times and outputs are by side, not by seat."""

    result: Result
    times_ms: tuple[Counter[float], ...]  # Rounded, so that a long match needs no more memory for them.
    outputs: tuple[str, ...]
    record: str | None


def play_game(match: Match, recorded: bool, game_id: int) -> PlayedGame:
    referee = Referee(match, game_id)
    referee.play()
    game, state = referee.game, referee.game.state
    assert game.ending
    sides = sorted(referee.seats, key=lambda seat: seat.entrant.side)
    seat_of_a = referee.seats.index(sides[0])
    measuring = GAMES[state.game].optional_part("measuring")
    big_blinds, hands = measuring.big_blinds_won(state, seat_of_a) if measuring else (0, 0)
    result = Result(
        game_id=game_id,
        score=points_of(game.ending.ranks, seat_of_a),
        course=fingerprint(tuple(value for played in game.recent_moves for value in played.move)),
        big_blinds=big_blinds,
        hands=hands,
        incidents=tuple(side.incident for side in sides if side.incident),
    )
    return PlayedGame(
        result,
        times_ms=tuple(Counter(float(f"{ms:.3g}") for ms in side.times_ms) for side in sides),
        outputs=tuple(side.output for side in sides),
        record=record_of(game, game.recent_moves).model_dump_json() if recorded else None,
    )
