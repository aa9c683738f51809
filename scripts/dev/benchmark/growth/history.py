"""A data folder with a past: some games are really played, and the rest are copies of those."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import combinations, cycle, islice
from pathlib import Path
from random import Random
from uuid import uuid4

from croupier.server.data_folder import DATABASE, open_store
from croupier.server.scheduler import ScheduledTimers, Scheduler
from croupier.server.sqlite_store import SqliteStore
from gamecore.arena.accounts.bots import Bot, Registration
from gamecore.arena.arena import Arena
from gamecore.arena.context import DAY_MS
from gamecore.arena.play.game_store import MAX_GAME_ID
from gamecore.arena.settings import Settings
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import encode
from gamecore.arena.storage.database import overwrite
from gamecore.clock import SystemClock
from gamecore.referee.game import Game
from gamecore.referee.house import house_move
from gamecore.referee.listing import Listing
from gamecore.store.base import Expect, Item, Put, Store
from gamecore.store.limits import MAX_WRITES

BOTS = 8  # Few, so that each bot's own past grows long too.
FOUR_IN_A_ROW = 40
STYLES = (FOUR_IN_A_ROW, 9, 30, 50)
TOURNAMENT = "league"


@dataclass(frozen=True)
class Original:
    game: Game
    chunks: list[Item]
    tickets: list[Item]
    listing: bytes


class History:
    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._folder = folder
        self._random = Random(0)
        with closing(open_store(folder)) as store:
            arena = _arena(store)
            self.veterans: list[Registration] = [arena.accounts.register(f"veteran-{n}") for n in range(BOTS)]
            bots = [arena.accounts.get(veteran.bot_id) for veteran in self.veterans]
            style, closes_at = arena.styles.get(FOUR_IN_A_ROW), arena.clock.now() + DAY_MS
            arena.director.create(TOURNAMENT, style, closes_at, open_places=BOTS, games_per_pairing=1)
            league = [_play(arena, store, pair, None, TOURNAMENT) for pair in combinations(bots, 2)]
            pairs = list(zip(bots[::2], bots[1::2], strict=True))
            self._originals = [_play(arena, store, pair, style_id, None) for style_id in STYLES for pair in pairs]
        self._ids = {original.game.id for original in league + self._originals}
        self._alike = [self._originals[0].game.id]

    def grow_to(self, games: int) -> list[int]:
        """Returns the ids of one game and all its copies, which are spread through the file."""
        with closing(SqliteStore(self._folder / DATABASE, checkpoints=True)) as store:
            writes = self._copies(_arena(store), games - len(self._ids))
            while batch := list(islice(writes, MAX_WRITES)):
                store.commit(batch)
        return list(self._alike)

    def _copies(self, arena: Arena, count: int) -> Iterator[Put]:
        bots = [arena.accounts.get(veteran.bot_id) for veteran in self.veterans]
        ratings = {(bot.id, name): rating for bot in bots for name, rating in arena.ratings.of(bot).items()}
        for original in islice(cycle(self._originals), count):
            game = replace(original.game, id=self._new_id())
            assert game.ending
            if original is self._originals[0]:
                self._alike.append(game.id)
            yield overwrite(keys.game(game.id), game)
            for chunk in original.chunks:
                yield Put(chunk.key._replace(partition=keys.game(game.id).partition), chunk.data, Expect.ABSENT)
            # These have keys of their own, but still name the original: encoding them anew would double the time.
            for ticket in original.tickets:
                yield Put(keys.ticket(str(uuid4())), ticket.data, Expect.ABSENT)
            for bot_id in (None, *(seat.name for seat in game.seats)):
                yield Put(keys.ended_game(bot_id, game.ending.at, game.id), original.listing, Expect.ABSENT)
            for index, seat in enumerate(game.seats):
                rating = ratings[seat.name, game.state.game]
                ratings[seat.name, game.state.game] = rating.after(rating.mu, rating.sigma, game.ending.ranks, index)
        for (bot_id, name), rating in ratings.items():
            yield overwrite(keys.rating(bot_id, name), rating)
            yield overwrite(keys.leaderboard_place(name, rating.score, bot_id), replace(rating, curve=()))

    def _new_id(self) -> int:
        while (game_id := 2 * self._random.randint(1, MAX_GAME_ID // 2)) in self._ids:
            pass
        self._ids.add(game_id)
        return game_id


def _arena(store: Store) -> Arena:
    clock = SystemClock()
    timers = ScheduledTimers(Scheduler(clock))  # Never run: every game is played to its end.
    timers.arena = Arena(store, timers, clock, Settings())
    return timers.arena


def _play(arena: Arena, store: Store, bots: tuple[Bot, Bot], style_id: int | None, tournament: str | None) -> Original:
    made = [arena.lobby.offer(bot, style_id, tournament_id=tournament) for bot in bots]
    tickets = [arena.lobby.ticket(bot, ticket.key) for bot, ticket in zip(bots, made, strict=True)]
    places = sorted(ticket.place for ticket in tickets if ticket.place)
    while not (game := arena.games.get(places[0].game_id).value).ending:
        seat = min(game.state.movers)
        arena.play.move(places[seat], house_move("housebot-practise", game.state, seat, game.seats[seat].moves + 1))
        for place in places:
            arena.play.poll(place)
    stored_tickets = [item for ticket in tickets for item in store.query(*keys.ticket(ticket.key))]
    return Original(game, store.query(*keys.moves(game.id)), stored_tickets, encode(Listing.of(game)))
