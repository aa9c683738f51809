"""Keeping a tournament up to date as bots enter, meet and finish."""

from dataclasses import replace
from typing import NamedTuple

from gamecore.arena.accounts.bots import Bot
from gamecore.arena.accounts.names import same_team_form
from gamecore.arena.context import Context
from gamecore.arena.lobby.capacity import Capacity
from gamecore.arena.play.effort import effort_of
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.refusals import NoGamesLeft, NotEntered
from gamecore.arena.storage.database import Stored
from gamecore.kit.outcome import points_of
from gamecore.referee.game import Game
from gamecore.referee.updates import Ending
from gamecore.store.base import Conflict, Put

from . import availability
from .chips import chips_won
from .formats import FORMATS, format_of
from .formats.base import ProgressOf
from .model import Entry, Fixture, Progress, Team, Tournament
from .tournaments import Tournaments

_REMOVED = "The host has removed this team from the tournament."


class Seating(NamedTuple):
    seat: int  # Of the team that asked.
    time_bank_ms: int
    writes: list[Put]


class House(NamedTuple):
    """A house bot that is ready to play, and its place if that is in a tournament."""

    name: str
    entry: Entry | None = None


class Opponents(NamedTuple):
    teams: frozenset[int] = frozenset()
    house: House | None = None  # One of them that need not be waited for.


class Pairing:
    def __init__(self, context: Context, tournaments: Tournaments, games: GameStore, capacity: Capacity) -> None:
        self._db = context.db
        self._clock = context.clock
        self._tournaments = tournaments
        self._games = games
        self._capacity = capacity

    def enter(self, stored: Stored[Tournament], bot: Bot) -> Entry:
        """The first of a team's bots to come is its entry for good. Raises Conflict."""
        if stored.value.contest:
            raise NotEntered("The arena plays this tournament itself. Hand in your bot with `croupier submit`.")
        stored = self._open(stored)
        tournament = stored.value
        index = _team_of(bot, tournament)
        if index is None:
            if not tournament.open_places:
                raise NotEntered(f"{bot.id} is not of a team in this tournament. A team signs up with its own invite.")
            index = len(tournament.teams)
            tournament = replace(tournament, open_places=tournament.open_places - 1)
            team = Team(bot.team or bot.id)
        else:
            team = tournament.teams[index]
        if team.removed:
            raise NotEntered(_REMOVED)
        if team.bot_id is None:
            self._db.commit(
                [stored.put(tournament.with_team(index, replace(team, bot_id=bot.id, user_id=bot.user_id)))]
            )
        elif team.bot_id != bot.id:
            raise NotEntered(f"This team has entered {team.bot_id}, and a team enters one bot.")
        return Entry(tournament.id, index)

    def opponents_left(self, entry: Entry) -> Opponents:
        """The teams that this one may meet now. Asking counts as waiting. Raises NoGamesLeft and Conflict."""
        now = self._clock.now()  # First, so that it is before the close.
        tournament, progress = (
            self._open(self._tournaments.stored(entry.tournament_id)).value,
            self._tournaments.progress(*entry),
        )
        if tournament.teams[entry.team].disqualified:
            raise NoGamesLeft("The host has disqualified this team.")
        if tournament.teams[entry.team].removed:
            raise NoGamesLeft(_REMOVED)
        opponents = format_of(tournament).opponents(tournament, entry.team, self._reader(tournament, progress))
        if opponents is None:
            raise NoGamesLeft("This bot has no games left to start in the tournament.")
        # A pause refuses new offers, so it must not add to the time of those that were already waiting.
        if availability.is_note_due(progress.value, tournament, now) and not self._capacity.paused:
            self._db.commit([progress.put(availability.after_waiting(progress.value, tournament, now))])
        if not tournament.has_started(now):
            return Opponents()
        houses = (
            House(tournament.teams[team].name, Entry(tournament.id, team))
            for team in tournament.baselines
            if team in opponents and tournament.teams[team].is_house
        )
        return Opponents(frozenset(opponents), next(houses, None))

    def seat(self, one: Entry, other: Entry, game_id: int) -> Seating:
        """The pairing's next game, for the commit that starts it. Raises Conflict."""
        # The progress first: a disqualification that comes too late to be read here has changed it.
        both = self._tournaments.progress(*one), self._tournaments.progress(*other)
        tournament, teams = self._tournaments.get(one.tournament_id), (one.team, other.team)
        game = FORMATS[tournament.format].next_game(tournament, teams, self._reader(tournament, *both))
        now = self._clock.now()
        if game is None or any(map(tournament.is_out, teams)) or tournament.has_closed(now):
            raise Conflict
        writes = []
        for stored, opponent in zip(both, reversed(teams), strict=True):
            if tournament.teams[stored.value.team].is_house:  # Every team would be writing that one item at once.
                continue
            progress = availability.after_waiting(stored.value, tournament, now)
            fixtures = (*progress.fixtures, Fixture(opponent, game.number, game_id))
            writes.append(stored.put(replace(progress, fixtures=fixtures)))
        return Seating(game.teams.index(one.team), tournament.time_bank_ms, writes)

    def _progress_by_seat(self, tournament: Tournament, game: Game) -> list[Stored[Progress]]:
        teams = {team.bot_id: index for index, team in enumerate(tournament.teams)}
        return [self._tournaments.progress(tournament.id, teams[seat.name]) for seat in game.seats]

    def results(self, game: Game, ending: Ending) -> list[Put]:
        """For the game's settlement. A game that the host has voided is in no team's progress, and scores nothing."""
        if game.terms.tournament_id is None:
            return []
        moves, tournament = self._games.moves(game), self._tournaments.stored(game.terms.tournament_id).value
        writes = []
        for seat, stored in enumerate(self._progress_by_seat(tournament, game)):
            if game.seats[seat].kind == "house":
                continue
            points, effort = points_of(ending.ranks, seat), effort_of(game, seat)
            chips = chips_won(tournament, game.state, seat)
            timed_out = any(seat in each.seats and each.reason == "timeout" for each in game.forfeits)
            fixtures = tuple(
                each._replace(points=points, effort=effort, timed_out=timed_out, chips=chips)
                if each.game_id == game.id
                else each
                for each in stored.value.fixtures
            )
            progress = availability.after_playing(stored.value, tournament, game, seat, moves)
            writes.append(stored.put(replace(progress, fixtures=fixtures)))
        return writes

    def _reader(self, tournament: Tournament, *known: Stored[Progress]) -> ProgressOf:
        """What the caller has read is not read again, as its writes are conditional on it."""
        by_team = {stored.value.team: stored for stored in known}
        return lambda team: (by_team.get(team) or self._tournaments.progress(tournament.id, team)).value

    def _open(self, stored: Stored[Tournament]) -> Stored[Tournament]:
        if stored.value.has_closed(self._clock.now()):
            raise NoGamesLeft("The tournament has closed.")
        return stored


def _team_of(bot: Bot, tournament: Tournament) -> int | None:
    """A user may have spent several teams' invites. It plays for the first of them that it entered."""
    name = bot.team and same_team_form(bot.team)
    claims = (
        [team.bot_id == bot.id for team in tournament.teams],
        [team.user_id == bot.user_id for team in tournament.teams],
        [not team.user_id and team.name == bot.team and not team.removed for team in tournament.teams],
        [not team.user_id and same_team_form(team.name) == name for team in tournament.teams],
    )
    return next((claim.index(True) for claim in claims if True in claim), None)
