"""Which migration completes a value, where that takes other items than its own."""

from typing import Any

from gamecore.arena.storage.database import Migrated
from gamecore.arena.tournaments.model import Tournament
from gamecore.referee.game import Game
from gamecore.referee.listing import Listing
from gamecore.store.base import Store

from . import games, listings, tournaments


def migrate(value: object, store: Store, now: int) -> Migrated[Any] | None:
    """`value` was decoded from an item of an older format. None if its fields were enough."""
    if isinstance(value, Game):
        return games.from_format_1(value, store, now)
    if isinstance(value, Tournament):
        return tournaments.from_format_1(value, store, now)
    if isinstance(value, Listing):
        return listings.from_format_1(value, store, now)
    return None
