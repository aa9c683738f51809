"""How long a team was available, by waiting or playing, and who gets a game that was never played."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gamecore.arena.play.effort import effort_of, was_cut_short
from gamecore.referee.game import Game, Played

from .model import Progress, Tournament

# Waiting is noted once it has added a fifth to the team's time, within these bounds. What a team that leaves
# has waited since then is lost, so the margin for "clearly longer" is wider than that.
_SOONEST_NOTE_MS = 2000
_LATEST_NOTE_MS = 15_000
_MARGIN_MS = 5000
_MARGIN_RATIO = 1.25
# The latest note, and then the longest pause between polls for which an offer can still be matched.
LONGEST_GAP_MS = 30_000
_BRISK_MOVE_MS = 1000
_SPANS_KEPT = 16


class Claim(NamedTuple):
    available_ms: int
    slow_ms: int = 0  # The part of it in which all seats of a game were slow. It can earn a share, but no more.

    def beats(self, other: "Claim") -> bool:
        return self.available_ms - self.slow_ms > max(
            other.available_ms * _MARGIN_RATIO, other.available_ms + _MARGIN_MS
        )


def is_note_due(progress: Progress, tournament: Tournament, now: int) -> bool:
    if now < tournament.starts_at - LONGEST_GAP_MS:  # Too soon to show that it is there at the start.
        return False
    interval_ms = min(max(progress.available_ms // 5, _SOONEST_NOTE_MS), _LATEST_NOTE_MS)
    return progress.last_seen < tournament.opened_at or now - progress.last_seen >= interval_ms


def after_waiting(progress: Progress, tournament: Tournament, now: int) -> Progress:
    """A longer gap is nobody's time, whether the bot was away or the arena was down. Nor is one across a close."""
    if progress.last_seen >= max(now - LONGEST_GAP_MS, tournament.opened_at):
        progress = _with_span(progress, max(progress.last_seen, tournament.starts_at), now)
    return replace(progress, last_seen=max(progress.last_seen, now))


def after_playing(
    progress: Progress, tournament: Tournament, game: Game, seat: int, moves: Sequence[Played]
) -> Progress:
    assert game.ending
    counted_ms, slow_ms = _counted_and_slow_ms(game, seat, moves)
    end = min(game.started_at + counted_ms, game.ending.at, tournament.as_of(game.ending.at).closes_at)
    after = _with_span(progress, game.started_at, end)
    slow_ms = min(slow_ms, after.available_ms - progress.available_ms)
    return replace(after, slow_ms=progress.slow_ms + slow_ms, last_seen=max(progress.last_seen, game.ending.at))


def claim_of(tournament: Tournament, progress: Progress) -> Claim | None:
    """None for a baseline, and for a team that never came, or that has left games and played none."""
    team = tournament.teams[progress.team]
    ranked_games = (each for each in progress.fixtures if not tournament.teams[each.opponent].baseline)
    efforts = {fixture.effort for fixture in ranked_games if fixture.points is not None}
    if team.baseline or team.bot_id is None or ("left" in efforts and "played" not in efforts):
        return None
    return Claim(progress.available_ms, progress.slow_ms)


def award(own: Claim | None, other: Claim | None) -> float:
    if own is None or other is None:
        return float(own is not None)
    return 1.0 if own.beats(other) else 0.0 if other.beats(own) else 0.5


def _counted_and_slow_ms(game: Game, seat: int, moves: Sequence[Played]) -> tuple[int, int]:
    """Summed from the seats' clocks, which leave out the arena's downtime. Holding a game up earns nothing."""
    if effort_of(game, seat) == "left":
        return 0, 0
    taken = [sum(played.ms for played in moves if played.seat == each) for each in range(len(game.seats))]
    delays = [max(0, ms - each.moves * _BRISK_MOVE_MS) for ms, each in zip(taken, game.seats, strict=True)]
    # An opponent's last turn, which no move ended.
    turns = (game.deadline(index) - other.since for index, other in enumerate(game.seats) if index != seat)
    last_turn = max(turns) if was_cut_short(game) else 0
    shared_delay = min(delays)
    return sum(taken) + last_turn - (delays[seat] - shared_delay), len(game.seats) * shared_delay


def _with_span(progress: Progress, start: int, end: int) -> Progress:
    if progress.earlier_ms:  # What came before the oldest span is only a sum now, and must not be counted again.
        start = max(start, progress.spans[0][0])
    if end <= start:
        return progress
    spans: list[tuple[int, int]] = []
    for first, last in sorted((*progress.spans, (start, end))):
        if spans and first <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(spans[-1][1], last)
        else:
            spans.append((first, last))
    earlier_ms = progress.earlier_ms + sum(last - first for first, last in spans[:-_SPANS_KEPT])
    return replace(progress, spans=tuple(spans[-_SPANS_KEPT:]), earlier_ms=earlier_ms)
