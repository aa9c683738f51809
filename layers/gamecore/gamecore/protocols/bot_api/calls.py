"""Turning a function into the Lambda handler of a bot API call, and refusals into Results."""

from collections.abc import Callable
from typing import TypeVar

from gamecore.arena import refusals
from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.arena.play.turns import Place
from gamecore.kit.wire import Unreadable, read
from gamecore.protocols.http import Event, Failure, Handler, Response, Trouble, endpoint, json_body, respond
from gamecore.referee.wire import game_state

from .replies import Reply, Result
from .requests import BotCall, Call, KeyedCall

_RESULTS: dict[type[Exception], Result] = {
    refusals.AlreadyStarted: "GAME_ALREADY_STARTED",
    refusals.BadHandIn: "INVALID_SUBMISSION",
    refusals.BadInvite: "INVALID_INVITE_CODE",
    refusals.BadLogin: "INVALID_LOGIN_OR_PASSWORD",
    refusals.BadMove: "INVALID_MOVE",
    refusals.BotIdTaken: "BOT_ID_TAKEN",
    refusals.GameEnded: "GAME_HAS_ENDED",
    refusals.HandInsOff: "HAND_INS_ARE_OFF",
    refusals.Inactive: "BOT_IS_INACTIVE",
    refusals.InsufficientBalance: "INSUFFICIENT_BALANCE",
    refusals.LostRace: "CALL_ALREADY_IN_PROCESS",
    refusals.NoGamesLeft: "NO_GAMES_LEFT",
    refusals.NoLog: "LOG_NOT_FOUND",
    refusals.NotEntered: "NOT_ENTERED",
    refusals.NotInvited: "NOT_INVITED",
    refusals.NotInstalled: "TRY_AGAIN",  # A bot that waits plays on once the host has mended it.
    refusals.NotStarted: "WAITING_FOR_GAME",
    refusals.NotYourMove: "NOT_YOUR_MOVE",
    refusals.OverLimit: "TOO_MANY_REQUESTS",
    refusals.Suspended: "BOT_IS_SUSPENDED",
    refusals.UnknownBot: "OPPONENT_NOT_FOUND",
    refusals.UnknownGame: "TRY_AGAIN",  # A bot's game never expires, so it has yet to appear.
    refusals.UnknownStyle: "INVALID_GAME_STYLE",
    refusals.UnknownTicket: "INVALID_PLAYER_KEY",
    refusals.UnknownTournament: "TOURNAMENT_NOT_FOUND",
    refusals.UnknownVersion: "VERSION_NOT_FOUND",
    Unreadable: "INVALID_REQUEST",
    Failure: "TRY_AGAIN",
}
_STATUSES: dict[type[Exception], int] = {refusals.OverLimit: 429, refusals.NotInstalled: 503, refusals.UnknownGame: 503}

CallT = TypeVar("CallT", bound=Call)
BotCallT = TypeVar("BotCallT", bound=BotCall)


def open_call(call: type[CallT]) -> Callable[[Callable[[CallT, Arena], Reply]], Handler]:
    """For a call that needs no bot's password."""

    def decorate(function: Callable[[CallT, Arena], Reply]) -> Handler:
        def answer(event: Event, arena: Arena) -> Response:
            return respond(function(read(call, json_body(event)), arena))

        return endpoint(call.__name__, answer, lambda trouble: _explain(call.reply, trouble))

    return decorate


def bot_call(call: type[BotCallT]) -> Callable[[Callable[[BotCallT, Bot, Arena], Reply]], Handler]:
    def decorate(function: Callable[[BotCallT, Bot, Arena], Reply]) -> Handler:
        @open_call(call)
        def handler(request: BotCallT, arena: Arena) -> Reply:
            return function(request, arena.accounts.log_in(request.bot_id, request.bot_password), arena)

        return handler

    return decorate


def place_of(request: KeyedCall, bot: Bot, arena: Arena) -> Place:
    place = arena.lobby.ticket(bot, request.player_key).place
    if place is None:
        raise refusals.NotStarted("The offer is still waiting for an opponent.")
    arena.play.require_installed(place)
    return place


def _explain(reply: type[Reply], trouble: Trouble) -> Response:
    fields: dict[str, object] = {"result": _RESULTS[type(trouble)], "error_message": str(trouble)}
    if isinstance(trouble, refusals.RefusalInGame):
        fields["game_state"] = game_state(trouble.update)
    return respond(reply.model_validate(fields), _STATUSES.get(type(trouble)) or getattr(trouble, "status", 200))
