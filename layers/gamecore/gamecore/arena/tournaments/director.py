"""What the host does to a tournament."""

from collections.abc import Sequence
from dataclasses import replace

from gamecore.arena.accounts.names import same_name_form
from gamecore.arena.context import Context
from gamecore.arena.lobby.offers import TOURNAMENT_FRESHNESS_MS, Offer, tournament_queue
from gamecore.arena.play.deadlines import Deadlines
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.refusals import BadTournament, UnknownGame
from gamecore.arena.results.listings import list_as_ended
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import create
from gamecore.kit.style import Style
from gamecore.store.base import Unavailable

from .formats import FORMATS, format_of
from .model import TOURNAMENT_ID, Progress, Team, Tournament
from .pairing import Pairing
from .tournaments import Tournaments

MAX_TEAMS = 100
MAX_GAMES = 10_000
MAX_GAMES_PER_PAIRING = 200
MAX_TIME_BANK_MS = 3_600_000
MAX_NAME_LENGTH = 60


class Director:
    def __init__(
        self, context: Context, tournaments: Tournaments, pairing: Pairing, games: GameStore, deadlines: Deadlines
    ) -> None:
        self._db = context.db
        self._clock = context.clock
        self._tournaments = tournaments
        self._pairing = pairing
        self._games = games
        self._deadlines = deadlines

    def create(
        self,
        tournament_id: str,
        style: Style,
        closes_at: int,
        *,
        name: str | None = None,
        teams: Sequence[str] = (),
        open_places: int = 0,
        games_per_pairing: int = 2,
        time_bank_ms: int = 0,
        format_name: str = Tournament.format,
    ) -> Tournament:
        now = self._clock.now()
        if not TOURNAMENT_ID.fullmatch(tournament_id):
            raise BadTournament(
                "An id has 1 to 40 letters, digits, '-', '_' or '.', and starts with a letter or digit."
            )
        if closes_at <= now:
            raise BadTournament("The close must be in the future.")
        tournament = Tournament(
            id=tournament_id,
            name=name or tournament_id,
            style=replace(style, stake=0, prize=0),
            games_per_pairing=games_per_pairing,
            time_bank_ms=time_bank_ms,
            created_at=now,
            closes_at=closes_at,
            teams=tuple(map(Team, teams)),
            open_places=open_places,
            opened_at=now,
            format=format_name,
        )
        _check(tournament)

        def attempt() -> None:
            if self._db.get(Tournament, keys.tournament(tournament_id)):
                raise BadTournament(f"There is already a tournament called {tournament_id}.")
            self._db.commit([create(keys.tournament(tournament_id), tournament)])

        self._db.retry(attempt)
        return tournament

    def add_team(self, tournament_id: str, name: str) -> Tournament:
        def attempt() -> Tournament:
            stored = self._tournaments.stored(tournament_id)
            tournament = stored.value.with_team(len(stored.value.teams), Team(name))
            _check(tournament)
            self._db.commit([stored.put(tournament)])
            return tournament

        return self._db.retry(attempt)

    def set_close(self, tournament_id: str, closes_at: int) -> Tournament:
        """A time in the future opens a closed tournament again. One in the past closes it now."""

        def attempt() -> Tournament:
            stored, now = self._tournaments.stored(tournament_id), self._clock.now()
            was_closed = stored.value.has_closed(now)
            if was_closed and closes_at <= now:
                return stored.value
            opened_at = now if was_closed else stored.value.opened_at
            tournament = replace(stored.value, closes_at=max(closes_at, now), opened_at=opened_at, fixed_claims=())
            self._db.commit([stored.put(tournament)])
            return tournament

        return self._db.retry(attempt)

    def void(self, tournament_id: str, game_id: int) -> None:
        """Strike a game off, so that its teams are paired again."""

        def attempt() -> None:
            stored, game = self._tournaments.stored(tournament_id), self._games.get(game_id).value
            if game.terms.tournament_id != stored.value.id:
                raise UnknownGame("That game is not one of this tournament's.")
            if game_id in stored.value.voided:
                return
            writes = [stored.put(replace(stored.value, voided=(*stored.value.voided, game_id)))]
            for progress in self._pairing.progress_by_seat(stored.value, game):
                others = tuple(fixture for fixture in progress.value.fixtures if fixture.game_id != game_id)
                writes.append(progress.put(replace(progress.value, fixtures=others)))
            # Read last, as the players keep changing it. One commit, or a voided game could run on and be rated.
            latest = self._deadlines.current(game_id)
            if ending := latest.value.ending:
                if not latest.value.settled:  # Settling would list it again, as it was.
                    raise Unavailable("The game has ended, and could not be settled yet.")
                self._db.commit([*writes, *list_as_ended(latest.value, ending, voided_later=True)])
            else:
                stopped = latest.value.after_forfeit(frozenset(range(len(game.seats))), "void", self._clock.now())
                self._games.commit(latest, stopped, writes)

        self._db.retry(attempt)
        self._deadlines.try_to_settle(game_id)

    def set_disqualified(self, tournament_id: str, name: str, disqualified: bool) -> Team:
        """`name` is the team's or its bot's. Its running games end at once."""
        index = _index_of(self._tournaments.get(tournament_id), name)

        def attempt() -> tuple[Team, Progress]:
            stored, progress = self._tournaments.stored(tournament_id), self._tournaments.progress(tournament_id, index)
            team = replace(stored.value.teams[index], disqualified=disqualified)
            # Writing its progress, unchanged, turns back a match that is about to be committed.
            self._db.commit([stored.put(stored.value.with_team(index, team)), progress.put(progress.value)])
            return team, progress.value

        team, progress = self._db.retry(attempt)
        if disqualified:
            for fixture in progress.fixtures:
                if fixture.points is None:
                    self._put_out(fixture.game_id, team)
        return team

    def waiting_teams(self, tournament: Tournament) -> set[int]:
        """Those with an offer that could be matched now."""
        offers = (stored.value for stored in self._db.query(Offer, keys.queue(tournament_queue(tournament.id))))
        fresh_from = self._clock.now() - TOURNAMENT_FRESHNESS_MS
        return {offer.entry.team for offer in offers if offer.entry and offer.asked_at >= fresh_from}

    def _put_out(self, game_id: int, team: Team) -> None:
        def attempt() -> None:
            stored = self._deadlines.current(game_id)
            game = stored.value
            if not game.ending:
                seats = frozenset(index for index, seat in enumerate(game.seats) if seat.name == team.bot_id)
                self._games.save(stored, game.after_forfeit(seats, "disqualified", self._clock.now()))

        self._db.retry(attempt)
        self._deadlines.try_to_settle(game_id)


