"""Format 1 did not time availability. It gave unplayed games to the teams that were there in the last minute."""

from collections.abc import Iterator
from dataclasses import replace

from gamecore.arena.play.effort import effort_of
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode
from gamecore.arena.storage.database import Migrated, Stored
from gamecore.arena.tournaments.model import FixedClaim, Fixture, Progress, Team, Tournament
from gamecore.referee.game import Game
from gamecore.store.base import Expect, Put, Store

_LAST_MINUTE_MS = 60_000
_NEVER_CAME, _LEFT_EARLY, _THERE_AT_THE_CLOSE = FixedClaim(), FixedClaim(1), FixedClaim(2, points_if_level=0.5)


def from_format_1(tournament: Tournament, store: Store, now: int) -> Migrated[Tournament]:
    found = {item.key: item for item in store.query(*keys.progress(tournament.id))}
    teams: list[tuple[Team, Stored[Progress]]] = []
    for index, team in enumerate(tournament.teams):
        item = found.get(key := keys.progress(tournament.id, index))
        progress = decode(Progress, item.data) if item else Progress(index)
        teams.append((team, Stored(key, progress, item.version if item else Expect.ABSENT)))

    def timed_progress() -> Iterator[Put]:
        # Nobody knows how long the teams that have joined were there, so each is given all the time that it was open.
        spans = ((tournament.created_at, min(now, tournament.closes_at)),)
        for team, stored in teams:
            if team.bot_id:
                fixtures = _with_efforts(stored.value, team.bot_id, store)
                yield stored.put(replace(stored.value, fixtures=fixtures, spans=spans))

    # One that has closed keeps its standings.
    claims = tuple(_claim(tournament, team, stored.value) for team, stored in teams if tournament.has_closed(now))
    return Migrated(replace(tournament, opened_at=now, fixed_claims=claims), first=timed_progress())


def _claim(tournament: Tournament, team: Team, progress: Progress) -> FixedClaim:
    if team.bot_id is None:
        return _NEVER_CAME
    if progress.last_seen >= tournament.closes_at - _LAST_MINUTE_MS:
        return _THERE_AT_THE_CLOSE
    running = tuple(fixture.game_id for fixture in progress.fixtures if fixture.points is None)
    return _THERE_AT_THE_CLOSE._replace(rests_on=running) if running else _LEFT_EARLY


def _with_efforts(progress: Progress, bot_id: str, store: Store) -> tuple[Fixture, ...]:
    """Reads the team's games only until one shows that it really plays."""
    fixtures = list(progress.fixtures)
    for index, fixture in enumerate(fixtures):
        if fixture.points is not None and (item := store.get(keys.game(fixture.game_id))):
            game = decode(Game, item.data)
            seat = next(number for number, each in enumerate(game.seats) if each.name == bot_id)
            fixtures[index] = fixture._replace(effort=effort_of(game, seat))
            if fixtures[index].effort == "played":
                break
    return tuple(fixtures)
