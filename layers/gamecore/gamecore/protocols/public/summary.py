"""What a game's record and its entry in a list have in common."""

from typing import Literal

from gamecore.arena.lobby.offers import GUEST_NAME
from gamecore.arena.results.listings import Listing
from gamecore.clock import timestamp
from gamecore.kit.wire import PascalModel

Reason = Literal["FINISHED", "TIMEOUT", "RESIGNED", "DISQUALIFIED", "VOID"]


class Summary(PascalModel):
    game_id: int
    game: str
    """holdem, blackjack, four_in_a_row or liars_dice."""
    game_style_id: int | None
    """Null for a game that guests set up themselves."""
    players: list[str]
    """Names, in seat order. Seats count from 0. Until the game ends, a guest who has no secret is "(guest)"."""
    player_kinds: list[Literal["BOT", "GUEST", "HOUSE"]]
    """In seat order. A guest chooses any name, even a bot's."""
    status: Literal["RUNNING", "ENDED"]
    started_at: str


def summary_fields(listing: Listing) -> dict[str, object]:
    """With how the game ended, if it has."""
    fields: dict[str, object] = {
        "game_id": listing.game_id,
        "game": listing.game,
        "game_style_id": listing.style_id,
        "players": _public_names(listing),
        "player_kinds": [kind.upper() for _, kind in listing.players],
        "status": "RUNNING",
        "started_at": timestamp(listing.started_at),
    }
    if ending := listing.ending:
        fields.update(status="ENDED", ended_at=timestamp(ending.at), winner=ending.winner, reason=ending.reason.upper())
    return fields


def _public_names(listing: Listing) -> list[str]:
    """A seat without a secret takes only its name to use, for anyone who shares its address."""
    return [
        name if listing.ending or kind != "guest" or index in listing.seats_with_secrets else GUEST_NAME
        for index, (name, kind) in enumerate(listing.players)
    ]
