"""Reading tournaments."""

from collections.abc import Callable

from gamecore.arena.context import Context
from gamecore.arena.refusals import UnknownTournament
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored
from gamecore.store.base import Key

from . import awards
from .formats import format_of
from .ladders import RoundResult
from .model import TOURNAMENT_ID, Progress, Round, Tournament
from .standings import Standing


class Tournaments:
    def __init__(self, context: Context) -> None:
        self._db = context.db
        self._clock = context.clock

    def stored(self, tournament_id: str) -> Stored[Tournament]:
        """For a caller that may write."""
        return _known(tournament_id, self._db.get_to_change)

    def get(self, tournament_id: str) -> Tournament:
        return _known(tournament_id, self._db.get).value.as_of(self._clock.now())

    def page(self, limit: int, after: str | None = None) -> tuple[list[Tournament], str | None]:
        """In order of id, and the `after` of the next page if there is one."""
        found, last = self._db.page(Tournament, keys.tournament(), limit, after)
        return [each.as_of(self._clock.now()) for each in found], last

    def progress(self, tournament_id: str, team: int) -> Stored[Progress]:
        return self._db.get_or(Progress(team), keys.progress(tournament_id, team))

    def every_progress(self, tournament: Tournament) -> list[Progress]:
        return _by_team(self._db.query(Progress, keys.progress(tournament.id)), tournament)

    def ladder(self, ladder_id: str, limit: int, after: str | None) -> tuple[Round, list[RoundResult], str | None]:
        """By the id of any of its rounds. Those that have ended, latest first, and the `after` of the next page."""
        contest = self.get(ladder_id).contest
        if not (contest and contest.round):
            raise UnknownTournament("That tournament is not a round of a ladder.")
        start = keys.ladder_round(contest.round.ladder_id)
        return contest.round, *self._db.page(RoundResult, start, limit, after, descending=True)

    def standings(self, tournament_id: str) -> tuple[Tournament, list[Standing]]:
        tournament, teams = self.with_progress(tournament_id)
        return tournament, format_of(tournament).standings(tournament, teams, self._clock.now())

    def available_times(self, tournament_id: str) -> dict[int, int]:
        """In milliseconds, for each team that has a claim to unplayed games by its time."""
        return awards.available_times(*self.with_progress(self.stored(tournament_id).value.id))

    def with_progress(self, tournament_id: str) -> tuple[Tournament, list[Progress]]:
        # The progress first: a team is entered before any of it names the team.
        found = self._db.query(Progress, keys.progress(tournament_id)) if TOURNAMENT_ID.fullmatch(tournament_id) else []
        tournament = self.get(tournament_id)
        return tournament, _by_team(found, tournament)


def _by_team(found: list[Stored[Progress]], tournament: Tournament) -> list[Progress]:
    by_team = {stored.value.team: stored.value for stored in found}
    return [by_team.get(team) or Progress(team) for team in range(len(tournament.teams))]


def _known(tournament_id: str, get: Callable[[type[Tournament], Key], Stored[Tournament] | None]) -> Stored[Tournament]:
    known = TOURNAMENT_ID.fullmatch(tournament_id) and get(Tournament, keys.tournament(tournament_id))
    if not known:
        raise UnknownTournament("There is no tournament with that id. /arena/tournaments lists them.")
    return known
