"""The life of a tournament of hand-ins: its master seed, its start, its end, and a ladder's next round."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from gamecore.arena.accounts.bots import Accounts
from gamecore.arena.accounts.invites import Invites
from gamecore.arena.context import Context
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored, create, overwrite
from gamecore.arena.tournaments.formats import format_of, tables
from gamecore.arena.tournaments.formats.base import NextGame
from gamecore.arena.tournaments.ladders import round_result
from gamecore.arena.tournaments.model import Contest, FrozenVersion, Round, Team, Tournament
from gamecore.arena.tournaments.tournaments import Tournaments
from gamecore.kit.chance import seed_hash
from gamecore.store.base import Delete, Write

from .versions import Version, Versions


class _StillChecking(Exception):
    """A version that came before the start counts if it passes, however long its check had to wait."""


class Contests:
    def __init__(
        self, context: Context, tournaments: Tournaments, versions: Versions, accounts: Accounts, invites: Invites
    ) -> None:
        self._context = context
        self._db = context.db
        self._tournaments = tournaments
        self._versions = versions
        self._accounts = accounts
        self._invites = invites

    def announce(
        self, tournament: Tournament, ladder_round: Round | None, *, fits_length: bool
    ) -> tuple[Tournament, list[Write]]:
        """As a tournament of hand-ins with a new master seed, and the writes that go with its own."""
        seed = self._context.entropy.randbytes(32).hex()
        tournament = replace(tournament, contest=Contest(seed_hash(seed), ladder_round, fits_length=fits_length))
        return tournament, [create(keys.master_seed(tournament.id), seed), self._listing(tournament)]

    def reopened(self, tournament: Tournament) -> tuple[Tournament, list[Write]]:
        """For a change that the host makes, which may leave games to play. Any other tournament stays as it is."""
        if tournament.contest is None:
            return tournament, []
        self._context.backend.wake(self._context.clock.now())
        return replace(tournament, contest=replace(tournament.contest, ended_at=None)), [self._listing(tournament)]

    def unended(self) -> list[str]:
        return [stored.value for stored in self._db.query(str, keys.unended_contest())]

    def has_entrants(self, tournament: Tournament) -> bool:
        hosts = {tournament.teams[number].user_id for number in tournament.baselines}
        return len(set(self._versions.entrants(tournament.style.game)) - hosts) >= 2

    def has_handed_in(self, baseline: Team, game: str) -> bool:
        """Whether it has a version that is good, or may yet be."""
        versions = self._versions.latest_first(baseline.user_id or "")
        return any((each.bot_id, each.game) == (baseline.bot_id, game) and each.status != "failed" for each in versions)

    def master_seed(self, tournament_id: str) -> str:
        stored = self._db.get(str, keys.master_seed(tournament_id))
        assert stored
        return stored.value

    def advance(self, tournament_id: str) -> tuple[Tournament, list[NextGame]]:
        """Start it or end it, if that is due. The tournament as it then is, and the games that can be played now."""

        def attempt() -> tuple[Tournament, list[NextGame]]:
            stored, now = self._tournaments.stored(tournament_id), self._context.clock.now()
            contest = stored.value.contest
            if contest is None or contest.ended_at is not None:
                return stored.value, []
            if not (contest.has_started or stored.value.has_closed(now)):
                if now < stored.value.starts_at:
                    return stored.value, []
                try:
                    stored = self._start(stored)
                except _StillChecking:
                    return stored.value, []
            progress = self._tournaments.every_progress(stored.value)
            games = [] if stored.value.has_closed(now) else format_of(stored.value).games_due(stored.value, progress)
            return (stored.value if games else self._end(stored)), games

        return self._db.retry(attempt)

    def line_up(self, tournament: Tournament, *, is_final: bool = False) -> list[Team]:
        """The roster, and then all who could take an open place, each with the version that it would play."""
        teams = []
        for team in (team for team in tournament.teams if not team.baseline):
            first_bot = None if team.user_id else self._invites.first_bot_of(team.name)
            user_id = self._accounts.get(first_bot).user_id if first_bot else team.user_id
            teams.append(self._entered(team, user_id, tournament, is_final) if user_id else team)
        on_roster = {team.user_id for team in (*teams, *tournament.teams)}
        teams = [team for team in teams if not team.removed]
        if tournament.open_places:
            for user_id in self._versions.entrants(tournament.style.game):
                if user_id not in on_roster and (team := self._entered(None, user_id, tournament, is_final)).version:
                    teams.append(team)
        return teams

    def baselines(self, tournament: Tournament, *, is_final: bool = False) -> list[Team]:
        """Each with the version that it would play, unless it is a house bot."""
        baselines = (tournament.teams[number] for number in tournament.baselines)
        return [self._entered(each, each.user_id, tournament, is_final) if each.user_id else each for each in baselines]

    def _entered(self, team: Team | None, user_id: str, tournament: Tournament, is_final: bool) -> Team:
        version = self._last_good(team, user_id, tournament, is_final)
        if version is None:
            return replace(team or Team(""), user_id=user_id)
        team = team or Team(self._accounts.user(user_id).team or version.bot_id)
        frozen = FrozenVersion(version.number, version.sha256)
        return replace(team, bot_id=version.bot_id, user_id=user_id, version=frozen)

    def _last_good(self, team: Team | None, user_id: str, tournament: Tournament, is_final: bool) -> Version | None:
        # A baseline is one bot and not its user, so that a host may have several.
        own = team.bot_id if team and team.baseline else None
        baselines = {tournament.teams[number].bot_id for number in tournament.baselines}
        for version in self._versions.by_preference(user_id, tournament.style.game):
            if version.handed_in_at > tournament.starts_at or version.status == "failed":
                continue
            if (version.bot_id != own) if own else (version.bot_id in baselines):
                continue
            bot = self._accounts.get(version.bot_id)
            if bot.suspended or not bot.active:
                continue
            if version.status == "good":
                return version
            if is_final:
                raise _StillChecking
        return None

    def started(self, before: Tournament, teams: Sequence[Team]) -> Tournament:
        """With these teams and baselines, their versions, the limits and any tables fixed."""
        assert before.contest
        ranked, baselines = [team for team in teams if not team.baseline], [team for team in teams if team.baseline]
        left_out = max(0, len(ranked) - before.places)
        contest = replace(before.contest, has_started=True, limits=self._versions.policy.limits, left_out=left_out)
        after = replace(before, teams=(*ranked[: before.places], *baselines), open_places=0, contest=contest)
        return tables.with_draw(after) if after.has_tables else after

    def _start(self, stored: Stored[Tournament]) -> Stored[Tournament]:
        teams = self.line_up(stored.value, is_final=True) + self.baselines(stored.value, is_final=True)
        started = self.started(stored.value, teams)
        return self._db.replace(stored, started, None, self._next_round(stored.value))

    def _next_round(self, before: Tournament) -> list[Write]:
        assert before.contest
        last, now = before.contest.round, self._context.clock.now()
        if last is None:
            return []
        # Rounds that were missed while a laptop was off are not made up.
        starts_at = before.starts_at + ((now - before.starts_at) // last.every_ms + 1) * last.every_ms
        if starts_at >= before.closes_at:
            return []
        number = next(
            number
            for number in count(last.number + 1)
            if not self._db.get(Tournament, keys.tournament(f"{last.ladder_id}-{number}"))
        )
        following = replace(before, id=f"{last.ladder_id}-{number}", created_at=now, starts_at=starts_at)
        following, writes = self.announce(
            following, last._replace(number=number), fits_length=before.contest.fits_length
        )
        return [create(keys.tournament(following.id), following), *writes]

    def _end(self, stored: Stored[Tournament]) -> Tournament:
        tournament, now = stored.value, self._context.clock.now()
        assert tournament.contest
        contest = replace(tournament.contest, ended_at=now, master_seed=self.master_seed(tournament.id))
        ended = replace(tournament, contest=contest)
        writes: list[Write] = [stored.put(ended), Delete(keys.unended_contest(tournament.id))]
        if contest.round and contest.has_started:
            standings = format_of(ended).standings(ended, self._tournaments.every_progress(ended), now)
            key = keys.ladder_round(contest.round.ladder_id, contest.round.number)
            writes.append(overwrite(key, round_result(ended, standings)))
        self._db.commit(writes)
        return ended

    def _listing(self, tournament: Tournament) -> Write:
        return overwrite(keys.unended_contest(tournament.id), tournament.id)
