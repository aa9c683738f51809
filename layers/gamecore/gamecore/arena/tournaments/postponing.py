"""Giving an online tournament back the time in which the arena was down or paused.

Only one that was under way gets it. A laptop that is shut the night before a contest must not move that day's close.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gamecore.arena.context import Context
from gamecore.arena.storage import keys

from .availability import LONGEST_GAP_MS
from .formats import format_of
from .model import NO_CLOSE, Tournament
from .tournaments import Tournaments


class Postponing:
    def __init__(self, context: Context, tournaments: Tournaments) -> None:
        self._db = context.db
        self._tournaments = tournaments

    def after_downtime(self, since: int, now: int) -> None:
        def change(tournament: Tournament) -> Tournament:
            start, end = max(since, tournament.put_off_until), tournament.paused_at or now
            # A host who has set the close since then knew of the downtime.
            is_due = tournament.close_set_at <= since and start < end and self._was_under_way(tournament, start)
            return tournament.put_off(start, end) if is_due else tournament

        self._change_each(change)

    def pause(self, now: int) -> None:
        self._change_each(
            lambda each: replace(each, paused_at=now) if not each.paused_at and self._was_under_way(each, now) else each
        )

    def resume(self, now: int) -> None:
        self._change_each(lambda each: replace(each.as_of(now), paused_at=None))

    def _was_under_way(self, tournament: Tournament, at: int) -> bool:
        """It was open with games left to start, and a team was waiting or playing."""
        if tournament.contest or not at < tournament.closes_at < NO_CLOSE:
            return False
        teams, opponents = self._tournaments.every_progress(tournament), format_of(tournament).opponents
        playing = [team for team in tournament.ranked if not tournament.is_out(team)]
        if teams and all(opponents(tournament, team, teams.__getitem__) is None for team in playing):
            return False
        # In trouble that has only just let up, no team has had the chance to show itself.
        last_seen = max([tournament.put_off_until, *(team.last_seen for team in teams)])
        is_playing = any(fixture.points is None for team in teams for fixture in team.fixtures)
        return is_playing or last_seen >= at - LONGEST_GAP_MS

    def _change_each(self, change: Callable[[Tournament], Tournament]) -> None:
        def attempt(tournament_id: str) -> None:
            stored = self._tournaments.stored(tournament_id)
            if (changed := change(stored.value)) != stored.value:
                self._db.commit([stored.put(changed)])

        for listed in self._db.query(Tournament, keys.tournament()):
            if change(listed.value) != listed.value:
                self._db.retry(partial(attempt, listed.value.id))