def _check(tournament: Tournament) -> None:
    if tournament.format not in FORMATS:
        raise BadTournament(f"There is no format called {tournament.format[:60]!r}. Choose from: {', '.join(FORMATS)}.")
    places, each = tournament.places, tournament.games_per_pairing
    if tournament.open_places < 0 or not 2 <= places <= MAX_TEAMS:
        raise BadTournament(f"A tournament has 2 to {MAX_TEAMS} teams, not {places}.")
    if not 1 <= each <= MAX_GAMES_PER_PAIRING:
        raise BadTournament(f"A pairing has 1 to {MAX_GAMES_PER_PAIRING} games, not {each}.")
    if (games := format_of(tournament).game_count(tournament)) > MAX_GAMES:
        raise BadTournament(f"That makes {games:,} games, and a tournament has at most {MAX_GAMES:,}.")
    if not 0 <= tournament.time_bank_ms <= MAX_TIME_BANK_MS:
        raise BadTournament("A time bank is at most an hour.")
    for name in (tournament.name, *(team.name for team in tournament.teams)):
        if not name.strip() or len(name) > MAX_NAME_LENGTH:
            raise BadTournament(f"A name has 1 to {MAX_NAME_LENGTH} characters, and {name[:80]!r} does not.")
    seen: set[str] = set()
    for team in tournament.teams:
        if same_name_form(team.name) in seen and not team.user_id:
            raise BadTournament(f"The team {team.name!r} would be in the tournament twice.")
        seen.add(same_name_form(team.name))


def _index_of(tournament: Tournament, name: str) -> int:
    found = [
        index
        for index, team in enumerate(tournament.teams)
        if same_name_form(name) in (same_name_form(team.name), team.bot_id and team.bot_id.lower())
    ]
    if not found:
        raise BadTournament(f"No team or bot in {tournament.id} is called {name!r}.")
    if len(found) > 1:
        choices = " and ".join(f"{tournament.teams[i].name!r} (bot {tournament.teams[i].bot_id})" for i in found)
        raise BadTournament(f"{name!r} could mean {choices}. Use its other name.")
    return found[0]
