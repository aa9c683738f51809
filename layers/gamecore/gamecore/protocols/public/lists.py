"""Lists of games."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from gamecore.arena.results.listings import Listings

from .paging import Page, PagedLookup, cursor
from .summary import Reason, Summary, summary_fields


class ListGames(PagedLookup):
    """List running games, or those that ended in the last week, latest first."""

    status: Annotated[Literal["live", "ended"], BeforeValidator(str.lower)] = "ended"


class ListBotGames(ListGames):
    """List a bot's running games, or all that it has finished, latest first."""

    id: str
    """The bot's id, in any letter case."""


class ListedGame(Summary):
    """A game in a list. The last three fields are null while it runs."""

    ended_at: str | None = None
    winner: int | None = None
    """A seat, or null for a draw."""
    reason: Reason | None = None


class GamesPage(Page):
    games: list[ListedGame]


def games_page(lookup: ListGames, listings: Listings, bot_id: str | None = None) -> GamesPage:
    """One bot's games, or everyone's."""
    find = listings.running if lookup.status == "live" else listings.ended
    found, last_key = find(bot_id, lookup.limit, lookup.after_key)
    return GamesPage(games=[ListedGame.model_validate(summary_fields(game)) for game in found], next=cursor(last_key))
