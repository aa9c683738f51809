"""Format 1 noted a game that was voided after its end in its tournament alone."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from typing import cast

from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode
from gamecore.arena.storage.database import Migrated
from gamecore.arena.tournaments.model import Tournament
from gamecore.referee.listing import Listing
from gamecore.store.base import Store


def from_format_1(listing: Listing, store: Store, now: int) -> Migrated[Listing] | None:
    if listing.ending and listing.game_id in _voided_games(cast(Hashable, store), now // 60_000):
        return Migrated(replace(listing, voided_later=True))
    return None


@lru_cache(maxsize=1)
def _voided_games(store: Store, minute: int) -> frozenset[int]:
    """One query serves a whole page. Voiding now lists a game anew, so only a restore can make this stale."""
    tournaments = (decode(Tournament, item.data) for item in store.query(*keys.tournament()))
    return frozenset(game_id for tournament in tournaments for game_id in tournament.voided)
