"""Turning a function into the Lambda handler of a call, and refusals into codes."""

from collections.abc import Callable
from typing import TypeVar

from gamecore.arena import refusals
from gamecore.arena.arena import Arena
from gamecore.arena.lobby.guest_games import Caller
from gamecore.games.liars_dice.state import NoBid
from gamecore.kit.wire import Model, Unreadable, read
from gamecore.protocols.described import DescribedHandler
from gamecore.protocols.http import Event, Failure, Response, Trouble, body_or_query, endpoint, respond

from .addresses import source_address
from .players import WrongRound
from .replies import Code, Error
from .requests import Call

ERRORS: dict[type[BaseException], tuple[int, Code]] = {
    Unreadable: (400, "invalid_request"),
    refusals.BadMove: (400, "illegal_bid"),
    refusals.NotAPlayer: (403, "not_a_player"),
    refusals.WrongSecret: (403, "wrong_secret"),
    refusals.UnknownGame: (404, "unknown_game"),
    refusals.NotStarted: (409, "not_started"),
    refusals.TooFewPlayers: (409, "too_few_players"),
    refusals.GameEnded: (409, "game_ended"),
    refusals.NotYourMove: (409, "not_your_turn"),
    refusals.LostRace: (409, "not_your_turn"),
    WrongRound: (409, "wrong_round"),
    NoBid: (409, "no_bid"),
    refusals.AlreadyAcknowledged: (409, "already_rolled"),
    refusals.OverLimit: (429, "too_many_games"),
    Failure: (503, "try_again"),
}

CallT = TypeVar("CallT", bound=Call)


def dice_call(call: type[CallT]) -> Callable[[Callable[[CallT, Caller, Arena], Model]], DescribedHandler]:
    def decorate(function: Callable[[CallT, Caller, Arena], Model]) -> DescribedHandler:
        def answer(event: Event, arena: Arena) -> Response:
            request = read(call, body_or_query(event))
            return respond(function(request, Caller(request.callers_secret, source_address(event)), arena))

        return DescribedHandler(call, call.reply, endpoint(call.name, answer, _explain))

    return decorate


def _explain(trouble: Trouble) -> Response:
    status, code = ERRORS[NoBid if isinstance(trouble.__cause__, NoBid) else type(trouble)]
    sentence = "This player has already rolled this round." if code == "already_rolled" else str(trouble)
    return respond(Error(error=sentence, code=code), getattr(trouble, "status", status))
