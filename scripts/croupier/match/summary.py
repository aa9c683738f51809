"""What a match has shown so far. The models are what `--json` prints."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import ceil
from statistics import fmean
from typing import Any, Literal

from gamecore.catalog import GAMES
from gamecore.kit.wire import PascalModel
from gamecore.runner.entrants import SIDES
from gamecore.runner.faults import FaultKind

from .intervals import rate_interval, score_interval
from .referee import Match
from .results import PlayedGame, Result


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
    def __init__(self, match: Match) -> None:
        self.match = match
        self.results: list[Result] = []
        self._times_ms: list[Counter[float]] = [Counter(), Counter()]

    def add(self, played: PlayedGame) -> None:
        self.results.append(played.result)
        for total, times in zip(self._times_ms, played.times_ms, strict=True):
            total.update(times)

    def summary(self, stopped: str | None = None) -> Summary:
        """Of the whole pairs, of which there must be one."""
        match, pairs = self.match, list(zip(self.results[::2], self.results[1::2], strict=False))
        results = self.results[: 2 * len(pairs)]
        scores = [result.score for result in results]
        # With no cards or dice, a pair that repeats another move for move is no new evidence.
        has_chance = GAMES[match.style.game].has_chance
        distinct = len(pairs) if has_chance else len({(first.course, second.course) for first, second in pairs})
        low, high = score_interval([(first.score + second.score) / 2 for first, second in pairs], distinct)
        a, b = (
            BotSummary(bot=entrant.typed, wins=scores.count(1 - side), times=_times(self._times_ms[side]))
            for side, entrant in enumerate(match.entrants)
        )
        return Summary(
            game=match.style.game,
            game_style_id=match.style.id,
            move_time_ms=match.style.move_time_ms,
            seed=match.seed,
            games=len(results),
            distinct_pairs=distinct,
            a=a,
            b=b,
            draws=scores.count(0.5),
            score=Estimate(value=fmean(scores), low=low, high=high),
            big_blinds_per_100=_win_rate(pairs),
            verdict="A" if low > 0.5 else "B" if high < 0.5 else "TOO_CLOSE",
            stopped=stopped,
            scores=scores,
            faults=[
                FaultSummary(**vars(incident) | {"side": SIDES[incident.side]})
                for result in results
                for incident in result.incidents
            ],
        )


def _win_rate(pairs: list[tuple[Result, Result]]) -> Estimate | None:
    won = [100 * (first.big_blinds + second.big_blinds) for first, second in pairs]
    hands = [first.hands + second.hands for first, second in pairs]
    if not any(hands):
        return None
    low, high = rate_interval(won, hands) or (None, None)
    return Estimate(value=sum(won) / sum(hands), low=low, high=high)


def _times(counts: Counter[float]) -> Times | None:
    if not counts:
        return None
    times = sorted(counts)
    ranks = list(accumulate(counts[ms] for ms in times))
    median, p99 = (times[bisect_left(ranks, ceil(share * ranks[-1]))] for share in (0.5, 0.99))
    return Times(moves=ranks[-1], median_ms=median, p99_ms=p99, max_ms=times[-1])
