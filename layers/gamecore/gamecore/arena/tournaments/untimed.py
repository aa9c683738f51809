"""Tournaments that were stored before availability was timed.

One that has closed keeps the rule that it closed under, by which only the last minute counts.
One that is open is timed from when a bot or the host next comes to it.
That takes the clock and its games, which a migration of one item does not have.
"""

from dataclasses import replace
from enum import IntEnum

from gamecore.arena.play.game_store import GameStore
from gamecore.arena.results.effort import effort_of
from gamecore.referee.updates import Ending

from .model import Progress, Tournament

_LAST_MINUTE_MS = 60_000


class Presence(IntEnum):
    NEVER_CAME = 0
    LEFT_EARLY = 1
    THERE_AT_THE_CLOSE = 2


def presence(tournament: Tournament, progress: Progress) -> Presence:
    if tournament.teams[progress.team].bot_id is None:
        return Presence.NEVER_CAME
    playing = any(fixture.points is None for fixture in progress.fixtures)
    there = playing or progress.last_seen >= tournament.closes_at - _LAST_MINUTE_MS
    return Presence.THERE_AT_THE_CLOSE if there else Presence.LEFT_EARLY


def award(own: Presence, other: Presence) -> float:
    return 0.5 if own == other == Presence.THERE_AT_THE_CLOSE else float(own > other)


def after_playing(progress: Progress, seat: int, ending: Ending) -> Progress:
    vanished = ending.reason == "timeout" and ending.ranks[seat] == max(ending.ranks)
    return progress if vanished else replace(progress, last_seen=max(progress.last_seen, ending.at))


def timed(tournament: Tournament, now: int) -> Tournament:
    """Nobody knows how long the teams that have joined were there, so each is given all the time that it was open."""
    open_ms = min(now, tournament.closes_at) - tournament.created_at
    teams = tuple(replace(team, untimed_ms=open_ms) if team.bot_id else team for team in tournament.teams)
    return replace(tournament, teams=teams, timed_from=now, opened_at=now)


def with_efforts(progress: Progress, bot_id: str | None, games: GameStore) -> Progress:
    """Reads the team's games only until one shows that it really plays."""
    fixtures = list(progress.fixtures)
    for index, fixture in enumerate(fixtures):
        if fixture.points is not None:
            game = games.get(fixture.game_id).value
            seat = next(number for number, each in enumerate(game.seats) if each.name == bot_id)
            fixtures[index] = fixture._replace(effort=effort_of(game, seat))
            if fixtures[index].effort == "played":
                break
    return replace(progress, fixtures=tuple(fixtures))
