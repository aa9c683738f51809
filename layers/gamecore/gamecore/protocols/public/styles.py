"""Every style, and who can be played in it now."""

from typing import Any

from pydantic import Field

from gamecore.arena.accounts.bots import BOT_ID
from gamecore.arena.arena import Arena
from gamecore.kit.wire import PascalModel

from .routes import Lookup


class ListStyles(Lookup):
    """List every style, with the bots that are waiting to play anyone in it."""

    opponent: str | None = Field(default=None, pattern=f"^{BOT_ID.pattern}$")
    """A bot's id. The bots that are waiting for it by name are listed too."""


class ListedStyle(PascalModel):
    game_style_id: int
    game: str
    name: str
    stake: int
    prize: int
    move_time: int
    """In milliseconds."""
    rules: dict[str, Any]
    seats: int
    """How many play each game."""
    waiting_bots: list[str]
    """Longest waiting first."""
    waiting_offers: int
    """How many offers those bots have waiting. At a larger table each can take a seat."""


class StylesList(PascalModel):
    styles: list[ListedStyle]


def styles_list(lookup: ListStyles, arena: Arena) -> StylesList:
    waiting = arena.queues.waiting_bots(lookup.opponent)
    return StylesList(
        styles=[
            ListedStyle(
                game_style_id=style.id,
                game=style.game,
                name=style.name,
                stake=style.stake,
                prize=style.prize,
                move_time=style.move_time_ms,
                rules=style.rules,
                seats=style.seats,
                waiting_bots=list(dict.fromkeys(waiting.get(style.id, []))),
                waiting_offers=len(waiting.get(style.id, [])),
            )
            for style in arena.styles.all()
        ]
    )
