"""Finding partners for an offer, and seating them all. Neither gets dearer as the queue grows."""

import heapq
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from gamecore.arena.context import Context
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.play.turns import Place
from gamecore.arena.refusals import require_installed
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored
from gamecore.arena.tournaments.pairing import House, Opponents, Pairing
from gamecore.catalog import GAMES
from gamecore.referee.game import Arranged, Seat, Terms
from gamecore.store.base import Write

from .capacity import Capacity
from .offers import TOURNAMENT_FRESHNESS_MS, Offer, Ticket, dequeue, queue_for_opponent, seat_ticket
from .queues import PAGE, Queues
from .tables import fill_table

_MOST_CHOICES = 512

Partner = Stored[Offer] | House


@dataclass
class Attempts:
    """One call's tries at starting a game. They share one timer, as Step Functions has a quota on starting them."""

    count: int = 0
    game_id: int | None = None  # Its timer is running.


class Found(NamedTuple):
    partners: Sequence[Partner] = ()  # One for each other seat, or none.
    searched: int = 0  # For `Offer.searched`.


class Matching:
    def __init__(
        self, context: Context, queues: Queues, games: GameStore, capacity: Capacity, pairing: Pairing
    ) -> None:
        self._context = context
        self._queues = queues
        self._games = games
        self._capacity = capacity
        self._pairing = pairing

    def partners_for(self, offer: Offer, attempts: Attempts) -> Found:
        """An offer that has been through a long queue in vain reads only its head from then on.

        Later ones will find it.
        """
        return self._partner_for(offer, attempts) if offer.style.seats == 2 else self._table_for(offer, attempts)

    def _partner_for(self, offer: Offer, attempts: Attempts) -> Found:
        """The oldest waiting offer that agrees with this one, or else a tournament's house bot, if there is room."""
        teams, house = self._pairing.opponents_left(offer.entry) if offer.entry else Opponents()
        fresh_from = self._context.clock.now() - TOURNAMENT_FRESHNESS_MS if offer.entry else 0
        # Others pass over a stale offer, so its own last search no longer holds.
        search = 1 + zlib.crc32(repr(sorted(teams)).encode()) if offer.asked_at >= fresh_from else 0
        has_searched = bool(search) and offer.searched == search
        # Offers that arrive together would all go for the oldest, so one that was beaten to it picks among more.
        choices = min(8**attempts.count, _MOST_CHOICES)
        partners: list[Stored[Offer]] = []
        room: dict[bool, bool] = {}
        passed = 0
        for stored in self._queues.unexpired(islice(self._candidates(offer), PAGE if has_searched else None)):
            other = stored.value
            is_due = not other.entry or (other.entry.team in teams and other.asked_at >= fresh_from)
            if not (is_due and offer.agrees_with(other)):
                passed += 1
                continue
            guests = not (offer.bot_id and other.bot_id)
            if guests not in room:
                room[guests] = self._capacity.has_room(for_guests=guests)
            if room[guests]:
                partners.append(stored)
            elif other.bot_id or not offer.bot_id:
                break  # No later one would have room either.
            if len(partners) == choices:
                break
        if partners:
            return Found([self._context.entropy.choice(partners)] if len(partners) > 1 else partners)
        if house and self._capacity.has_room(for_guests=False):
            return Found([house])
        return Found((), search if not room and (has_searched or passed > PAGE) else 0)

    def _table_for(self, offer: Offer, attempts: Attempts) -> Found:
        """The oldest waiting offers that make a table with this one, if there is room."""
        waiting: dict[str, Stored[Offer]] = {}
        for page in self._pages_for_table(offer):
            waiting |= {stored.value.ticket_key: stored for stored in self._queues.unexpired(page)}
            others = sorted((stored.value for stored in waiting.values()), key=attrgetter("made_at"))
            if attempts.count:  # Another offer was quicker to take some of the oldest.
                self._context.entropy.shuffle(others)
            if table := fill_table(offer, others):
                has_room = self._capacity.has_room(for_guests=False)
                return Found([waiting[other.ticket_key] for other in table] if has_room else ())
            if offer.searched:
                break
        return Found((), int(offer.searched or len(waiting) > PAGE))

    def _pages_for_table(self, offer: Offer) -> Iterator[list[Stored[Offer]]]:
        """Ever more of the style's offers, starting with those of the opponent that this one names."""
        named = offer.filters.opponent_id
        page = [each for each in self._queues.of_bot(named, offer.style.id) if not each.value.entry] if named else []
        queue, size = self._queues.in_order(keys.queue(str(offer.style.id))), PAGE
        while page := page + list(islice(queue, size)):
            yield page
            page, size = [], 4 * size

    def start_game(
        self,
        own: Offer | Stored[Offer],
        partners: Sequence[Partner],
        attempts: Attempts,
        alongside: Sequence[Write] = (),
    ) -> Place:
        """Seat a new or waiting offer with waiting ones, or with house bots, in one commit. Raises Conflict."""
        offer = own.value if isinstance(own, Stored) else own
        require_installed(offer.style.game)
        attempts.count += 1
        if attempts.game_id and self._games.find(attempts.game_id):
            attempts.game_id = None  # Another game has it.
        style, game_id = offer.style, attempts.game_id or self._games.new_id()
        if offer.entry and (entry := _offer_of(partners[0]).entry):
            index, bank_ms, progress = self._pairing.seat(offer.entry, entry, game_id)
        else:
            index, bank_ms, progress = self._context.entropy.randrange(style.seats), 0, []
        table: list[Offer | Partner] = list(partners)
        self._context.entropy.shuffle(table)
        table.insert(index, own)
        players = list(map(_offer_of, table))
        seats = [each.seat if isinstance(each, Offer) else Seat(each.name, "house") for each in players]
        seats = [replace(seat, bank_ms=bank_ms) for seat in seats]
        bots = [player for player in players if isinstance(player, Offer) and player.bot_id]
        arranged = _how_arranged(bots) if len(bots) == len(players) else None
        rated, tournament_id = len(bots) == len(players) and not arranged, Ticket.of(offer).tournament_id
        terms = Terms(style.move_time_ms, style.id, style.stake, style.prize, rated, tournament_id, arranged)
        rules = GAMES[style.game].rules_of(style.rules)
        game = self._games.begin(game_id, style.game, rules, terms, seats, has_timer=bool(attempts.game_id))
        attempts.game_id = game_id
        writes, now = [*alongside, *progress], game.started_at
        for seat, each in enumerate(table):
            place = Place(game.id, seat, style.game)
            if isinstance(each, Stored):
                writes += [*dequeue(each), *seat_ticket(each.value, place, was_waiting=True, now=now)]
            elif isinstance(each, Offer):
                writes += seat_ticket(each, place, was_waiting=False, now=now)
        self._games.create(game, writes)
        return Place(game.id, index, style.game)

    def _candidates(self, offer: Offer) -> Iterable[Stored[Offer]]:
        """Oldest first, and read only as far as they are needed."""
        if offer.filters.opponent_id:
            offers = self._queues.of_bot(offer.filters.opponent_id, offer.style.id)
            return sorted((each for each in offers if not each.value.entry), key=_age)
        open_to_all = self._queues.in_order(keys.open_to_all(offer.queue))
        if offer.entry or not offer.bot_id:
            return open_to_all
        for_this_bot = self._queues.in_order(keys.queue(queue_for_opponent(offer.style.id, offer.bot_id)))
        return heapq.merge(open_to_all, for_this_bot, key=_age)


def _age(offer: Stored[Offer]) -> int:
    return offer.value.made_at


def _offer_of(player: Offer | Partner) -> Offer | House:
    return player.value if isinstance(player, Stored) else player


def _how_arranged(offers: Sequence[Offer]) -> Arranged | None:
    """Only a game that nobody could arrange is rated."""
    if len({offer.user_id for offer in offers}) < len(offers):
        return "one_user"
    return "named_opponent" if any(offer.filters.opponent_id for offer in offers) else None
