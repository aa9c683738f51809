"""What a match has shown so far. The models are what `--json` prints."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil
from statistics import fmean
from typing import Any, Literal, TypeVar

from gamecore.catalog import GAMES
from gamecore.kit.wire import PascalModel
from gamecore.runner.faults import FaultKind

from .entrants import SIDES
from .intervals import rate_interval, score_interval
from .results import Incident, Match, PlayedGame

NumberT = TypeVar("NumberT", int, float)


class Estimate(PascalModel):
    value: float
    low: float | None
    high: float | None


class Times(PascalModel):
    moves: int
    median_ms: float
    p99_ms: float
    max_ms: float


class BotSummary(PascalModel):
    bot: str
    wins: int
    times: Times | None


class FaultSummary(PascalModel):
    game_id: int
    side: str
    kind: FaultKind
    reason: str
    lost: bool
    view: dict[str, Any] | None
    output: str


class Summary(PascalModel):
    game: str
    game_style_id: int
    move_time_ms: int
    seed: int
    games: int
    distinct_pairs: int
    a: BotSummary
    b: BotSummary
    draws: int
    score: Estimate
    big_blinds_per_100: Estimate | None
    verdict: Literal["A", "B", "TOO_CLOSE"]
    stopped: str | None
    scores: list[float]
    faults: list[FaultSummary]


class Tally:
    """Keeps a few numbers of each game. Without `every_fault`, only the first of each kind is kept in full."""

    def __init__(self, match: Match, every_fault: bool = True) -> None:
        self.match = match
        self._every_fault = every_fault
        self._scores, self._big_blinds, self._hands, self._courses = array("f"), array("d"), array("L"), array("L")
        self._incidents: list[Incident] = []
        self._kinds_seen: set[tuple[int, FaultKind, bool]] = set()
        self._times_ms: list[Counter[str]] = [Counter(), Counter()]  # Rounded, so that there are only so many.

    @property
    def games(self) -> int:
        return len(self._scores)

    def add(self, played: PlayedGame) -> None:
        result = played.result
        self._big_blinds.append(result.big_blinds)
        self._hands.append(result.hands)
        self._courses.append(result.course)
        for incident in result.incidents:
            kind = incident.side, incident.kind, incident.lost
            in_full = self._every_fault or kind not in self._kinds_seen
            self._kinds_seen.add(kind)
            self._incidents.append(incident if in_full else incident._replace(reason="", view=None, output=""))
        for total, times in zip(self._times_ms, played.times_ms, strict=True):
            total.update(map("{:.3g}".format, times))
        self._scores.append(result.score)  # Last, as it makes the game count, and Ctrl-C may come at any line.

    def summary(self, stopped: str | None = None) -> Summary:
        """Of the whole pairs, of which there must be one."""
        match, games = self.match, self.games - self.games % 2
        scores = self._scores[:games].tolist()

        def pairs(values: Sequence[NumberT]) -> Iterator[tuple[NumberT, NumberT]]:
            return zip(values[:games:2], values[1:games:2], strict=True)

        # With no cards or dice, a pair that repeats another move for move is no new evidence.
        distinct = games // 2 if GAMES[match.style.game].has_chance else len(set(pairs(self._courses)))
        low, high = score_interval([sum(pair) / 2 for pair in pairs(scores)], distinct)
        won, hands = [100 * sum(pair) for pair in pairs(self._big_blinds)], [sum(pair) for pair in pairs(self._hands)]
        a, b = (
            BotSummary(bot=entrant.typed, wins=scores.count(1 - side), times=_times(self._times_ms[side]))
            for side, entrant in enumerate(match.entrants)
        )
        return Summary(
            game=match.style.game,
            game_style_id=match.style.id,
            move_time_ms=match.style.move_time_ms,
            seed=match.seed,
            games=games,
            distinct_pairs=distinct,
            a=a,
            b=b,
            draws=scores.count(0.5),
            score=Estimate(value=fmean(scores), low=low, high=high),
            big_blinds_per_100=_win_rate(won, hands),
            verdict="A" if low > 0.5 else "B" if high < 0.5 else "TOO_CLOSE",
            stopped=stopped,
            scores=scores,
            faults=[
                FaultSummary.model_validate(incident._asdict() | {"side": SIDES[incident.side]})
                for incident in self._incidents
                if incident.game_id <= games
            ],
        )


def _win_rate(won: list[float], hands: list[int]) -> Estimate | None:
    if not any(hands):
        return None
    low, high = rate_interval(won, hands) or (None, None)
    return Estimate(value=sum(won) / sum(hands), low=low, high=high)


def _times(counts: Counter[str]) -> Times | None:
    if not counts:
        return None
    times = sorted(counts, key=float)
    ranks = list(accumulate(counts[ms] for ms in times))
    median, p99 = (float(times[bisect_left(ranks, ceil(share * ranks[-1]))]) for share in (0.5, 0.99))
    return Times(moves=ranks[-1], median_ms=median, p99_ms=p99, max_ms=float(times[-1]))
