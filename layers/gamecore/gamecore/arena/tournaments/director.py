"""What the host does to a tournament."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gamecore.arena.accounts.names import same_team_form
from gamecore.arena.context import Context
from gamecore.arena.hand_ins.contests import Contests
from gamecore.arena.lobby.offers import TOURNAMENT_FRESHNESS_MS, Offer, tournament_queue
from gamecore.arena.play.deadlines import Deadlines
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.play.listings import list_as_ended
from gamecore.arena.refusals import BadTournament, UnknownGame
from gamecore.arena.results.ratings import Ratings
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored, create
from gamecore.kit.style import Style
from gamecore.store.base import Unavailable, Write

from .baselines import Baselines, house_baseline
from .chips import walkover_chips
from .formats import FORMATS, format_of
from .formats.bracket import FEWEST_FOR_THIRD_PLACE
from .model import KNOCKOUT, TOURNAMENT_ID, Progress, RankBy, Round, Team, Tournament
from .pairing import Pairing
from .seeding import seeded_teams
from .tournaments import Tournaments

MAX_TEAMS = 100
MAX_GAMES = 10_000
GAMES_PER_PAIRING = 2
MAX_GAMES_PER_PAIRING = 200
MAX_TIME_BANK_MS = 3_600_000
MAX_NAME_LENGTH = 60
MAX_LADDER_ID_LENGTH = 33  # A round's id adds a hyphen and its number.
SHORTEST_ROUND_MS = 60_000


class HandIns(NamedTuple):
    """For a tournament that the arena plays itself. With no teams and no open places, it is for all who hand in."""

    every_ms: int | None = None  # For a ladder.
    line_up: Sequence[Team] = ()  # The teams and baselines with their versions, if the host has chosen those.


class SeedsFrom(NamedTuple):
    tournament_id: str
    top: int | None = None  # By default, all of its teams.


class Director:
    def __init__(
        self,
        context: Context,
        tournaments: Tournaments,
        pairing: Pairing,
        games: GameStore,
        deadlines: Deadlines,
        contests: Contests,
        ratings: Ratings,
        baselines: Baselines,
    ) -> None:
        self._backend = context.backend
        self._contests = contests
        self._ratings = ratings
        self._baselines = baselines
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
        starts_at: int = 0,  # A time that has passed means now.
        name: str | None = None,
        teams: Sequence[str] = (),
        open_places: int = 0,
        games_per_pairing: int | None = GAMES_PER_PAIRING,  # With None, larger tables get as many as their teams need.
        time_bank_ms: int = 0,
        format_name: str = Tournament.format,
        seeds_from: SeedsFrom | None = None,  # Instead of `teams`.
        third_place: bool = False,
        hand_ins: HandIns | None = None,
        baselines: Sequence[str] = (),  # Bots' ids.
        rank_by: RankBy = "points",
    ) -> Tournament:
        now = self._clock.now()
        if not TOURNAMENT_ID.fullmatch(tournament_id):
            raise BadTournament(
                "An id has 1 to 40 letters, digits, '-', '_' or '.', and starts with a letter or digit."
            )
        if closes_at <= now:
            raise BadTournament("The close must be in the future.")
        if closes_at <= starts_at:
            raise BadTournament("The close must come after the start.")
        if house := next(filter(None, map(house_baseline, () if hand_ins and hand_ins.line_up else teams)), None):
            raise BadTournament(f"{house.name} is a house bot, and not a team. Enter it with --baseline.")
        _check_seats(style, format_name, hand_ins)
        ranked = self._seeded(seeds_from) if seeds_from else tuple(map(Team, teams))
        tournament = Tournament(
            id=tournament_id,
            name=name or tournament_id,
            style=replace(style, stake=0, prize=0),
            games_per_pairing=GAMES_PER_PAIRING if games_per_pairing is None else games_per_pairing,
            time_bank_ms=time_bank_ms,
            created_at=now,
            closes_at=closes_at,
            teams=ranked + self._baselines_for(baselines, style, is_contest=bool(hand_ins)),
            open_places=open_places,
            opened_at=now,
            format=format_name,
            third_place=third_place,
            starts_at=max(now, starts_at),
            rank_by=rank_by,
            walkover_chips=walkover_chips(style) if rank_by == "chips" else 0,
        )
        if format_name == KNOCKOUT:
            _check_knockout(tournament, hand_ins)
        writes: list[Write] = []
        if hand_ins:
            fits_length = games_per_pairing is None and tournament.has_tables
            tournament, writes = self._as_contest(tournament, hand_ins, fits_length)
        self._baselines.check(tournament)
        _check(tournament)

        def attempt() -> None:
            if self._db.get(Tournament, keys.tournament(tournament_id)):
                raise BadTournament(f"There is already a tournament called {tournament_id}.")
            if hand_ins:
                self._backend.wake(tournament.starts_at)
            self._db.commit([create(keys.tournament(tournament_id), tournament), *writes])

        self._db.retry(attempt)
        return self._contests.advance(tournament_id)[0] if hand_ins else tournament

    def add_team(self, tournament_id: str, name: str, *, is_baseline: bool = False) -> Tournament:
        """To a ladder, it is added from the next round on. One that was removed comes back to its place."""

        def attempt() -> Tournament:
            stored = self._tournaments.stored(self._with_later_rounds(tournament_id)[-1])
            self._require_open_draw(stored.value)
            teams = stored.value.teams
            new = Team(name)
            if is_baseline:
                [new] = self._baselines_for([name], stored.value.style, is_contest=bool(stored.value.contest))
            same = [
                index for index, team in enumerate(teams) if team.baseline == is_baseline and _is_called(team, name)
            ]
            index = next((index for index in same if teams[index].removed), len(teams))
            if is_baseline and same and index == len(teams):
                raise BadTournament(f"{new.name} is a baseline of that tournament already.")
            team = replace(teams[index], removed=False) if index < len(teams) else new
            tournament = stored.value.with_team(index, team)
            if tournament.contest:
                if tournament.contest.has_started:
                    raise BadTournament("That tournament has started, and its teams and their versions are fixed.")
                tournament = _with_places_that_fit(tournament)
            self._baselines.check(tournament)
            _check(tournament)
            self._db.commit([stored.put(tournament)])
            return tournament

        return self._db.retry(attempt)

    def remove_team(self, tournament_id: str, name: str) -> tuple[Tournament, Team]:
        """One that has started no game, as if it had never been entered. From a ladder, from the next round on."""
        last_id = self._with_later_rounds(tournament_id)[-1]
        index = _index_of(self._tournaments.get(last_id), name)

        def attempt() -> Team:
            stored, progress = self._tournaments.stored(last_id), self._tournaments.progress(last_id, index)
            if index >= len(stored.value.teams) or not _is_called(team := stored.value.teams[index], name):
                raise BadTournament("That tournament has just started. Give the command again.")
            self._require_open_draw(stored.value)
            others = self._tournaments.every_progress(stored.value) if team.baseline else []
            if progress.value.fixtures or any(game.opponent == index for each in others for game in each.fixtures):
                raise BadTournament(f"{team.name} has started to play, so it can only be disqualified.")
            tournament = stored.value.with_team(index, replace(team, removed=True))
            _check(tournament)
            # Writing its progress, unchanged, turns back a match that is about to be committed.
            self._db.commit([*self._change(stored, tournament), progress.put(progress.value)])
            return team

        team = self._db.retry(attempt)
        return self._contests.advance(last_id)[0], team

    def set_close(self, tournament_id: str, closes_at: int) -> Tournament:
        """A time in the future opens a closed tournament again. One in the past closes it now.

        It is also the close of a ladder's later rounds, and none starts after it.
        """
        changed = [self._set_close(each, closes_at) for each in reversed(self._with_later_rounds(tournament_id))]
        return changed[-1]

    def _set_close(self, tournament_id: str, closes_at: int) -> Tournament:
        def attempt() -> Tournament:
            stored, now = self._tournaments.stored(tournament_id), self._clock.now()
            was_closed = stored.value.has_closed(now)
            has_run_its_course = was_closed and now < stored.value.closes_at
            if has_run_its_course:
                return stored.value
            if was_closed and closes_at <= now:  # The close stands, even if it fell in downtime.
                return self._db.replace(stored, replace(stored.value, close_set_at=now), None, ()).value
            opened_at = now if was_closed else stored.value.opened_at
            tournament = replace(
                stored.value,
                closes_at=max(closes_at, now),
                opened_at=opened_at,
                fixed_claims=(),
                close_set_at=now,
                paused_at=now if stored.value.paused_at is not None and closes_at > now else None,
            )
            self._db.commit(self._change(stored, tournament))
            return tournament

        self._db.retry(attempt)
        return self._contests.advance(tournament_id)[0]

    def void(self, tournament_id: str, game_id: int) -> None:
        """Strike a game off, so that its teams are paired again."""

        def attempt() -> None:
            stored, game = self._tournaments.stored(tournament_id), self._games.get(game_id).value
            if game.terms.tournament_id != stored.value.id:
                raise UnknownGame("That game is not one of this tournament's.")
            if game_id in stored.value.voided:
                return
            writes = self._change(stored, replace(stored.value, voided=(*stored.value.voided, game_id)))
            names = {seat.name for seat in game.seats}
            for number in (number for number, team in enumerate(stored.value.teams) if team.bot_id in names):
                progress = self._tournaments.progress(stored.value.id, number)
                others = tuple(fixture for fixture in progress.value.fixtures if fixture.game_id != game_id)
                writes.append(progress.put(replace(progress.value, fixtures=others)))
            # Read last, as the players keep changing it. One commit, or a voided game could run on and be rated.
            latest = self._deadlines.current(game_id)
            if ending := latest.value.ending:
                if not latest.value.settled:  # Settling would list it again, as it was.
                    raise Unavailable("The game has ended, and could not be settled yet.")
                writes += self._ratings.after_ruling(latest.value, counts=False)
                self._db.commit([*writes, *list_as_ended(latest.value, ending, voided_later=True)])
            else:
                stopped = latest.value.after_forfeit(frozenset(range(len(game.seats))), "void", self._clock.now())
                self._games.commit(latest, stopped, writes)

        self._db.retry(attempt)
        self._deadlines.try_to_settle(game_id)
        self._contests.advance(tournament_id)

    def set_disqualified(self, tournament_id: str, name: str, disqualified: bool) -> Team:
        """`name` is the team's or its bot's. Its running games end at once, and its others come off the ratings."""
        index = _index_of(self._tournaments.get(tournament_id), name)

        def attempt() -> tuple[Team, Progress]:
            stored, progress = self._tournaments.stored(tournament_id), self._tournaments.progress(tournament_id, index)
            team = replace(stored.value.teams[index], disqualified=disqualified)
            # Writing its progress, unchanged, turns back a match that is about to be committed.
            self._db.commit([*self._change(stored, stored.value.with_team(index, team)), progress.put(progress.value)])
            return team, progress.value

        team, progress = self._db.retry(attempt)
        self._contests.advance(tournament_id)
        if disqualified:
            for fixture in progress.fixtures:
                if fixture.points is None:
                    self._put_out(fixture.game_id, team)
        if not self._tournaments.get(tournament_id).contest:  # Hand-ins' games are not rated.
            for fixture in progress.fixtures:
                self._rate_as_ruled(tournament_id, fixture.game_id)
        return team

    def waiting_teams(self, tournament: Tournament) -> set[int]:
        """Those with an offer that could be matched now."""
        offers = (stored.value for stored in self._db.query(Offer, keys.queue(tournament_queue(tournament.id))))
        fresh_from = self._clock.now() - TOURNAMENT_FRESHNESS_MS
        return {offer.entry.team for offer in offers if offer.entry and offer.asked_at >= fresh_from}

    def ready_teams(self, tournament: Tournament) -> list[Team]:
        """Before the start: those whose bots are waiting, or that have a good version and a place."""
        if tournament.contest:
            teams = [team for team in self._contests.line_up(tournament)[: tournament.places] if team.version]
        else:
            waiting = self.waiting_teams(tournament)
            teams = [tournament.teams[number] for number in tournament.ranked if number in waiting]
        return [team for team in teams if not team.disqualified]

    def _baselines_for(self, bot_ids: Sequence[str], style: Style, *, is_contest: bool) -> tuple[Team, ...]:
        baselines = self._baselines.named(bot_ids)
        for each in baselines:
            if is_contest and not (each.is_house or self._contests.has_handed_in(each, style.game)):
                raise BadTournament(
                    f"{each.name} has no good version for {style.game}. Hand one in with `croupier submit` first."
                )
        return baselines

    def _seeded(self, seeds_from: SeedsFrom) -> tuple[Team, ...]:
        now = self._clock.now()  # First, so that standings that were read before a close don't pass for final.
        return seeded_teams(*self._tournaments.standings(seeds_from.tournament_id), seeds_from.top, now)

    def _require_open_draw(self, tournament: Tournament) -> None:
        """A team more or fewer changes who meets whom. A game that starts meanwhile is at worst set aside."""
        if tournament.format == KNOCKOUT and any(
            each.fixtures for each in self._tournaments.every_progress(tournament)
        ):
            raise BadTournament("That knock-out is under way, so its draw is fixed. A team can still be disqualified.")

    def _as_contest(
        self, tournament: Tournament, hand_ins: HandIns, fits_length: bool
    ) -> tuple[Tournament, list[Write]]:
        now, each = tournament.created_at, tournament.games_per_pairing
        if each % 2:
            seats = "every seat" if tournament.has_tables else "both seats"
            raise BadTournament(f"Each seed is played from {seats}, so a pairing's games can't be {each}.")
        if hand_ins.every_ms is not None:
            if hand_ins.every_ms < SHORTEST_ROUND_MS:
                raise BadTournament("A ladder's rounds are at least a minute apart.")
            if len(tournament.id) > MAX_LADDER_ID_LENGTH:
                raise BadTournament(f"A ladder's id has at most {MAX_LADDER_ID_LENGTH} characters.")
        ladder_round = Round(tournament.id, hand_ins.every_ms) if hand_ins.every_ms else None
        tournament, writes = self._contests.announce(tournament, ladder_round, fits_length=fits_length)
        if not tournament.places:
            tournament = _with_places_that_fit(replace(tournament, open_places=MAX_TEAMS))
        if tournament.starts_at == now and not (hand_ins.every_ms or self._contests.has_entrants(tournament)):
            game = tournament.style.game
            raise BadTournament(f"Fewer than two teams have handed in a bot for {game}. Give it a later start.")
        return self._contests.started(tournament, hand_ins.line_up) if hand_ins.line_up else tournament, writes

    def _change(self, stored: Stored[Tournament], tournament: Tournament) -> list[Write]:
        tournament, writes = self._contests.reopened(tournament)
        return [stored.put(tournament), *writes]

    def _with_later_rounds(self, tournament_id: str) -> list[str]:
        """Its id, and those of its ladder's later rounds that have not ended, in order."""
        contest = self._tournaments.get(tournament_id).contest
        if not (contest and (own := contest.round)):
            return [tournament_id]
        unended = (self._tournaments.get(each) for each in self._contests.unended())
        rounds = [(each.contest.round, each.id) for each in unended if each.contest and each.contest.round]
        return [
            tournament_id,
            *(id for other, id in sorted(rounds) if other.ladder_id == own.ladder_id and other > own),
        ]

    def _rate_as_ruled(self, tournament_id: str, game_id: int) -> None:
        def attempt() -> None:
            game, stored = self._deadlines.current(game_id).value, self._tournaments.stored(tournament_id)
            if game.ending and not game.settled:  # Settling would rate it afterwards.
                raise Unavailable("A game has ended, and could not be settled yet.")
            out = {team.bot_id for team in stored.value.teams if team.disqualified}
            counts = game_id not in stored.value.voided and out.isdisjoint(seat.name for seat in game.seats)
            if writes := self._ratings.after_ruling(game, counts=counts):
                # Writing the tournament, unchanged, turns this back if another ruling has come in between.
                self._db.commit([stored.put(stored.value), *writes])

        self._db.retry(attempt)

    def _put_out(self, game_id: int, team: Team) -> None:
        def attempt() -> None:
            stored = self._deadlines.current(game_id)
            game = stored.value
            if not game.ending:
                seats = frozenset(index for index, seat in enumerate(game.seats) if seat.name == team.bot_id)
                self._games.save(stored, game.after_forfeit(seats, "disqualified", self._clock.now()))

        self._db.retry(attempt)
        self._deadlines.try_to_settle(game_id)


