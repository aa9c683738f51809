"""Leaderboards, and a bot's ratings."""

import re

from pydantic import field_validator

from gamecore.arena.accounts.bots import Bot
from gamecore.arena.results.ratings import Rating, Ratings
from gamecore.catalog import GAMES
from gamecore.kit.names import name_among
from gamecore.kit.wire import PascalModel, Unreadable

from .paging import Page, PagedLookup, cursor
from .routes import Lookup

_CURSOR = re.compile(r"(\d{1,9})#(\d{1,9})#(-?\d{1,9})#(.+)")


class GetLeaderboard(PagedLookup):
    """List the bots that have played a game rated, best first."""

    game: str
    """The name of an installed game, like holdem."""

    @field_validator("game")
    @classmethod
    def _is_a_game(cls, game: str) -> str:
        if found := name_among(game, GAMES):
            return found
        raise ValueError(f"Use one of {', '.join(GAMES)}")


class GetBot(Lookup):
    """Get a bot's record and rating in each game."""

    id: str
    """The bot's id, in any letter case."""


class RatedRecord(PascalModel):
    """Counts rated games only."""

    rating: float
    """Mu less three times Sigma: the bot is very likely at least this strong. A new bot has 0."""
    mu: float
    sigma: float
    games: int
    wins: int
    draws: int
    losses: int


class RankedBot(RatedRecord):
    rank: int
    """Shared by bots with the same Rating."""
    bot_id: str


class LeaderboardPage(Page):
    game: str
    bots: list[RankedBot]


class CurvePoint(PascalModel):
    games: int
    rating: float


class GameRating(RatedRecord):
    game: str
    curve: list[CurvePoint]
    """The rating after its first game, its latest, and up to 63 evenly spaced between."""


class BotProfile(PascalModel):
    bot_id: str
    team: str | None
    ratings: list[GameRating]


def leaderboard_page(lookup: GetLeaderboard, ratings: Ratings) -> LeaderboardPage:
    # A cursor starts with where the page before ended, as the store can't count its way to a key.
    place, rank, hundredths, after = 0, 0, None, None
    if lookup.after_key:
        if not (parts := _CURSOR.fullmatch(lookup.after_key)):
            raise Unreadable("after: Send the Next of the page before, as it came.")
        place, rank, hundredths, after = int(parts[1]), int(parts[2]), int(parts[3]), parts[4]
    found, last_key = ratings.leaderboard(lookup.game, lookup.limit, after)
    bots = []
    for rating in found:
        place += 1
        if (shown := round(round(rating.score, 2) * 100)) != hundredths:
            rank, hundredths = place, shown
        bots.append(RankedBot.model_validate(_record(rating) | {"rank": rank, "bot_id": rating.bot_id}))
    following = last_key and f"{place}#{rank}#{hundredths}#{last_key}"
    return LeaderboardPage(game=lookup.game, bots=bots, next=cursor(following))


def profile_of(bot: Bot, ratings: Ratings) -> BotProfile:
    by_game = [
        GameRating.model_validate(
            _record(rating)
            | {"game": game, "curve": [CurvePoint(games=at, rating=score) for at, score in rating.curve]}
        )
        for game, rating in ratings.of(bot).items()
    ]
    return BotProfile(bot_id=bot.id, team=bot.team, ratings=by_game)


def _record(rating: Rating) -> dict[str, object]:
    return {
        "rating": round(rating.score, 2),
        "mu": round(rating.mu, 2),
        "sigma": round(rating.sigma, 2),
        "games": rating.games,
        "wins": rating.wins,
        "draws": rating.draws,
        "losses": rating.losses,
    }
