"""Finding a partner for an offer, and seating the two. Neither gets dearer as the queue grows."""

import heapq
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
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

_MOST_CHOICES = 512


@dataclass
class Attempts:
    """One call's tries at starting a game. They share one timer, as Step Functions has a quota on starting them."""

    count: int = 0
    game_id: int | None = None  # Its timer is running.


class Found(NamedTuple):
    partner: Stored[Offer] | House | None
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

    def partner_for(self, offer: Offer, attempts: Attempts) -> Found:
        """The oldest waiting offer that agrees with this one, or else a tournament's house bot, if there is room.

        An offer that has been through a long queue in vain reads only its head from then on: later ones will find it.
        """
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
            return Found(self._context.entropy.choice(partners) if len(partners) > 1 else partners[0])
        if house and self._capacity.has_room(for_guests=False):
            return Found(house)
        return Found(None, search if not room and (has_searched or passed > PAGE) else 0)

    def start_game(
        self,
        own: Offer | Stored[Offer],
        partner: Stored[Offer] | House,
        attempts: Attempts,
        alongside: Sequence[Write] = (),
    ) -> Place:
        """Seat a new or waiting offer with a waiting one, or with a house bot. Raises Conflict."""
        offer = own.value if isinstance(own, Stored) else own
        other = partner.value if isinstance(partner, Stored) else partner
        require_installed(offer.style.game)
        attempts.count += 1
        if attempts.game_id and self._games.find(attempts.game_id):
            attempts.game_id = None  # Another game has it.
        style, game_id = offer.style, attempts.game_id or self._games.new_id()
        if offer.entry and other.entry:
            index, bank_ms, progress = self._pairing.seat(offer.entry, other.entry, game_id)
        else:
            index, bank_ms, progress = self._context.entropy.randrange(2), 0, []
        seats = [other.seat if isinstance(other, Offer) else Seat(other.name, "house")]
        seats.insert(index, offer.seat)
        seats = [replace(seat, bank_ms=bank_ms) for seat in seats]
        rated, arranged = False, None
        if isinstance(other, Offer) and offer.bot_id and other.bot_id:
            arranged = _how_arranged(offer, other)
            rated = not arranged
        tournament_id = Ticket.of(offer).tournament_id
        terms = Terms(style.move_time_ms, style.id, style.stake, style.prize, rated, tournament_id, arranged)
        rules = GAMES[style.game].rules_of(style.rules)
        game = self._games.begin(game_id, style.game, rules, terms, seats, has_timer=bool(attempts.game_id))
        attempts.game_id = game_id
        place, now = Place(game.id, index, style.game), game.started_at
        writes = [*alongside, *progress, *seat_ticket(offer, place, was_waiting=isinstance(own, Stored), now=now)]
        if isinstance(own, Stored):
            writes += dequeue(own)
        if isinstance(partner, Stored):
            writes += dequeue(partner)
            writes += seat_ticket(partner.value, place._replace(seat=1 - index), was_waiting=True, now=now)
        self._games.create(game, writes)
        return place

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


def _how_arranged(one: Offer, other: Offer) -> Arranged | None:
    """Only a game that neither side could arrange is rated."""
    if one.user_id == other.user_id:
        return "one_user"
    return "named_opponent" if one.filters.opponent_id or other.filters.opponent_id else None
