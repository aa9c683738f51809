"""A match's summary in words."""

import json
import shlex
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from gamecore.catalog import GAMES
from gamecore.runner.faults import FaultKind

from .intervals import FEWEST_PAIRS
from .judging import NO_BETTER, TOO_CLOSE
from .saving import record_path
from .summary import BotSummary, DuelSummary, Estimate, FaultSummary, Summary, TableSummary

DEEDS: dict[FaultKind, str] = {"crash": "crashed", "timeout": "ran out of time", "illegal_move": "moved illegally"}
_IDS_SHOWN = 10
_OUTPUT_LINES_SHOWN = 12


def report(summary: Summary, folder: Path | None) -> Iterator[str]:
    yield from _faults(summary)
    title = GAMES[summary.game].title
    yield f"{title}, style {summary.game_style_id}: {summary.games} games, seed {summary.seed}"
    if isinstance(summary, TableSummary):
        yield f"{summary.seating} Every bot takes every seat, on the same cards or dice."
        others = "the other bot's seats" if isinstance(summary, DuelSummary) else "the others"
        yield f"The figures are for one seat. Its score is the share of {others} that it finished ahead of."
    yield from _duel(summary) if isinstance(summary, DuelSummary) else _table(summary)
    yield from _verdict(summary)
    yield ""
    yield f"Decision times, against a clock of {summary.move_time_ms:,} ms:"
    for bot in sorted(summary.ranking, key=lambda bot: bot.side):
        yield f"  {bot.side}  {_times(bot, summary.move_time_ms)}"
    if folder:
        yield ""
        yield f"The games are saved in {folder}.{' The same command resumes the match.' * bool(summary.stopped)}"
        scores = summary.scores if isinstance(summary, DuelSummary) else []
        worst = min(scores, default=0)
        if lost := [game_id for game_id, score in enumerate(scores, start=1) if score == worst < 0.5]:
            replay = f"croupier replay {shlex.quote(str(record_path(folder, lost[0])))}"
            deed = "did worst in" if isinstance(summary, TableSummary) else "lost"
            yield f"A {deed} {_games(lost)}. To see why: {replay}"


def _duel(summary: DuelSummary) -> Iterator[str]:
    width = max(len(summary.a.bot), len(summary.b.bot))
    for side, bot in ("A", summary.a), ("B", summary.b):
        yield f"  {side}  {bot.bot:{width}}  won {bot.wins}"
    if summary.draws:
        yield f"     {'':{width}}  drawn {summary.draws}"
    yield ""
    yield f"A's score: {_estimate(summary.score, '.1%')}"
    if summary.big_blinds_per_100 and summary.adjusted:
        yield f"A's big blinds per 100 hands: {_estimate(summary.big_blinds_per_100, '+.1f')}"
        yield f"With the cards' luck removed: {_estimate(summary.adjusted, '+.1f')}"


def _table(summary: Summary) -> Iterator[str]:
    rows = [["", "", "Bot", "Score", "Big blinds per 100, less luck" * bool(summary.ranking[0].adjusted), ""]]
    for place, bot in enumerate(summary.ranking, start=1):
        remarks = ["the yardstick"] * bot.is_yardstick + ["clearly behind"] * bot.is_behind
        figures = _cell(bot.score, ".1%"), _cell(bot.adjusted, "+.1f")
        rows.append([f"{place:>2}", bot.side, bot.bot, *figures, ", ".join(remarks)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield ""
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width).rstrip()
    yield ""
    if len(summary.yardsticks) > 1:
        yield f"The figures are against {' and '.join(summary.yardsticks)}."
    yield "The intervals are widened for the number of bots, so that they all hold together 95% of the time."


def _cell(estimate: Estimate | None, form: str) -> str:
    if estimate is None:
        return ""
    interval = "" if estimate.low == estimate.high else f" ({estimate.low:{form}} to {estimate.high:{form}})"
    return f"{format(estimate.value, form):>6}{interval}"


def _verdict(summary: Summary) -> Iterator[str]:
    if isinstance(summary, TableSummary):
        rounds, games, unit = summary.rounds, summary.games_each, "rounds"
    else:
        games = summary.games // len(summary.pairings)
        rounds, unit = games // 2, "pairs"
    yield f"Verdict{' on chips' * (summary.judged_on == 'Adjusted')}: {_finding(summary, rounds, games)}"
    if summary.distinct_pairs < rounds:
        yield (
            f"The bots repeated their games, so the interval counts {summary.distinct_pairs} of the {rounds} {unit}. "
            "Some randomness in a bot's moves would vary them."
        )
    lost = {(fault.side, fault.game_id) for fault in summary.faults if fault.lost}
    for side, forfeits in sorted(Counter(side for side, _ in lost).items()):
        yield f"{side} lost {forfeits} of the games by the faults above."
    if summary.stopped:
        yield f"The match stopped early: {summary.stopped}"


def _finding(summary: Summary, rounds: int, games: int) -> str:
    """`games` are as `--games` counts them."""
    first, is_duel = summary.ranking[0], isinstance(summary, DuelSummary)
    leader = f"{first.side} ({first.bot})"
    if summary.verdict == NO_BETTER:
        assert summary.margin
        on_chips = summary.judged_on == "Adjusted"
        margin = f"{summary.margin:g} big blinds per 100" if on_chips else f"{100 * summary.margin:g} points of score"
        return f"A is no better than B by {margin}." if is_duel else f"no bot is better than {leader} by {margin}."
    if summary.verdict != TOO_CLOSE:
        return f"{leader} is {'stronger' if is_duel else 'the strongest'}."
    contenders = sorted(bot.side for bot in summary.ranking if not bot.is_behind)
    close = "too close to call." if is_duel else f"too close to call between {', '.join(contenders)}."
    if summary.distinct_pairs < rounds:
        return close
    if rounds < FEWEST_PAIRS:
        each = "" if is_duel else f" for each {'bot' if isinstance(summary, TableSummary) else 'pairing'}"
        return f"{close} It takes at least {games // rounds * FEWEST_PAIRS} games{each}."
    if summary.games_needed:
        return f"{close} If the edge is as it looks, about --games {summary.games_needed} would settle it."
    if summary.judged_on == "Adjusted" and any(bot.adjusted and bot.adjusted.low is None for bot in summary.ranking):
        return f"{close} These are too few games for an interval. Raise --games."
    return f"{close} No edge shows yet. --games {4 * games} would narrow the interval by about half."


def _faults(summary: Summary) -> Iterator[str]:
    """The first of each kind in full."""
    groups: dict[tuple[str, FaultKind, bool], list[FaultSummary]] = {}
    for fault in summary.faults:
        groups.setdefault((fault.side, fault.kind, fault.lost), []).append(fault)
    for (side, kind, lost), faults in groups.items():
        first = faults[0]
        when = "and lost" if lost else "after the end of"
        yield f"{side} ({first.bot}) {DEEDS[kind]} {when} {_games(sorted({fault.game_id for fault in faults}))}."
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
