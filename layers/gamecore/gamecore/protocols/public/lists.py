"""Lists of games."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from gamecore.arena.arena import Arena
from gamecore.referee.summary import ListedGame

from .paging import Page, PagedLookup, cursor


class ListGames(PagedLookup):
    """List running games, or those that ended in the last week, latest first."""

    status: Annotated[Literal["live", "ended"], BeforeValidator(str.lower)] = "ended"


class ListBotGames(ListGames):
    """List a bot's running games, or all that it has finished, latest first."""

    id: str
    """The bot's id, in any letter case."""


class GamesPage(Page):
    games: list[ListedGame]


def games_page(lookup: ListGames, arena: Arena, bot_id: str | None = None) -> GamesPage:
    """One bot's games, or everyone's."""
    find = arena.spectators.running if lookup.status == "live" else arena.spectators.ended
    found, last_key = find(bot_id, lookup.limit, lookup.after_key)
    return GamesPage(games=found, next=cursor(last_key))
