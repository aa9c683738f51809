"""The checks and games that the arena has yet to run.

Only the store says what is due, and a result is one conditional commit. So a job may be lost, or run twice at once.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from gamecore.arena.context import Context
from gamecore.arena.lobby.capacity import Capacity
from gamecore.arena.lobby.styles import Styles
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.play.listings import list_as_ended
from gamecore.arena.refusals import BadHandIn
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import create
from gamecore.arena.tournaments.formats import format_of, tables
from gamecore.arena.tournaments.formats.base import NextGame
from gamecore.arena.tournaments.model import STAND_IN, STAND_IN_BOT, Progress, Tournament
from gamecore.arena.tournaments.seeds import game_seed, seed_place
from gamecore.arena.tournaments.tournaments import Tournaments
from gamecore.catalog import GAMES
from gamecore.kit.style import Style
from gamecore.referee.game import Game, Terms
from gamecore.referee.house import PRACTISE
from gamecore.runner.limits import Limits
from gamecore.store.base import Conflict, Unavailable

from .contests import Contests
from .fixtures import fixtures_of, scoring_teams
from .logs import Logs
from .versions import Check, DueCheck, Versions

if TYPE_CHECKING:
    from gamecore.runner.whole_game import WholeGame

MAX_CHECK_TRIES = 10  # A check that never ends would hold up every tournament that waits for it.
CHECK_OUTPUT_LENGTH = 20_000
_LOOK_AGAIN_MS = 10_000


class ContestGame(NamedTuple):
    tournament_id: str
    number: int  # As in `NextGame`.
    teams: tuple[int, ...]  # By seat.


Job = Check | ContestGame


class Due(NamedTuple):
    jobs: list[Job]  # Checks first.
    again_at: int | None  # When to ask again. None if only a new hand-in or tournament can bring more.


class Side(NamedTuple):
    name: str
    sha256: str | None  # None for the house bot of that name.


class Order(NamedTuple):
    """One game to be played."""

    game_id: int
    sides: tuple[Side, ...]  # By seat.
    terms: Terms
    game: str
    rules: Any
    seed: str
    time_bank_ms: int
    limits: Limits


# It raises BadHandIn for a zip that holds no bot of that game, and anything else for a fault of the arena's own.
Play = Callable[[Order], "WholeGame"]


class Jobs:
    def __init__(
        self,
        context: Context,
        versions: Versions,
        contests: Contests,
        tournaments: Tournaments,
        games: GameStore,
        logs: Logs,
        styles: Styles,
        capacity: Capacity,
    ) -> None:
        self._context = context
        self._db = context.db
        self._versions = versions
        self._contests = contests
        self._tournaments = tournaments
        self._games = games
        self._logs = logs
        self._styles = styles
        self._capacity = capacity

    def checks(self) -> list[Check]:
        """One small query, for a caller that is busy with games but lets checks go first."""
        return [stored.value.check for stored in self._db.query(DueCheck, keys.due_check())]

    def due(self) -> Due:
        """It also starts and ends the tournaments whose time has come."""
        jobs: list[Job] = list(self.checks())
        soon = self._context.clock.now() + _LOOK_AGAIN_MS
        times = [soon] if jobs else []
        paused = self._capacity.paused
        for tournament_id in self._contests.unended():
            tournament, games = self._contests.advance(tournament_id)
            if not paused and tournament.style.game in GAMES:
                jobs += (ContestGame(tournament.id, *game) for game in _one_for_each_seed(games))
        # Read again, as a ladder's round adds the next when it starts.
        for tournament_id in self._contests.unended():
            starts_at = self._tournaments.get(tournament_id).starts_at
            times.append(starts_at if starts_at > self._context.clock.now() else soon)
        return Due(jobs, min(times, default=None))

    def run(self, job: Job, play: Play) -> None:
        """It does nothing if the job is no longer due. If it raises, the job is still due."""
        if isinstance(job, Check):
            self._check(job, play)
        else:
            self._play(job, play)

    def _check(self, check: Check, play: Play) -> None:
        due = self._db.retry(lambda: self._count_try(check))
        if due is None:
            return
        if due.tries > MAX_CHECK_TRIES:
            self._versions.conclude(check, "The arena could not finish checking it. Tell the host, and hand in again.")
            return
        version, outputs = self._versions.get(*check), []
        style, bank_ms = (due.style, 0) if due.style else self._slowest_terms(version.game)
        limits = self._versions.policy.limits
        sides = Side(version.bot_id, version.sha256), *[Side(PRACTISE, None)] * (style.seats - 1)
        reason = None
        for seat in 0, style.seats - 1:
            seed = self._context.entropy.randbytes(32).hex()
            order = self._order(sides[::-1] if seat else sides, style, seed, limits)._replace(time_bank_ms=bank_ms)
            try:
                conduct = play(order).conduct[seat]
            except BadHandIn as error:
                reason = str(error)
                break
            outputs.append(conduct.output)
            if conduct.fault:
                reason, outputs = conduct.fault.reason, [conduct.output]
                break
        self._versions.conclude(check, reason, "".join(outputs)[-CHECK_OUTPUT_LENGTH:])

    def _slowest_terms(self, game: str) -> tuple[Style, int]:
        """A style and a time bank. A bot that is in time for a tournament must not fail its check for being slow.

        Nor for being written for a larger table, if no tournament is at a smaller one.
        """
        free = self._styles.get(GAMES[game].free_style)
        tournaments = [each for each in map(self._tournaments.get, self._contests.unended()) if each.style.game == game]
        styles = [free, *(each.style for each in tournaments)]
        seats = min((each.style.seats for each in tournaments), default=free.seats)
        slowest = max((style for style in styles if style.seats == seats), key=lambda style: style.move_time_ms)
        bank_ms = max((each.time_bank_ms for each in tournaments), default=0)
        return replace(slowest, move_time_ms=max(style.move_time_ms for style in styles)), bank_ms

    def _count_try(self, check: Check) -> DueCheck | None:
        stored = self._db.get(DueCheck, keys.due_check(*check))
        if stored is None:
            return None
        self._db.commit([stored.put(due := replace(stored.value, tries=stored.value.tries + 1))])
        return due

    def _play(self, job: ContestGame, play: Play) -> None:
        tournament = self._tournaments.get(job.tournament_id)
        progress = self._tournaments.progress(tournament.id, scoring_teams(job.teams)[0]).value
        if not self._is_due(job, tournament, progress) or self._capacity.paused:
            return
        assert tournament.contest
        sides = tuple(_side(tournament, team) for team in job.teams)
        seed = game_seed(self._contests.master_seed(tournament.id), job.teams, job.number)
        game, conduct = play(self._order(sides, tournament.style, seed, tournament.contest.limits, tournament))
        for seat, side in enumerate(sides):
            game = game.with_seat(seat, version=side.sha256)
        try:
            for seat, each in enumerate(conduct):
                self._logs.write(game.id, seat, each.output, each.fault and each.fault.reason)
            game = self._games.archive_whole(game)
        except Conflict:
            raise Unavailable("Another game has taken this one's id.") from None
        if self._db.retry(lambda: self._store(job, game)):
            self._contests.advance(tournament.id)

    def _store(self, job: ContestGame, game: Game) -> bool:
        """Whether its teams have now played all of their games. Raises Conflict."""
        # The progress first: a disqualification that comes too late to be read here has changed it.
        stored = {team: self._tournaments.progress(job.tournament_id, team) for team in scoring_teams(job.teams)}
        tournament = self._tournaments.get(job.tournament_id)
        if not self._is_due(job, tournament, next(iter(stored.values())).value) or self._games.find(game.id):
            return False
        assert game.ending
        after = {
            team: replace(stored[team].value, fixtures=(*stored[team].value.fixtures, fixture))
            for team, fixture in fixtures_of(tournament, job.number, job.teams, game).items()
        }
        self._db.commit(
            [
                create(keys.game(game.id), replace(game, settled=True)),
                *list_as_ended(game, game.ending),
                *(own.put(after[team]) for team, own in stored.items()),
            ]
        )
        self._context.count("HandInGamesPlayed")

        def progress_of(team: int) -> Progress:
            return after.get(team) or self._tournaments.progress(tournament.id, team).value

        return not any(format_of(tournament).opponents(tournament, team, progress_of) for team in stored)

    def _is_due(self, job: ContestGame, tournament: Tournament, progress: Progress) -> bool:
        """`progress` is that of its first team that scores."""
        if tournament.has_tables:
            played = any((each.seating, each.number) == (job.teams, job.number) for each in progress.fixtures)
            has_changed = tables.seating(tournament, job.number) != job.teams
        else:
            played = any((each.opponent, each.number) == (job.teams[1], job.number) for each in progress.fixtures)
            has_changed = any(map(tournament.is_out, job.teams))
        return not (played or has_changed or tournament.has_closed(self._context.clock.now()))

    def _order(
        self, sides: tuple[Side, ...], style: Style, seed: str, limits: Limits, tournament: Tournament | None = None
    ) -> Order:
        terms = Terms(style.move_time_ms, style.id, tournament_id=tournament.id if tournament else None)
        rules, bank_ms = GAMES[style.game].rules_of(style.rules), tournament.time_bank_ms if tournament else 0
        return Order(self._games.new_id(), sides, terms, style.game, rules, seed, bank_ms, limits)


def _side(tournament: Tournament, number: int) -> Side:
    if number == STAND_IN:
        return Side(STAND_IN_BOT, None)
    team = tournament.teams[number]
    return Side(team.bot_id or team.name, team.version and team.version.sha256)


def _one_for_each_seed(games: Sequence[NextGame]) -> list[NextGame]:
    """Two copies of a bot that ran at once, in two seats of one seed, could signal their cards by their timing."""
    first: dict[tuple[str, int], NextGame] = {}
    for game in games:
        first.setdefault(seed_place(game.teams, game.number), game)
    return list(first.values())
