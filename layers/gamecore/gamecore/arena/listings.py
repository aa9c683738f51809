"""Lists of live and ended games, kept beside the games so that nothing scans."""

from dataclasses import dataclass
from typing import Self

from gamecore.store.base import Delete, Put, Write

from . import keys
from .context import DAY_MS, Context
from .database import overwrite
from .game import Game, Kind
from .sight import Ending

# Guests' data, and the list of everyone's ended games, are kept this long.
RETENTION_MS = 7 * DAY_MS
# What is written before a game among guests ends has to outlast the game's own last write.
OUTLAST_GAME_MS = 4 * RETENTION_MS


@dataclass(frozen=True)
class Listing:
    game_id: int
    game: str
    style_id: int | None
    players: tuple[tuple[str, Kind], ...]
    started_at: int
    ending: Ending | None = None
    seats_with_secrets: tuple[int, ...] = ()

    @classmethod
    def of(cls, game: Game) -> Self:
        players = tuple((seat.name, seat.kind) for seat in game.seats)
        with_secrets = tuple(index for index, seat in enumerate(game.seats) if seat.has_secret)
        return cls(game.id, game.state.game, game.terms.style_id, players, game.started_at, game.ending, with_secrets)


def list_as_live(game: Game) -> Put:
    return overwrite(keys.live_game(game.id, has_guests=game.has_guests), Listing.of(game))


def list_as_ended(game: Game, ending: Ending) -> list[Write]:
    listing = Listing.of(game)
    bots = sorted({seat.name for seat in game.seats if seat.kind == "bot"})
    return [
        Delete(keys.live_game(game.id, has_guests=game.has_guests)),
        overwrite(keys.ended_game(None, ending.at, game.id), listing, ending.at + RETENTION_MS),
        *(overwrite(keys.ended_game(bot_id, ending.at, game.id), listing) for bot_id in bots),
    ]


class Listings:
    def __init__(self, context: Context) -> None:
        self._db = context.db

    def live(self) -> list[Listing]:
        return [stored.value for stored in self._db.query(Listing, keys.live_games())]

    def ended(self, bot_id: str | None, limit: int, after: str | None = None) -> tuple[list[Listing], str | None]:
        """One bot's or everyone's, latest first, and the `after` of the next page if there is one."""
        return self._db.page(Listing, keys.ended_games(bot_id), limit, after, descending=True)
