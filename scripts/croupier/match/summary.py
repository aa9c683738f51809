"""A match's result, as `--json` prints it."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import ceil, isfinite
from typing import Any, Literal

from gamecore.kit.wire import PascalModel
from gamecore.runner.faults import FaultKind

from .entrants import SIDES
from .judging import Judgement, Measured, Method
from .seating import seating_of
from .tally import Evidence, Tally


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


class Estimates(PascalModel):
    score: Estimate
    big_blinds_per_100: Estimate | None
    adjusted: Estimate | None


class Ranked(Estimates, BotSummary):
    side: str
    is_behind: bool  # Clearly, of the first in the ranking.
    is_yardstick: bool


class PairingSummary(Estimates):
    bot: str
    opponent: str


class FaultSummary(PascalModel):
    game_id: int
    side: str
    bot: str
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
    draws: int
    verdict: str
    judged_on: Literal["Score", "Adjusted"]
    margin: float | None
    games_needed: int | None
    stopped: str | None
    ranking: list[Ranked]
    yardsticks: list[str]
    pairings: list[PairingSummary]
    faults: list[FaultSummary]


class DuelSummary(Estimates, Summary):
    """Of two bots. The estimates are A's."""

    a: BotSummary
    b: BotSummary
    scores: list[float]


class TableSummary(Summary):
    """Of tables of more than two."""

    seats: int
    seating: str  # How they were filled, in words.
    rounds: int
    games_each: int


class TableDuelSummary(TableSummary, DuelSummary):
    pass


def summarize(tally: Tally, method: Method, stopped: str | None = None) -> Summary:
    """Of the whole rounds, of which there must be one."""
    match, judgement = tally.match, Judgement(tally, method)
    lineup = match.lineup
    entrants, scores = lineup.entrants, tally.scores[: tally.rounds * lineup.games_a_round]
    bots = [
        BotSummary(bot=each.typed, wins=tally.wins(each.side), times=_times(tally.times_ms[each.side]))
        for each in entrants
    ]
    summary = Summary(
        game=match.style.game,
        game_style_id=match.style.id,
        move_time_ms=match.style.move_time_ms,
        seed=match.seed,
        games=len(scores),
        distinct_pairs=judgement.evidence[judgement.ranking[0]].distinct,
        draws=tally.draws,
        verdict=judgement.verdict,
        judged_on="Adjusted" if method.on_chips else "Score",
        margin=method.margin,
        games_needed=judgement.games_needed,
        stopped=stopped,
        ranking=[_ranked(judgement, side, bots[side]) for side in judgement.ranking],
        yardsticks=[entrants[side].typed for side in lineup.yardsticks],
        pairings=[
            PairingSummary(
                bot=entrants[side].typed,
                opponent=entrants[other].typed,
                **_estimates(judgement, tally.evidence(side, only=(side, other))),
            )
            for side, other in (lineup.tables if lineup.seats == 2 else ())
        ],
        faults=[
            FaultSummary.model_validate(each._asdict() | {"side": SIDES[each.side], "bot": entrants[each.side].typed})
            for each in tally.incidents
            if each.game_id <= len(scores)
        ],
    )
    fields = dict(summary)
    if is_duel := len(entrants) == 2:
        fields |= _estimates(judgement, judgement.evidence[0]) | {"a": bots[0], "b": bots[1], "scores": scores.tolist()}
    if lineup.seats == 2:
        return DuelSummary(**fields) if is_duel else summary
    return (TableDuelSummary if is_duel else TableSummary)(
        **fields,
        seats=lineup.seats,
        seating=seating_of(lineup),
        rounds=tally.rounds,
        games_each=tally.rounds * lineup.games_each,
    )


def _ranked(judgement: Judgement, side: int, bot: BotSummary) -> Ranked:
    estimates, lead = _estimates(judgement, judgement.evidence[side]), judgement.leads.get(side)
    if is_yardstick := side == judgement.yardstick:
        for name, estimate in estimates.items():
            even = 0.5 if name == "score" else 0
            estimates[name] = estimate and Estimate(value=even, low=even, high=even)
    is_behind = lead is not None and lead.low > 0
    return Ranked(**dict(bot), **estimates, side=SIDES[side], is_behind=is_behind, is_yardstick=is_yardstick)


def _estimates(judgement: Judgement, evidence: Evidence) -> dict[str, Any]:
    return {
        "score": _estimate(judgement.score(evidence)),
        "big_blinds_per_100": _estimate(judgement.won(evidence)),
        "adjusted": _estimate(judgement.adjusted(evidence)),
    }


def _estimate(measured: Measured | None) -> Estimate | None:
    if measured is None:
        return None
    value, low, high = measured
    return Estimate(value=value, low=low, high=high) if isfinite(low) else Estimate(value=value, low=None, high=None)


def _times(counts: Counter[str]) -> Times | None:
    if not counts:
        return None
    times = sorted(counts, key=float)
    ranks = list(accumulate(counts[ms] for ms in times))
    median, p99 = (float(times[bisect_left(ranks, ceil(share * ranks[-1]))]) for share in (0.5, 0.99))
    return Times(moves=ranks[-1], median_ms=median, p99_ms=p99, max_ms=float(times[-1]))
