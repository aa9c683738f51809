"""Reading tournaments, and keeping their cards as bots enter, meet and finish."""

from dataclasses import replace
from typing import NamedTuple

from gamecore.arena.accounts.bots import Bot
from gamecore.arena.accounts.names import same_name_form
from gamecore.arena.context import Context
from gamecore.arena.lobby.capacity import Capacity
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.refusals import NoGamesLeft, NotEntered, UnknownTournament
from gamecore.arena.results.effort import effort_of
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored
from gamecore.referee.game import Game
from gamecore.referee.updates import Ending
from gamecore.store.base import Conflict, Put

from . import availability, untimed
from .model import TOURNAMENT_ID, Card, Entry, Fixture, Team, Tournament, first_seat
from .standings import Standing, standings


class Booking(NamedTuple):
    seat: int  # Of the team that asked.
    time_bank_ms: int
    writes: list[Put]


class Tournaments:
    def __init__(self, context: Context, games: GameStore, capacity: Capacity) -> None:
        self._db = context.db
        self._clock = context.clock
        self._games = games
        self._capacity = capacity

    def stored(self, tournament_id: str) -> Stored[Tournament]:
        known = TOURNAMENT_ID.fullmatch(tournament_id) and self._db.get(Tournament, keys.tournament(tournament_id))
        if not known:
            raise UnknownTournament("There is no tournament with that id. /arena/tournaments lists them.")
        return known

    def get(self, tournament_id: str) -> Tournament:
        return self.stored(tournament_id).value

    def page(self, limit: int, after: str | None = None) -> tuple[list[Tournament], str | None]:
        """In order of id, and the `after` of the next page if there is one."""
        return self._db.page(Tournament, keys.tournament(), limit, after)

    def card(self, tournament_id: str, team: int) -> Stored[Card]:
        return self._db.get_or(Card(team), keys.card(tournament_id, team))

    def standings(self, tournament_id: str) -> tuple[Tournament, list[Standing]]:
        tournament, cards = self._with_cards(tournament_id)
        return tournament, standings(tournament, cards, self._clock.now())

    def available_times(self, tournament_id: str) -> dict[int, int]:
        """In milliseconds, for each team that has a claim to unplayed games by its time."""
        tournament, cards = self._with_cards(tournament_id)
        if tournament.timed_from is None:
            return {}
        claims = {card.team: availability.claim_of(tournament, card) for card in cards}
        return {team: claim.available_ms for team, claim in claims.items() if claim}

    def timed(self, tournament: Tournament) -> Tournament:
        """With its availability timed, for the caller to commit if it is open or opens again. Raises Conflict."""
        if tournament.timed_from is not None:
            return tournament
        for index, team in enumerate(tournament.teams):
            card = self.card(tournament.id, index)
            if (checked := untimed.with_efforts(card.value, team.bot_id, self._games)) != card.value:
                self._db.commit([card.put(checked)])
        return untimed.timed(tournament, self._clock.now())

    def enter(self, stored: Stored[Tournament], bot: Bot) -> Entry:
        """The first of a team's bots to come is its entry for good. Raises Conflict."""
        stored = self._open(stored)
        tournament = stored.value
        index = next((index for index, team in enumerate(tournament.teams) if _is_team_of(bot, team)), None)
        if index is None:
            if not tournament.open_places:
                raise NotEntered(f"{bot.id} is not of a team in this tournament. A team signs up with its own invite.")
            index = len(tournament.teams)
            tournament = replace(tournament, open_places=tournament.open_places - 1)
            team = Team(bot.team or bot.id)
        else:
            team = tournament.teams[index]
        if team.bot_id is None:
            self._db.commit(
                [stored.put(tournament.with_team(index, replace(team, bot_id=bot.id, user_id=bot.user_id)))]
            )
        elif team.bot_id != bot.id:
            raise NotEntered(f"This team has entered {team.bot_id}, and a team enters one bot.")
        return Entry(tournament.id, index)

    def opponents_left(self, entry: Entry) -> set[int]:
        """The teams that this one has yet to meet. Asking counts as waiting. Raises NoGamesLeft and Conflict."""
        now = self._clock.now()  # First, so that it is before the close.
        tournament, card = self._open(self.stored(entry.tournament_id)).value, self.card(*entry)
        if tournament.teams[entry.team].disqualified:
            raise NoGamesLeft("The host has disqualified this team.")
        opponents = {index for index, team in enumerate(tournament.teams) if not team.disqualified}
        opponents -= {entry.team, *card.value.finished_with(tournament.games_per_pairing)}
        if not (opponents or tournament.open_places):
            raise NoGamesLeft("This bot has no games left to start in the tournament.")
        # A pause refuses new offers, so it must not add to the time of those that were already waiting.
        if availability.is_note_due(card.value, tournament, now) and not self._capacity.paused:
            self._db.commit([card.put(availability.after_waiting(card.value, tournament, now))])
        return opponents

    def book(self, one: Entry, other: Entry, game_id: int) -> Booking:
        """The pairing's next game, for the commit that starts it. Raises Conflict."""
        # The cards first: a disqualification that comes too late to be read here has changed one of them.
        cards, tournament = (self.card(*one), self.card(*other)), self.get(one.tournament_id)
        numbers = cards[0].value.numbers_left(other.team, tournament.games_per_pairing)
        disqualified = any(tournament.teams[entry.team].disqualified for entry in (one, other))
        now = self._clock.now()
        if not numbers or disqualified or tournament.has_closed(now):
            raise Conflict
        writes = []
        for stored, opponent in zip(cards, (other, one), strict=True):
            card = availability.after_waiting(stored.value, tournament, now)
            fixtures = (*card.fixtures, Fixture(opponent.team, numbers[0], game_id))
            writes.append(stored.put(replace(card, fixtures=fixtures)))
        seat = 0 if first_seat(one.team, other.team, numbers[0]) == one.team else 1
        return Booking(seat, tournament.time_bank_ms, writes)

    def cards_of(self, tournament: Tournament, game: Game) -> list[Stored[Card]]:
        """By seat."""
        teams = {team.bot_id: index for index, team in enumerate(tournament.teams)}
        return [self.card(tournament.id, teams[seat.name]) for seat in game.seats]

    def results(self, game: Game, ending: Ending) -> list[Put]:
        """For the game's settlement. A game that the host has voided is on no card, and scores nothing."""
        if game.terms.tournament_id is None:
            return []
        moves, tournament = self._games.moves(game), self.get(game.terms.tournament_id)
        writes = []
        for seat, stored in enumerate(self.cards_of(tournament, game)):
            points, effort = 0.5 if ending.winner is None else float(ending.winner == seat), effort_of(game, seat)
            fixtures = tuple(
                each._replace(points=points, effort=effort) if each.game_id == game.id else each
                for each in stored.value.fixtures
            )
            if tournament.timed_from is None:
                card = untimed.after_playing(stored.value, seat, ending)
            else:
                card = availability.after_playing(stored.value, tournament, game, seat, moves)
            writes.append(stored.put(replace(card, fixtures=fixtures)))
        return writes

    def _with_cards(self, tournament_id: str) -> tuple[Tournament, list[Card]]:
        # The cards first: a team is entered before any card names it.
        valid = TOURNAMENT_ID.fullmatch(tournament_id)
        cards = (
            {card.value.team: card.value for card in self._db.query(Card, keys.card(tournament_id))} if valid else {}
        )
        tournament = self.get(tournament_id)
        return tournament, [cards.get(team) or Card(team) for team in range(len(tournament.teams))]

    def _open(self, stored: Stored[Tournament]) -> Stored[Tournament]:
        if stored.value.has_closed(self._clock.now()):
            raise NoGamesLeft("The tournament has closed.")
        timed = self.timed(stored.value)
        return stored if timed is stored.value else self._db.replace(stored, timed, None, ())


def _is_team_of(bot: Bot, team: Team) -> bool:
    if team.user_id:
        return team.user_id == bot.user_id
    return bot.team is not None and same_name_form(bot.team) == same_name_form(team.name)