def _with_places_that_fit(tournament: Tournament) -> Tournament:
    while tournament.open_places and tournament.places > 2:
        if tournament.places <= MAX_TEAMS and format_of(tournament).game_count(tournament) <= MAX_GAMES:
            break
        tournament = replace(tournament, open_places=tournament.open_places - 1)
    return tournament


def _check_seats(style: Style, format_name: str, hand_ins: HandIns | None) -> None:
    if style.seats > 2 and (format_name == KNOCKOUT or not hand_ins):
        kind = "A knock-out" if format_name == KNOCKOUT else "An online tournament"
        raise BadTournament(
            f"{kind} takes 2 seats, and style {style.id} has {style.seats}. Only a round robin of hand-ins takes more. "
            "Choose a style for two with --style."
        )


def _check_knockout(tournament: Tournament, hand_ins: HandIns | None) -> None:
    if tournament.open_places or not tournament.teams:
        raise BadTournament("A knock-out needs its seeds, from a roster or another tournament, and has no open places.")
    if tournament.rank_by == "chips":
        raise BadTournament("A knock-out's ties go by games won, so it can't rank by chips.")
    if hand_ins and hand_ins.every_ms:
        raise BadTournament("A ladder's rounds are round robins, so a knock-out can't be repeated.")
    if tournament.third_place and tournament.places < FEWEST_FOR_THIRD_PLACE:
        raise BadTournament(f"A match for third place needs {FEWEST_FOR_THIRD_PLACE} teams, not {tournament.places}.")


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
    for team in (tournament.teams[index] for index in tournament.entered):
        if same_team_form(team.name) in seen and not team.user_id:
            raise BadTournament(f"The team {team.name!r} would be in the tournament twice.")
        seen.add(same_team_form(team.name))


def _is_called(team: Team, name: str) -> bool:
    return same_team_form(name) in (same_team_form(team.name), team.bot_id and team.bot_id.lower())


def _index_of(tournament: Tournament, name: str) -> int:
    found = [index for index in tournament.entered if _is_called(tournament.teams[index], name)]
    if len({tournament.teams[index].name for index in found}) > 1:  # Its very spelling then chooses.
        found = [index for index in found if tournament.teams[index].name == name] or found
    if not found:
        raise BadTournament(f"No team or bot in {tournament.id} is called {name!r}.")
    if len(found) > 1:
        choices = " and ".join(f"{tournament.teams[i].name!r} (bot {tournament.teams[i].bot_id})" for i in found)
        raise BadTournament(f"{name!r} could mean {choices}. Use its other name.")
    return found[0]
