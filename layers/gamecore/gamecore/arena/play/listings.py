"""Lists of live and ended games, kept beside the games so that nothing scans."""

from collections import Counter
from dataclasses import replace

from gamecore.arena.context import DAY_MS, Context
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import overwrite
from gamecore.referee.game import Game
from gamecore.referee.listing import Listing
from gamecore.referee.updates import Ending
from gamecore.store.base import Delete, Key, Put, Write

# Guests' data, and the list of everyone's ended games, are kept this long.
RETENTION_MS = 7 * DAY_MS
# What is written before a game among guests ends has to outlast the game's own last write.
OUTLAST_GAME_MS = 4 * RETENTION_MS


def list_as_live(game: Game) -> Put:
    return overwrite(_live_key(game), Listing.of(game))


def list_as_ended(game: Game, ending: Ending, *, voided_later: bool = False) -> list[Write]:
    listing = replace(Listing.of(game), voided_later=voided_later)
    bots = sorted({seat.name for seat in game.seats if seat.kind == "bot"})
    return [
        Delete(_live_key(game)),
        overwrite(keys.ended_game(None, ending.at, game.id), listing, ending.at + RETENTION_MS),
        *(overwrite(keys.ended_game(bot_id, ending.at, game.id), listing) for bot_id in bots),
    ]


def _live_key(game: Game) -> Key:
    return keys.live_game(keys.live_position(game.started_at, game.id), has_guests=game.has_guests)


class Listings:
    def __init__(self, context: Context) -> None:
        self._db = context.db

    def live(self) -> list[Listing]:
        return [stored.value for stored in self._db.query(Listing, keys.live_games())]

    def seats_in_play(self) -> Counter[int | None]:
        """By style, without the house's."""
        return Counter(game.style_id for game in self.live() for _, kind in game.players if kind != "house")

    def running(self, bot_id: str | None, limit: int, after: str | None = None) -> tuple[list[Listing], str | None]:
        """As `ended`, by when they started."""
        found = self._running_of(bot_id) if bot_id else self._latest_running(limit + 1, after)
        rest = sorted((position for position in found if after is None or position < after), reverse=True)
        return [found[position] for position in rest[:limit]], rest[limit - 1] if len(rest) > limit else None

    def ended(self, bot_id: str | None, limit: int, after: str | None = None) -> tuple[list[Listing], str | None]:
        """One bot's or everyone's, latest first, and the `after` of the next page if there is one."""
        return self._db.page(Listing, keys.ended_games(bot_id), limit, after, descending=True)

    def _latest_running(self, count: int, after: str | None) -> dict[str, Listing]:
        """So many with guests and so many without, by position."""
        found = {}
        for has_guests in False, True:
            start = keys.live_game(has_guests=has_guests)
            for stored in self._db.query(
                Listing, start, after=after and start.sort + after, limit=count, descending=True
            ):
                found[stored.key.sort.removeprefix(start.sort)] = stored.value
        return found

    def _running_of(self, bot_id: str) -> dict[str, Listing]:
        """By position."""
        game_ids = set(map(keys.open_game_id, self._db.keys(keys.open_games(bot_id))))
        games = (stored.value for game_id in game_ids if (stored := self._db.get(Game, keys.game(game_id))))
        return {keys.live_position(game.started_at, game.id): Listing.of(game) for game in games if not game.ending}
