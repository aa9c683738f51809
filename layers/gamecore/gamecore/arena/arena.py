"""The arena's parts, put together."""

from collections.abc import Callable
from random import Random, SystemRandom

from gamecore.arena.accounts.bots import Accounts
from gamecore.arena.accounts.invites import Invites
from gamecore.arena.lobby.capacity import Capacity
from gamecore.arena.lobby.guest_games import GuestGames
from gamecore.arena.lobby.lobby import Lobby
from gamecore.arena.lobby.matching import Matching
from gamecore.arena.lobby.queues import Queues
from gamecore.arena.lobby.styles import Styles
from gamecore.arena.migrations.values import migrate
from gamecore.arena.play.deadlines import Deadlines
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.play.listings import Listings
from gamecore.arena.play.turns import Play
from gamecore.arena.results.ratings import Ratings
from gamecore.arena.results.settlement import Settlement
from gamecore.arena.results.spectators import Spectators
from gamecore.arena.storage.database import Database
from gamecore.arena.tournaments.baselines import Baselines
from gamecore.arena.tournaments.pairing import Pairing
from gamecore.arena.tournaments.postponing import Postponing
from gamecore.arena.tournaments.tournaments import Tournaments
from gamecore.clock import Clock
from gamecore.outages.memory import MemoryOutages
from gamecore.outages.watched_store import WatchedStore
from gamecore.referee import house
from gamecore.store.base import Store
from gamecore.timers.base import Timers

from .context import Context
from .hand_ins.backend import Backend, NoBackend
from .hand_ins.claims import Claims
from .hand_ins.contests import Contests
from .hand_ins.jobs import Jobs
from .hand_ins.logs import Logs
from .hand_ins.uploads import Uploads
from .hand_ins.versions import Versions
from .host import Host
from .settings import Settings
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
        backend: Backend | None = None,
    ) -> None:
        entropy = entropy or SystemRandom()
        outages = outages or MemoryOutages(clock)
        db = Database(WatchedStore(store, outages, clock), clock, entropy, decoded_items, migrate)
        context = Context(db, timers, outages, clock, entropy, settings, count, house_move, backend or NoBackend())
        self.clock = clock
        self.settings = settings
        self.invites = Invites(context)
        self.accounts = Accounts(context, self.invites)
        self.styles = Styles(context)
        self.capacity = Capacity(context)
        self.listings = Listings(context)
        self.games = GameStore(context)
        self.ratings = Ratings(context, self.games)
        self.tournaments = Tournaments(context)
        self.pairing = Pairing(context, self.tournaments, self.games, self.capacity)
        self.deadlines = Deadlines(context, self.games, Settlement(context, self.games, self.ratings, self.pairing))
        self.play = Play(context, self.games, self.deadlines)
        self.spectators = Spectators(context, self.games, self.deadlines, self.listings, self.tournaments)
        self.queues = Queues(context)
        matching = Matching(context, self.queues, self.games, self.capacity, self.pairing)
        self.lobby = Lobby(
            context,
            self.accounts,
            self.styles,
            self.capacity,
            self.queues,
            matching,
            self.deadlines,
            self.tournaments,
            self.pairing,
        )
        self.guest_games = GuestGames(context, self.games, self.capacity)
        self.host = Host(
            context,
            self.accounts,
            self.styles,
            self.queues,
            self.listings,
            self.deadlines,
            self.capacity,
            Postponing(context, self.tournaments),
        )
        self.backend = context.backend
        self.claims = Claims(context)
        self.versions = Versions(context)
        self.uploads = Uploads(context, self.accounts, self.versions)
        self.logs = Logs(context, self.accounts, self.games)
        self.contests = Contests(context, self.tournaments, self.versions, self.accounts, self.invites)
        self.jobs = Jobs(
            context, self.versions, self.contests, self.tournaments, self.games, self.logs, self.styles, self.capacity
        )
        self.baselines = Baselines(self.accounts, self.invites)
        self.director = Director(
            context,
            self.tournaments,
            self.pairing,
            self.games,
            self.deadlines,
            self.contests,
            self.ratings,
            self.baselines,
        )
