"""Offers, the tickets that follow them into a game, and the writes that move an offer on.

An offer's item is the guard: cancel, expiry and match are each conditional on it, so only one of them happens.
"""

from dataclasses import dataclass, field, replace

from gamecore.arena.context import DAY_MS
from gamecore.arena.play.turns import Place
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored, create, overwrite
from gamecore.arena.tournaments.model import Entry
from gamecore.kit.style import Style
from gamecore.referee.game import Seat
from gamecore.referee.listing import GUEST_NAME
from gamecore.store.base import Delete, Key, Put, Write

BOT_PATIENCE_MS = 180_000
GUEST_PATIENCE_MS = 30_000
# In a tournament a forfeit costs a point, so an offer is matched only if its bot has just shown that it is there.
TOURNAMENT_FRESHNESS_MS = 15_000


@dataclass(frozen=True)
class Filters:
    not_same_user: bool = False
    not_same_bot: bool = False
    opponent_id: str | None = None  # As that bot was registered.


@dataclass(frozen=True)
class Offer:
    ticket_key: str = field(repr=False)
    style: Style
    made_at: int
    bot_id: str | None = None  # None for a guest.
    user_id: str | None = field(default=None, repr=False)
    filters: Filters = Filters()
    start_grace_ms: int = 0
    entry: Entry | None = None
    asked_at: int = 0  # When the owner last asked about it, or up to `slack_ms` before that.
    searched: int = 0  # A checksum of the opponents that it has looked for, in vain, through all of a long queue.

    @property
    def queue(self) -> str:
        if self.entry:
            return tournament_queue(self.entry.tournament_id)
        opponent_id = self.filters.opponent_id
        return queue_for_opponent(self.style.id, opponent_id) if opponent_id else str(self.style.id)

    @property
    def key(self) -> Key:
        return keys.offer(self.queue, self.made_at, self.ticket_key)

    @property
    def patience_ms(self) -> int:
        return BOT_PATIENCE_MS if self.bot_id else GUEST_PATIENCE_MS

    @property
    def slack_ms(self) -> int:
        """Most polls need no write: 5 s for a bot, and under a second for a guest."""
        return self.patience_ms // 36

    @property
    def seat(self) -> Seat:
        return Seat(self.bot_id, extra_ms=self.start_grace_ms) if self.bot_id else Seat(GUEST_NAME, "guest")

    def asked_about(self, now: int) -> "Offer":
        return replace(self, asked_at=now)

    def after_downtime(self, now: int) -> "Offer":
        """Far from expiring, but not as if its owner had shown that it is still there."""
        stale_ms = TOURNAMENT_FRESHNESS_MS + 1 if self.entry else 0
        return replace(self, asked_at=max(self.asked_at, now - stale_ms))

    @property
    def expires_at(self) -> int:
        return self.asked_at + self.slack_ms + self.patience_ms

    def has_expired(self, now: int) -> bool:
        return now >= self.expires_at

    def agrees_with(self, other: "Offer") -> bool:
        """To a game between the two of them."""
        mine, theirs = self.filters.opponent_id, other.filters.opponent_id
        return self.can_sit_with(other) and mine in (None, other.bot_id) and theirs in (None, self.bot_id)

    def can_sit_with(self, other: "Offer") -> bool:
        """Leaving aside any opponent that they name."""
        distinct = self.ticket_key != other.ticket_key
        return distinct and self.style == other.style and self._accepts(other) and other._accepts(self)

    @property
    def alone_among(self) -> str | None:
        """Of the offers that have the same, a table can seat only one."""
        return self.user_id if self._shuns_own_user else self.bot_id if self.filters.not_same_bot else self.ticket_key

    @property
    def _shuns_own_user(self) -> bool:
        return self.filters.not_same_user or seats_each_user_once(self.style)

    def _accepts(self, other: "Offer") -> bool:
        return not (
            (self._shuns_own_user and self.user_id == other.user_id)
            or (self.filters.not_same_bot and self.bot_id == other.bot_id)
            or (self.bot_id and self.filters.opponent_id == self.bot_id != other.bot_id)  # It wants every seat.
        )


@dataclass(frozen=True)
class Ticket:
    """What a PlayerKey, or a guest's id, stands for: a waiting offer, a place in a game, or neither any more."""

    key: str = field(repr=False)
    bot_id: str | None
    style_id: int
    offer: Key | None = field(default=None, repr=False)
    place: Place | None = None
    tournament_id: str | None = None

    @classmethod
    def of(cls, offer: Offer) -> "Ticket":
        tournament_id = offer.entry.tournament_id if offer.entry else None
        return cls(offer.ticket_key, offer.bot_id, offer.style.id, tournament_id=tournament_id)


def seats_each_user_once(style: Style) -> bool:
    """Two of one user's bots could play together against the other seats' stakes."""
    return style.seats > 2 and style.stake > 0


def queue_for_opponent(style_id: int, bot_id: str) -> str:
    return f"{style_id}#for:{bot_id.lower()}"


def tournament_queue(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


def enqueue(offer: Offer) -> list[Write]:
    ticket = replace(Ticket.of(offer), offer=offer.key)
    # A guest's leftovers are refunded to nobody, so the store may drop them.
    keep_until = None if offer.bot_id else offer.made_at + 30 * DAY_MS
    writes: list[Write] = [create(offer.key, offer), create(keys.ticket(ticket.key), ticket, keep_until)]
    if offer.bot_id:
        writes.append(overwrite(keys.open_offer(offer.bot_id, ticket.key), ticket))
    return writes


def dequeue(stored: Stored[Offer]) -> list[Write]:
    offer = stored.value
    return [stored.delete(), *([Delete(keys.open_offer(offer.bot_id, offer.ticket_key))] if offer.bot_id else [])]


def close_ticket(offer: Offer, now: int) -> Put:
    # Kept for a day, so that a late copy of the request can't make the offer again.
    return overwrite(keys.ticket(offer.ticket_key), Ticket.of(offer), now + DAY_MS)


def seat_ticket(offer: Offer, place: Place, *, was_waiting: bool, now: int) -> list[Write]:
    ticket = replace(Ticket.of(offer), place=place)
    write = overwrite if was_waiting else create
    if not offer.bot_id:
        return [write(keys.ticket(ticket.key), ticket, now + 7 * DAY_MS)]
    return [write(keys.ticket(ticket.key), ticket), overwrite(keys.open_game(offer.bot_id, *place[:2]), ticket)]
