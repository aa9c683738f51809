"""Turning a function into the Lambda handler of a request, and refusals into statuses."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from gamecore.arena import refusals
from gamecore.arena.arena import Arena
from gamecore.kit.wire import Request, Unreadable, read
from gamecore.protocols.described import DescribedHandler
from gamecore.protocols.http import Event, Failure, Handler, Response, Trouble, body_or_query, endpoint, query, respond

from .guests import NotAnEmptyCell
from .replies import Error, Reply
from .requests import Call


class WrongType(Unreadable):
    pass


_STATUSES: dict[type[Exception], str] = {
    NotAnEmptyCell: "illegal",
    refusals.GameEnded: "game_ended",
    refusals.LostRace: "not_your_turn",
    refusals.NotYourMove: "not_your_turn",
    refusals.OverLimit: "too_many_players",
    refusals.UnknownGame: "unknown_id",
    refusals.UnknownTicket: "unknown_id",
    Unreadable: "invalid_syntax",
    WrongType: "invalid_type",
    Failure: "try_again",
}

CallT = TypeVar("CallT", bound=Call)


class _Typed(Request):
    type: object = None


def guest_call(call: type[CallT]) -> Callable[[Callable[[CallT, Arena], Reply]], DescribedHandler]:
    def decorate(function: Callable[[CallT, Arena], Reply]) -> DescribedHandler:
        def answer(event: Event, arena: Arena) -> Response:
            # The route names the type, so a pairing request needs no body at all.
            fields = body_or_query(event) if event.get("body") else query(event)
            _type_in(fields, allowed=[call.name], default=call.name)
            return _respond(function(read(call, fields), arena))

        def explain(trouble: Trouble) -> Response:
            if isinstance(trouble, refusals.Refusal):
                return _respond(call.reply.model_validate({"status": _STATUSES[type(trouble)]}))
            return _error(trouble)

        return DescribedHandler(call, call.reply, endpoint(call.name, answer, explain))

    return decorate


def dispatcher(handlers: Mapping[str, Handler]) -> Handler:
    """API Gateway can't route on the body, so this handler passes the event to the one for its type."""

    def answer(event: Event, arena: Arena) -> Response:
        return handlers[_type_in(body_or_query(event), allowed=list(handlers))](event, None, arena)

    return endpoint("dispatch", answer, _error)


def _type_in(fields: Mapping[str, Any], allowed: Collection[str], default: str | None = None) -> str:
    sent = read(_Typed, fields).type
    name = default if sent is None else sent
    if not isinstance(name, str) or name not in allowed:
        raise WrongType(f"On this route, type must be {' or '.join(allowed)}.")
    return name


def _error(trouble: Trouble) -> Response:
    error = Error.model_validate({"type": _STATUSES[type(trouble)], "message": str(trouble)})
    return _respond(error, getattr(trouble, "status", 400))


def _respond(reply: Reply, status: int = 200) -> Response:
    return respond(reply.model_dump(exclude_none=True), status)
