"""The arena's parts, put together."""

from collections.abc import Callable
from random import Random, SystemRandom

from gamecore import house
from gamecore.clock import Clock
from gamecore.outages.memory import MemoryOutages
from gamecore.outages.watched_store import WatchedStore
from gamecore.store.base import Store
from gamecore.timers.base import Timers

from .accounts import Accounts
from .capacity import Capacity
from .context import Context
from .database import Database
from .deadlines import Deadlines
from .game_store import GameStore
from .host import Host
from .invites import Invites
from .listings import Listings
from .lobby import Lobby
from .matching import Matching
from .play import Play
from .queues import Queues
from .ratings import Ratings
from .settings import Settings
from .settlement import Settlement
from .styles import Styles
from .tables import Tables
from .tournaments.book import Tournaments
from .tournaments.director import Director


class Arena:
    def __init__(
        self,
        store: Store,
        timers: Timers,
        clock: Clock,
        settings: Settings,
        *,
        entropy: Random | None = None,
        count: Callable[[str], None] = lambda metric: None,
        decoded_items: int = 0,
        outages: MemoryOutages | None = None,
        house_move: house.HouseMove = house.house_move,
    ) -> None:
        entropy = entropy or SystemRandom()
        outages = outages or MemoryOutages(clock)
        db = Database(WatchedStore(store, outages, clock), clock, entropy, decoded_items)
        context = Context(db, timers, outages, clock, entropy, settings, count, house_move)
        self.clock = clock
        self.settings = settings
        self.invites = Invites(context)
        self.accounts = Accounts(context, self.invites)
        self.styles = Styles(context)
        self.capacity = Capacity(context)
        self.listings = Listings(context)
        self.games = GameStore(context)
        self.ratings = Ratings(context, self.games)
        self.tournaments = Tournaments(context, self.games, self.capacity)
        self.deadlines = Deadlines(context, self.games, Settlement(context, self.games, self.ratings, self.tournaments))
        self.play = Play(context, self.games, self.deadlines)
        self.queues = Queues(context)
        matching = Matching(context, self.queues, self.games, self.capacity, self.tournaments)
        self.lobby = Lobby(
            context, self.accounts, self.styles, self.capacity, self.queues, matching, self.deadlines, self.tournaments
        )
        self.tables = Tables(context, self.games, self.capacity)
        self.host = Host(context, self.accounts, self.styles, self.queues, self.listings, self.deadlines)
        self.director = Director(context, self.tournaments, self.games, self.deadlines)
