"""Turning a function into the Lambda handler of a public route, and refusals into the one error shape."""

from collections.abc import Callable
from typing import Literal, TypeVar

from gamecore.arena.arena import Arena
from gamecore.arena.refusals import Refusal
from gamecore.kit.wire import PascalModel, Request, Unreadable, read
from gamecore.protocols.http import Event, Handler, Response, Trouble, endpoint, query, respond


class Lookup(Request):
    """A route's path parameters and query string. The docstring of a subclass says what its route returns."""


class PublicError(PascalModel):
    """Why a public route has no answer."""

    result: Literal["INVALID_REQUEST", "NOT_FOUND", "TRY_AGAIN"]
    error_message: str
    """A sentence that names the cause."""


LookupT = TypeVar("LookupT", bound=Lookup)


def public_route(lookup: type[LookupT]) -> Callable[[Callable[[LookupT, Arena], PascalModel]], Handler]:
    """These routes change nothing, so any Refusal means that there is no such thing to read, and is a 404."""

    def decorate(function: Callable[[LookupT, Arena], PascalModel]) -> Handler:
        def answer(event: Event, arena: Arena) -> Response:
            # A form or a paging loop sends `after=` for a value that it doesn't have.
            fields = {name: value for name, value in query(event).items() if value}
            return respond(function(read(lookup, fields | (event.get("pathParameters") or {})), arena))

        return endpoint(lookup.__name__, answer, _explain)

    return decorate


def _explain(trouble: Trouble) -> Response:
    if isinstance(trouble, Refusal):
        return respond(PublicError(result="NOT_FOUND", error_message=str(trouble)), 404)
    if isinstance(trouble, Unreadable):
        return respond(PublicError(result="INVALID_REQUEST", error_message=str(trouble)), trouble.status)
    return respond(PublicError(result="TRY_AGAIN", error_message=str(trouble)), trouble.status)
