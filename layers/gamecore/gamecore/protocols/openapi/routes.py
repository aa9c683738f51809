"""Every route that the description covers. A new public route is one `_public` line in ROUTES."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Any, Literal

from pydantic import BaseModel, Field, RootModel, create_model

from gamecore.catalog import GAMES
from gamecore.protocols.bot_api import hand_ins
from gamecore.protocols.bot_api import requests as bot
from gamecore.protocols.guests.four_in_a_row import replies as four_replies
from gamecore.protocols.guests.four_in_a_row import requests as four
from gamecore.protocols.guests.liars_dice import calls as dice_calls
from gamecore.protocols.guests.liars_dice import replies as dice_replies
from gamecore.protocols.guests.liars_dice import requests as dice
from gamecore.protocols.public import games, ladders, lists, ratings, styles, tournaments
from gamecore.protocols.public.routes import Lookup, PublicError
from gamecore.referee import frames, record

Models = Sequence[type[BaseModel]]

TAGS = {
    "Bot API": "Every game, for registered bots. A refusal has its own Result, mostly with HTTP 200.",
    "Four in a Row": "For guests, who need no account. A refusal has its own status, with HTTP 200.",
    "Liar's Dice": "For two to six guests, who need no account.",
    "Public": "Read-only, and open to anyone.",
}
_BOT_API, _FOUR_IN_A_ROW, _LIARS_DICE, _PUBLIC = TAGS
_BODY_ERRORS = (400, 413, 500, 503)


@dataclass(frozen=True)
class Route:
    method: Literal["get", "post"]  # A GET takes its request's fields in the path and the query string.
    path: str
    tag: str
    name: str
    description: str
    requests: Models  # Any one of them.
    replies: Models
    error: type[BaseModel] | None = None
    error_statuses: Sequence[int] = ()
    takes_head: bool = True  # For a GET. Not if it can change a game: link checkers and previews send HEAD unasked.


def _public(path: str, lookup: type[Lookup], *replies: type[BaseModel]) -> Route:
    statuses = (400, 404, 500, 503)
    return Route("get", path, _PUBLIC, lookup.__name__, _doc(lookup), [lookup], replies, PublicError, statuses)


def _bot(call: type[bot.Call]) -> Route:
    name, statuses = call.__name__, (*_BODY_ERRORS, 429)
    return Route("post", f"/Api/{name}", _BOT_API, name, _doc(call), [call], [call.reply], call.reply, statuses)


def _four(call: type[four.Call]) -> Route:
    path, name, error = f"/api/{call.name}", f"FourInARow{call.__name__}", four_replies.Error
    return Route("post", path, _FOUR_IN_A_ROW, name, _doc(call), [call], [call.reply], error, _BODY_ERRORS)


def _dice(call: type[dice.Call]) -> Route:
    path, name = f"/play/{call.name}", f"LiarsDice{call.__name__}"
    statuses = (*_BODY_ERRORS, *(status for status, _ in dice_calls.ERRORS.values()))
    return Route("post", path, _LIARS_DICE, name, _doc(call), [call], [call.reply], dice_replies.Error, statuses)


def _with_get(route: Route, *, takes_head: bool) -> Iterator[Route]:
    yield route
    yield replace(route, method="get", name=f"{route.name}ByQuery", takes_head=takes_head)


def _doc(model: type[BaseModel]) -> str:
    assert model.__doc__, f"{model.__name__} needs a docstring, to describe its route."
    return model.__doc__


def _subclass(model: Any, name: str, **fields: Any) -> Any:
    return create_model(name, __base__=model, __module__=model.__module__, __doc__=model.__doc__, **fields)


def _make_move() -> Any:
    """The handler reads Move only once it knows the game."""
    moves = reduce(or_, (spec.wire.move for spec in GAMES.values()))
    return _subclass(bot.MakeMove, "MakeMove", move=(moves | None, Field(None, description="In the game's own form.")))


def _dispatch(calls: Sequence[type[four.Call]]) -> Route:
    return replace(
        _four(calls[0]),
        path="/api",
        name="FourInARow",
        description="Make any request of the protocol, named by its type.",
        requests=[_subclass(call, f"{call.__name__}WithType", type=Literal[call.name]) for call in calls],
        replies=list(dict.fromkeys(call.reply for call in calls)),
    )


class OpenApiDocument(RootModel[dict[str, Any]]):
    """Get this description."""


_FOUR_CALLS: Sequence[type[four.Call]] = (
    four.PairingRequest,
    four.CheckPairing,
    four.PlaceToken,
    four.WhoseTurn,
    four.Disconnect,
    four.RequestBoardState,
    four.GameState,
)
_RECORDS = [record.record_model(game, ended=ended) for game in GAMES for ended in (False, True)]

ROUTES = (
    _bot(bot.RegisterBot),
    _bot(bot.UpdateBot),
    _bot(bot.GetListOfGameStyles),
    _bot(bot.OfferGame),
    _bot(bot.CancelGameOffer),
    _bot(bot.PollForGameState),
    replace(_bot(bot.PollForGameState), path="/Api/PollforGameState", name="PollForGameStateWithSmallF"),
    _bot(_make_move()),
    _bot(bot.Resign),
    _bot(bot.GetMyGames),
    _bot(hand_ins.StartSubmission),
    _bot(hand_ins.FinishSubmission),
    _bot(hand_ins.GetSubmissions),
    _bot(hand_ins.GetGameLog),
    *_with_get(_dispatch(_FOUR_CALLS), takes_head=False),
    *(_four(call) for call in _FOUR_CALLS),
    _dice(dice.Create),
    *_with_get(_dice(dice.GameList), takes_head=True),
    _dice(dice.JoinGame),
    _dice(dice.StartGame),
    _dice(dice.RollDice),
    *_with_get(_dice(dice.GameStatus), takes_head=False),
    _dice(dice.Bid),
    _dice(dice.Challenge),
    _public("/arena/games", lists.ListGames, lists.GamesPage),
    _public("/arena/games/{id}", games.GetGame, *_RECORDS),
    _public("/arena/games/{id}/frames", games.GetFrames, *map(frames.frames_model, GAMES)),
    _public("/arena/bots/{id}", ratings.GetBot, ratings.BotProfile),
    _public("/arena/bots/{id}/games", lists.ListBotGames, lists.GamesPage),
    _public("/arena/leaderboards/{game}", ratings.GetLeaderboard, ratings.LeaderboardPage),
    _public("/arena/tournaments", tournaments.ListTournaments, tournaments.TournamentsPage),
    _public("/arena/tournaments/{id}", tournaments.GetTournament, tournaments.TournamentStandings),
    _public("/arena/ladders/{id}", ladders.GetLadder, ladders.LadderPage),
    _public("/arena/styles", styles.ListStyles, styles.StylesList),
    Route("get", "/openapi.json", _PUBLIC, "GetOpenApi", _doc(OpenApiDocument), [], [OpenApiDocument]),
)
