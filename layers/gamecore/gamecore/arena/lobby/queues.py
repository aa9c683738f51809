"""Reading waiting offers, and giving back the stake of one that leaves."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from gamecore.arena.accounts.wallets import pay, wallet_of
from gamecore.arena.context import Context
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored
from gamecore.store.base import Conflict, Key

from .offers import GUEST_PATIENCE_MS, Offer, Ticket, close_ticket, dequeue, tournament_queue

PAGE = 20
_MOST_REFUNDS = 20  # By one reader, which may come across thousands.
_MOST_READ_TO_COUNT = 100


class Queues:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._db = context.db
        self._none_expires_before = 0

    def stored(self) -> list[Stored[Offer]]:
        """Every queue, with any offers that have expired but not yet left."""
        return self._db.query(Offer, keys.queue())

    def in_order(self, start: Key) -> Iterator[Stored[Offer]]:
        """One queue, oldest first, a page at a time."""
        after, limit = None, PAGE
        while True:
            page = self._db.query(Offer, start, after=after, limit=limit)
            yield from page
            if len(page) < limit:
                return
            after, limit = page[-1].key.sort, 4 * limit

    def of_bot(self, bot_id: str, style_id: int | None = None) -> list[Stored[Offer]]:
        tickets = (stored.value for stored in self._db.query(Ticket, keys.open_offer(bot_id)))
        places = [ticket.offer for ticket in tickets if ticket.offer and style_id in (None, ticket.style_id)]
        return [offer for place in places if (offer := self._db.get(Offer, place))]

    def lengths(self, style_ids: Collection[int]) -> Counter[int]:
        """By style, without the expired. A crowd is counted unread, and only read once one of it may have expired."""
        head = self._db.query(Offer, keys.queue(), limit=_MOST_READ_TO_COUNT)
        if len(head) < _MOST_READ_TO_COUNT:
            return Counter(offer.value.style.id for offer in self.unexpired(head))
        expired = self._expired(head)
        lengths = Counter({style_id: self._db.count(keys.queue(str(style_id))) for style_id in style_ids})
        tournaments, after = keys.queue()._replace(sort=tournament_queue("")), None
        while found := self._db.query(Offer, tournaments, after=after, limit=1):
            first = found[0].value
            lengths[first.style.id] += self._db.count(keys.queue(first.queue))
            after = keys.end_of_queue(first.queue).sort
        list(self.unexpired(expired))  # For the refunds.
        return lengths - Counter(offer.value.style.id for offer in expired)

    def waiting_bots(self, opponent_id: str | None = None) -> dict[int, list[str]]:
        """By style, those that would play anyone or have named this opponent, once for each offer, oldest first."""
        now = self._context.clock.now()
        waiting: dict[int, list[str]] = {}
        for offer in (stored.value for stored in self.stored()):
            is_willing = (offer.filters.opponent_id or "").lower() in ("", (opponent_id or "").lower())
            if offer.bot_id and is_willing and not (offer.entry or offer.has_expired(now)):
                waiting.setdefault(offer.style.id, []).append(offer.bot_id)
        return waiting

    def unexpired(self, offers: Iterable[Stored[Offer]]) -> Iterator[Stored[Offer]]:
        """No timer watches offers: whoever comes across an expired one refunds it."""
        now, refunds = self._context.clock.now(), 0
        for offer in offers:
            if not offer.value.has_expired(now):
                yield offer
            elif (refunds := refunds + 1) <= _MOST_REFUNDS:
                with suppress(Conflict):
                    self.withdraw(offer)

    def withdraw(self, stored: Stored[Offer]) -> None:
        """Raises Conflict."""
        offer = stored.value
        refund = [pay(wallet_of(self._db, offer.bot_id), offer.style.stake)] if offer.bot_id else []
        self._db.commit([*dequeue(stored), close_ticket(offer, self._context.clock.now()), *refund])

    def _expired(self, page: list[Stored[Offer]]) -> list[Stored[Offer]]:
        """In all queues, given their first page."""
        now = self._context.clock.now()
        if now < self._none_expires_before:
            return []
        expired: list[Stored[Offer]] = []
        soonest = now + GUEST_PATIENCE_MS  # For an offer that is yet to be made.
        while page:
            expired += (offer for offer in page if offer.value.has_expired(now))
            soonest = min(soonest, *(offer.value.expires_at for offer in page))
            last = page[-1].value
            after, rest_safe_until = last.key.sort, last.made_at + GUEST_PATIENCE_MS
            if now < rest_safe_until:  # The rest of its queue is younger still.
                after, soonest = keys.end_of_queue(last.queue).sort, min(soonest, rest_safe_until)
            page = self._db.query(Offer, keys.queue(), after=after, limit=_MOST_READ_TO_COUNT)
        self._none_expires_before = soonest
        return expired
