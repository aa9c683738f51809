"""What only the host does, where that takes more than one part of the arena."""

from collections import Counter
from collections.abc import Callable, Sequence

from gamecore.arena.accounts.bots import Accounts, Bot
from gamecore.arena.accounts.wallets import MAX_BALANCE, pay, wallet_of
from gamecore.arena.lobby.offers import Offer
from gamecore.arena.lobby.queues import Queues
from gamecore.arena.lobby.styles import Styles
from gamecore.arena.play.deadlines import Deadlines
from gamecore.arena.results.listings import Listings
from gamecore.catalog import GAMES
from gamecore.kit.style import Style

from .context import Context
from .refusals import InsufficientBalance, OverLimit


class Host:
    def __init__(
        self,
        context: Context,
        accounts: Accounts,
        styles: Styles,
        queues: Queues,
        listings: Listings,
        deadlines: Deadlines,
    ) -> None:
        self._context = context
        self._db = context.db
        self._accounts = accounts
        self._styles = styles
        self._queues = queues
        self._listings = listings
        self._deadlines = deadlines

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

    def resume_after_downtime(self) -> None:
        """Whole clocks and fresh offers, so that the time that the arena was down counts against nobody."""
        started = self._context.clock.now()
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
        """How many are running of each game that is not installed."""
        return Counter(listing.game for listing in self._listings.live() if listing.game not in GAMES)

    def _withdraw(self, unwanted: Callable[[Offer], bool]) -> None:
        def attempt() -> None:
            for offer in self._queues.stored():
                if unwanted(offer.value):
                    self._queues.withdraw(offer)

        self._db.retry(attempt)
