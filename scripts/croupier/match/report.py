"""A match's summary in words."""

import json
import shlex
from collections.abc import Iterator
from pathlib import Path

from gamecore.catalog import GAMES
from gamecore.runner.faults import FaultKind

from .entrants import SIDES
from .intervals import FEWEST_PAIRS
from .saving import record_path
from .summary import BotSummary, Estimate, FaultSummary, Summary

DEEDS: dict[FaultKind, str] = {"crash": "crashed", "timeout": "ran out of time", "illegal_move": "moved illegally"}
_IDS_SHOWN = 10
_OUTPUT_LINES_SHOWN = 12


def report(summary: Summary, folder: Path | None) -> Iterator[str]:
    yield from _faults(summary)
    title = GAMES[summary.game].title
    yield f"{title}, style {summary.game_style_id}: {summary.games} games, seed {summary.seed}"
    width = max(len(summary.a.bot), len(summary.b.bot))
    for side, bot in zip(SIDES, (summary.a, summary.b), strict=True):
        yield f"  {side}  {bot.bot:{width}}  won {bot.wins}"
    if summary.draws:
        yield f"     {'':{width}}  drawn {summary.draws}"
    yield ""
    yield f"A's score: {_estimate(summary.score, '.1%')}"
    if summary.big_blinds_per_100:
        yield f"A's big blinds per 100 hands: {_estimate(summary.big_blinds_per_100, '+.1f')}"
    yield from _verdict(summary)
    yield ""
    yield f"Decision times, against a clock of {summary.move_time_ms:,} ms:"
    for side, bot in zip(SIDES, (summary.a, summary.b), strict=True):
        yield f"  {side}  {_times(bot, summary.move_time_ms)}"
    if folder:
        yield ""
        yield f"The games are saved in {folder}."
        if lost := [game_id for game_id, score in enumerate(summary.scores, start=1) if score == 0]:
            yield f"A lost {_games(lost)}. To see why: croupier replay {shlex.quote(str(record_path(folder, lost[0])))}"


def _verdict(summary: Summary) -> Iterator[str]:
    pairs = summary.games // 2
    repeats = summary.distinct_pairs < pairs
    if summary.verdict != "TOO_CLOSE":
        yield f"Verdict: {summary.verdict} ({(summary.a if summary.verdict == 'A' else summary.b).bot}) is stronger."
    elif repeats:
        yield "Verdict: too close to call."
    elif pairs < FEWEST_PAIRS:
        yield f"Verdict: too close to call. It takes at least {2 * FEWEST_PAIRS} games."
    else:
        yield f"Verdict: too close to call. --games {4 * summary.games} would narrow the interval by about half."
    if repeats:
        yield (
            f"The bots repeated their games, so the interval counts {summary.distinct_pairs} of the {pairs} pairs. "
            "Some randomness in a bot's moves would vary them."
        )
    for side in SIDES:
        if forfeits := sum(fault.lost and fault.side == side for fault in summary.faults):
            yield f"{side} lost {forfeits} of the games by the faults above."
    if summary.stopped:
        yield f"The match stopped early: {summary.stopped}"


def _faults(summary: Summary) -> Iterator[str]:
    """The first of each kind in full."""
    groups: dict[tuple[str, FaultKind, bool], list[FaultSummary]] = {}
    for fault in summary.faults:
        groups.setdefault((fault.side, fault.kind, fault.lost), []).append(fault)
    for (side, kind, lost), faults in groups.items():
        first, bot = faults[0], summary.a if side == "A" else summary.b
        when = "and lost" if lost else "after the end of"
        yield f"{side} ({bot.bot}) {DEEDS[kind]} {when} {_games([fault.game_id for fault in faults])}."
        yield f"  In game {first.game_id}: {first.reason}"
        if first.view:
            yield f"  The view was: {json.dumps(first.view)}"
        if first.output:
            yield "  Its last output:"
            yield from (f"    {line.expandtabs()}" for line in first.output.splitlines()[-_OUTPUT_LINES_SHOWN:])
        yield ""


def _games(ids: list[int]) -> str:
    more = f" and {len(ids) - _IDS_SHOWN} more" if len(ids) > _IDS_SHOWN else ""
    return f"game{'s' * (len(ids) > 1)} {', '.join(map(str, ids[:_IDS_SHOWN]))}{more}"


def _estimate(estimate: Estimate, form: str) -> str:
    if estimate.low is None:
        return f"{estimate.value:{form}} (too few different results for an interval)"
    return f"{estimate.value:{form}} (95% interval {estimate.low:{form}} to {estimate.high:{form}})"


def _times(bot: BotSummary, clock_ms: int) -> str:
    if not (times := bot.times):
        return "made no move"
    return (
        f"median {times.median_ms:,.1f} ms, 99% within {times.p99_ms:,.1f} ms, "
        f"slowest {times.max_ms:,.1f} ms ({times.max_ms / clock_ms:.1%} of the clock)"
    )
