"""Making, following and cancelling an offer."""

from contextlib import suppress
from dataclasses import replace
from uuid import UUID, uuid5

from gamecore.arena.accounts.bots import Accounts, Bot
from gamecore.arena.accounts.wallets import pay, wallet_of
from gamecore.arena.context import Context
from gamecore.arena.play.deadlines import Deadlines
from gamecore.arena.play.turns import Place
from gamecore.arena.refusals import (
    Inactive,
    InsufficientBalance,
    NoGamesLeft,
    NotInstalled,
    OverLimit,
    Refusal,
    UnknownBot,
    UnknownStyle,
    UnknownTicket,
    require_installed,
)
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored
from gamecore.arena.tournaments.model import Entry
from gamecore.arena.tournaments.pairing import House, Pairing
from gamecore.arena.tournaments.tournaments import Tournaments
from gamecore.kit.style import Style
from gamecore.referee.house import HOUSE_BOTS
from gamecore.store.base import Conflict, Unavailable, Write

from .capacity import Capacity
from .matching import Attempts, Matching
from .offers import Filters, Offer, Ticket, enqueue, seats_each_user_once
from .queues import Queues
from .styles import Styles

MAX_WAITING_OFFERS = 20
_LOOK_AGAIN_MS = 1000
_PACE_MS = 250
_KEY_LENGTH = 36
_CACHED_TICKETS = 10_000
_REQUEST_NAMESPACE = UUID("6f0c1b0e-5a44-4c0b-9d55-63726f757069")


