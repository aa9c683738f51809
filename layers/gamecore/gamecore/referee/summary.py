"""What a game's record and its entry in a list have in common."""

from typing import Literal

from pydantic import Field

from gamecore.clock import timestamp
from gamecore.kit.game_wire import EndReason
from gamecore.kit.wire import PascalModel

from .listing import Listing


def is_none(value: object) -> bool:
    return value is None


class Summary(PascalModel):
    game_id: int
    game: str
    """Its name, like holdem."""
    game_style_id: int | None
    """Null for a game that guests set up themselves."""
    players: list[str]
    """Names, in seat order. Seats count from 0. Until the game ends, a guest who has no secret is "(guest)"."""
    player_kinds: list[Literal["BOT", "GUEST", "HOUSE"]]
    """In seat order. A guest chooses any name, even a bot's."""
    status: Literal["RUNNING", "ENDED"]
    started_at: str
    teams: list[str] | None = Field(default=None, exclude_if=is_none)
    """Only in a tournament's game. By seat, the team that it plays for."""
    disqualified: list[int] | None = Field(default=None, exclude_if=is_none)
    """Only in a tournament's game. The seats of disqualified teams. They lose it, or a larger table's is set aside."""


class ListedGame(Summary):
    """A game in a list. EndedAt, Winner, Ranks and Reason are null while it runs."""

    ended_at: str | None = None
    winner: int | None = None
    """A seat, or null for a draw."""
    ranks: list[int] | None = None
    """By seat. 1 is first, and seats that tie share a rank."""
    reason: EndReason | None = None
    voided: bool = False
    """Whether the host struck the game off its tournament, while it ran or afterwards."""


def summary_fields(listing: Listing) -> dict[str, object]:
    """With how the game ended, if it has."""
    fields: dict[str, object] = {
        "game_id": listing.game_id,
        "game": listing.game,
        "game_style_id": listing.style_id,
        "players": listing.public_names,
        "player_kinds": [kind.upper() for _, kind in listing.players],
        "status": "RUNNING",
        "started_at": timestamp(listing.started_at),
    }
    if ending := listing.ending:
        fields.update(status="ENDED", ended_at=timestamp(ending.at), winner=ending.winner, reason=ending.reason.upper())
        fields.update(ranks=ending.ranks, voided=listing.voided_later or ending.reason == "void")
    return fields
