"""What only the host does, where that takes more than one part of the arena."""

from collections import Counter
from collections.abc import Callable, Sequence

from gamecore.arena.accounts.bots import Accounts, Bot
from gamecore.arena.accounts.wallets import MAX_BALANCE, pay, wallet_of
from gamecore.arena.lobby.capacity import Capacity
from gamecore.arena.lobby.offers import Offer
from gamecore.arena.lobby.queues import Queues
from gamecore.arena.lobby.styles import Styles
from gamecore.arena.play.deadlines import Deadlines
from gamecore.arena.play.listings import Listings
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import overwrite
from gamecore.arena.tournaments.postponing import Postponing
from gamecore.kit.style import Style
from gamecore.referee.game import Game

from .context import Context
from .refusals import InsufficientBalance, OverLimit

HEARTBEAT_MS = 5000


class Host:
    def __init__(
        self,
        context: Context,
        accounts: Accounts,
        styles: Styles,
        queues: Queues,
        listings: Listings,
        deadlines: Deadlines,
        capacity: Capacity,
        postponing: Postponing,
    ) -> None:
        self._context = context
        self._db = context.db
        self._accounts = accounts
        self._styles = styles
        self._queues = queues
        self._listings = listings
        self._deadlines = deadlines
        self._capacity = capacity
        self._postponing = postponing

    def load_styles(self, styles: Sequence[Style]) -> None:
        """Offers that wait on a style's old terms are refunded."""
        self._styles.save(styles)
        new = {style.id: style for style in styles}
        self._withdraw(lambda offer: not offer.entry and new.get(offer.style.id, offer.style) != offer.style)

    def set_suspended(self, bot_id: str, suspended: bool) -> Bot:
        bot = self._accounts.set_suspended(bot_id, suspended)
        if suspended:
            self._withdraw(lambda offer: offer.bot_id == bot.id)
        return bot

    def grant(self, bot_id: str, amount: int) -> int:
        """Add to a balance, or take from it. Returns the new balance."""
        bot = self._accounts.get(bot_id)

        def attempt() -> int:
            wallet = wallet_of(self._db, bot.id)
            balance = wallet.value.balance + amount
            if balance < 0:
                raise InsufficientBalance(f"{bot.id} has only {wallet.value.balance:,}.")
            if balance > MAX_BALANCE:
                raise OverLimit(f"A balance can be at most {MAX_BALANCE:,}.")
            self._db.commit([pay(wallet, amount)])
            return balance

        return self._db.retry(attempt)

    def pause(self) -> None:
        self._capacity.set_paused(True)
        self._postponing.pause(self._context.clock.now())

    def resume(self) -> None:
        self._postponing.resume(self._context.clock.now())
        self._capacity.set_paused(False)

    def beat(self) -> int:
        """A local server notes that it is running, so that the next knows when it stopped. Returns when to again."""
        next_at = self._context.clock.now() + HEARTBEAT_MS
        # The later time, so that a tournament that closed while the server ran is never opened again.
        self._db.commit([overwrite(keys.HEARTBEAT, next_at)])
        return next_at

    def resume_after_downtime(self, since: int | None = None) -> None:
        """Whole clocks, fresh offers and later closes, so that the time that the arena was down counts against nobody.

        By default it was down since the heartbeat that a local server missed.
        """
        started = self._context.clock.now()
        if since := since or self._db.get_or(0, keys.HEARTBEAT).value:
            self._postponing.after_downtime(since, started)
        for listing in self._listings.live():
            self._deadlines.restart(listing.game_id, started)

        def renew_offers() -> None:
            for offer in self._queues.stored():
                if offer.value.after_downtime(started) != offer.value:
                    self._db.commit([offer.put(offer.value.after_downtime(started))])

        self._db.retry(renew_offers)

    def start_timers(self) -> None:
        """For running games that have none: after a restart of the local server, or a restore."""
        for listing in self._listings.live():
            self._context.timers.start(listing.game_id, self._context.clock.now())

    def stranded_games(self) -> Counter[str]:
        """How many are running of each game that is not installed in a version that reads them."""
        games = (self._db.get(Game, keys.game(listing.game_id)) for listing in self._listings.live())
        return Counter(stored.value.state.game for stored in games if stored and not stored.value.is_installed)

    def _withdraw(self, unwanted: Callable[[Offer], bool]) -> None:
        def attempt() -> None:
            for offer in self._queues.stored():
                if unwanted(offer.value):
                    self._queues.withdraw(offer)

        self._db.retry(attempt)