class Lobby:
    def __init__(
        self,
        context: Context,
        accounts: Accounts,
        styles: Styles,
        capacity: Capacity,
        queues: Queues,
        matching: Matching,
        deadlines: Deadlines,
        tournaments: Tournaments,
        pairing: Pairing,
    ) -> None:
        self._context = context
        self._db = context.db
        self._clock = context.clock
        self._accounts = accounts
        self._styles = styles
        self._capacity = capacity
        self._queues = queues
        self._matching = matching
        self._deadlines = deadlines
        self._tournaments = tournaments
        self._pairing = pairing
        self._seated: dict[str, Ticket] = {}  # A ticket with a place never changes.

    def offer(
        self,
        bot: Bot,
        style_id: int | None,
        filters: Filters | None = None,
        *,
        tournament_id: str | None = None,
        request_id: str | None = None,
        start_grace_ms: int = 0,
        wait_ms: int = 0,
    ) -> Ticket:
        until, attempts = self._context.hold_until(wait_ms), Attempts()
        start_grace_ms = max(start_grace_ms, self._context.settings.min_start_grace_ms)
        # The key follows from the request's id, so a repeat finds the first one's ticket.
        key = str(uuid5(_REQUEST_NAMESPACE, f"{bot.id}/{request_id}")) if request_id else self._new_key()

        def attempt() -> Ticket:
            self._waiting_offers(bot.id)  # Expired ones give back their stakes and their places.
            # Every offer writes the wallet, and reads it before it counts: that makes the limit on offers exact.
            wallet = wallet_of(self._db, bot.id)
            if made := self._db.get(Ticket, keys.ticket(key)):
                return made.value
            if not self._accounts.get(bot.id).active:
                raise Inactive(f"{bot.id} is retired. Its owner can revive it with UpdateBot.")
            style, entry = self._style_and_entry(bot, style_id, tournament_id)
            agreed = self._resolved(filters or Filters(), style, bot)
            if wallet.value.balance < style.stake:
                raise InsufficientBalance(f"The stake is {style.stake}, and the balance is {wallet.value.balance}.")
            offer = Offer(key, style, self._clock.now(), bot.id, bot.user_id, agreed, start_grace_ms, entry)
            return self._seat_or_enqueue(offer, [pay(wallet, -style.stake)], attempts)

        try:
            ticket = self._db.retry(attempt)
        except Refusal:
            # A copy of this request may have just taken the last of the balance, the places or the games.
            if not (request_id and (made := self._db.get(Ticket, keys.ticket(key)))):
                raise
            ticket = made.value
        return self._after_offer(ticket, until, attempts)

    def offer_as_guest(self, style_id: int, game: str) -> Ticket:
        key, style, attempts = self._new_key(), self._styles.get(style_id), Attempts()
        if style.game != game or style.stake or style.seats > 2:
            raise OverLimit("This arena has no free style of this game for guests.")

        def attempt() -> Ticket:
            made = self._db.get(Ticket, keys.ticket(key))
            return made.value if made else self._seat_or_enqueue(Offer(key, style, self._clock.now()), [], attempts)

        return self._after_offer(self._db.retry(attempt), 0, attempts)

    def ticket(self, bot: Bot | None, key: str, wait_ms: int = 0) -> Ticket:
        """Ask about a bot's or a guest's ticket. A waiting offer is kept alive, and matched if it can be."""
        return self._follow(bot.id if bot else None, key, self._context.hold_until(wait_ms), Attempts())

    def cancel(self, bot: Bot | None, key: str) -> Place | None:
        """The place, if the game has already started and nothing was cancelled."""

        def attempt() -> Place | None:
            ticket = self._read_ticket(bot.id if bot else None, key).value
            if ticket.offer:
                self._queues.withdraw(self._unexpired_offer(ticket))
            return ticket.place

        return self._db.retry(attempt)

    def open_tickets(self, bot: Bot) -> list[Ticket]:
        """The bot's waiting offers and running games."""
        # Offers first: one that is matched between the two reads then shows twice, rather than not at all.
        tickets = {offer.value.ticket_key: Ticket.of(offer.value) for offer in self._waiting_offers(bot.id)}
        for stored in self._db.query(Ticket, keys.open_games(bot.id)):
            ticket = stored.value
            tickets.pop(ticket.key, None)
            with suppress(NotInstalled):  # It must not keep the bot from its other games.
                if ticket.place and self._is_running(ticket.place):
                    tickets[ticket.key] = ticket
        return list(tickets.values())

    def balance(self, bot_id: str) -> int:
        """With the stakes of expired offers given back."""
        self._waiting_offers(bot_id)
        return wallet_of(self._db, bot_id).value.balance

    def _is_running(self, place: Place) -> bool:
        return not self._deadlines.current(place.game_id, has_started=True).value.ending_for(place.seat)

    def _new_key(self) -> str:
        return str(UUID(bytes=self._context.entropy.randbytes(16), version=4))

    def _style_and_entry(self, bot: Bot, style_id: int | None, tournament_id: str | None) -> tuple[Style, Entry | None]:
        if tournament_id is None:
            assert style_id is not None
            return self._styles.get(style_id), None
        tournament = self._tournaments.stored(tournament_id)
        style = tournament.value.style
        require_installed(style.game)
        if style_id not in (None, style.id):
            raise UnknownStyle(f"This tournament is played in style {style.id}, {style.name}.")
        self._capacity.require_room(for_guests=False)  # Before entering, as a refusal changes nothing.
        return style, self._pairing.enter(tournament, bot)

    def _resolved(self, filters: Filters, style: Style, bot: Bot) -> Filters:
        asked_for = filters.opponent_id
        if asked_for is None:
            return filters
        if asked_for.lower() not in HOUSE_BOTS:
            opponent = self._accounts.get(asked_for)
            if opponent.user_id == bot.user_id and seats_each_user_once(style):
                raise UnknownBot(
                    "A table with a stake never seats one user twice, so it can't be one of your own bots."
                )
            return replace(filters, opponent_id=opponent.id)
        if style.stake:
            raise UnknownBot("House bots play only styles with no stake.")
        return replace(filters, opponent_id=asked_for.lower())

    def _seat_or_enqueue(self, offer: Offer, stake: list[Write], attempts: Attempts) -> Ticket:
        self._capacity.require_room(for_guests=not offer.bot_id)
        opponent = offer.filters.opponent_id
        house = [House(opponent)] * (offer.style.seats - 1) if opponent in HOUSE_BOTS else None
        if partners := house or self._matching.partners_for(offer, attempts).partners:
            return replace(Ticket.of(offer), place=self._matching.start_game(offer, partners, attempts, stake))
        if offer.bot_id and self._db.count(keys.open_offer(offer.bot_id)) >= MAX_WAITING_OFFERS:
            raise OverLimit(f"A bot may have at most {MAX_WAITING_OFFERS} waiting offers. Cancel one first.")
        self._db.commit([*enqueue(offer.asked_about(self._clock.now())), *stake])
        return replace(Ticket.of(offer), offer=offer.key)

    def _after_offer(self, ticket: Ticket, until: int, attempts: Attempts) -> Ticket:
        """Look at the queue again: two offers that arrive together each find it empty."""
        if ticket.place:
            return ticket
        if not ticket.offer:
            raise UnknownTicket("The offer with that RequestId was cancelled or has expired. Use a new RequestId.")
        # The offer stands, so its owner must get the key whatever happens now.
        with suppress(Unavailable):
            return self._follow(ticket.bot_id, ticket.key, until, attempts)
        return ticket

    def _follow(self, bot_id: str | None, key: str, until: int, attempts: Attempts) -> Ticket:
        cached = self._seated.get(key)
        if cached and bot_id and cached.bot_id == bot_id:
            return cached
        while True:
            stored = self._db.retry(lambda: self._try_to_match(self._read_ticket(bot_id, key), attempts))
            if stored.value.place:
                if len(self._seated) >= _CACHED_TICKETS:
                    self._seated.clear()
                self._seated[key] = stored.value
                return stored.value
            time_left = until - self._clock.now()
            if time_left <= 0:
                return stored.value
            self._db.wait(stored, min(time_left, _LOOK_AGAIN_MS), _PACE_MS)

    def _try_to_match(self, stored: Stored[Ticket], attempts: Attempts) -> Stored[Ticket]:
        if stored.value.place:
            return stored
        offer, now = self._unexpired_offer(stored.value), self._clock.now()
        try:
            partners, searched = self._matching.partners_for(offer.value, attempts)
        except NoGamesLeft:
            self._queues.withdraw(offer)
            raise
        if partners:
            place = self._matching.start_game(offer, partners, attempts)
            return replace(stored, value=replace(stored.value, place=place))
        if now > offer.value.asked_at + offer.value.slack_ms or searched != offer.value.searched:
            self._db.commit([offer.put(replace(offer.value, asked_at=now, searched=searched))])
        return stored

    def _read_ticket(self, bot_id: str | None, key: str) -> Stored[Ticket]:
        key = key.strip().lower()
        stored = self._db.get(Ticket, keys.ticket(key)) if len(key) == _KEY_LENGTH else None
        if stored is None or stored.value.bot_id != bot_id:
            raise UnknownTicket("This bot has no offer or game with that PlayerKey.")
        if not (stored.value.offer or stored.value.place):
            raise UnknownTicket("That offer was cancelled or has expired, and its stake was returned.")
        return stored

    def _unexpired_offer(self, ticket: Ticket) -> Stored[Offer]:
        """Raises Conflict where the offer has left the queue, so that the ticket is read again."""
        assert ticket.offer
        offer = self._db.get(Offer, ticket.offer)
        if offer is None or not any(self._queues.unexpired([offer])):
            raise Conflict
        return offer

    def _waiting_offers(self, bot_id: str) -> list[Stored[Offer]]:
        return list(self._queues.unexpired(self._queues.of_bot(bot_id)))
