"""API Gateway's HTTP API events and responses (payload version 2.0), for every protocol."""

import base64
import codecs
from collections.abc import Callable
from contextvars import copy_context
from typing import Any, Protocol

from pydantic_core import from_json, to_json

from gamecore import monitoring, wiring
from gamecore.arena.arena import Arena
from gamecore.arena.context import ARRIVAL
from gamecore.arena.play.turns import Undecided
from gamecore.arena.refusals import Refusal
from gamecore.kit.wire import Unreadable
from gamecore.store.base import Unavailable

from .responses import Event as Event
from .responses import Response as Response
from .responses import json_response

MAX_BODY_BYTES = 16 * 1024
_GATEWAY_PATIENCE_MS = 30_000


class Handler(Protocol):
    """Lambda passes the first two. The local server and tests pass their own arena."""

    def __call__(self, event: Event, context: object = None, arena: Arena | None = None) -> Response: ...


class Failure(Exception):
    """The server could not answer, through no fault of the request."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


Trouble = Refusal | Unreadable | Failure


def endpoint(call: str, answer: Callable[[Event, Arena], Response], explain: Callable[[Trouble], Response]) -> Handler:
    """A handler that answers an event, and has the protocol word whatever goes wrong."""

    def handler(event: Event, context: object = None, arena: Arena | None = None) -> Response:
        try:
            response = copy_context().run(_answer_from_arrival, answer, event, arena or wiring.lambda_arena())
        except (Refusal, Unreadable) as refusal:
            response = explain(refusal)
        except Undecided as doubt:
            response = explain(Failure(str(doubt), 503))
        except Unavailable as outage:
            monitoring.logger().warning("Outage", extra={"call": call, "cause": str(outage)})
            response = explain(Failure("The arena can't reach its storage. Send the request again.", 503))
        except Exception as error:
            monitoring.log_failure(call, error)
            response = explain(Failure("The arena has a fault, and has logged it for the host.", 500))
        monitoring.log_answer(call, response["statusCode"])
        return response

    return handler


def _answer_from_arrival(answer: Callable[[Event, Arena], Response], event: Event, arena: Arena) -> Response:
    now = arena.clock.now()
    stamp = event.get("requestContext", {}).get("timeEpoch", now)
    # No gateway waits this long for a function. `sam local` stamps in seconds.
    ARRIVAL.set(stamp if 0 <= now - stamp <= _GATEWAY_PATIENCE_MS else now)
    return answer(event, arena)


def respond(body: object, status: int = 200) -> Response:
    return json_response(to_json(body).decode(), status)


def json_body(event: Event) -> dict[str, Any]:
    """Raises Unreadable."""
    text: str = event.get("body") or ""
    try:
        body = base64.b64decode(text) if event.get("isBase64Encoded") else text.encode()
        if len(body) > MAX_BODY_BYTES:
            raise Unreadable(f"The body is over {MAX_BODY_BYTES // 1024} KB.", 413)
        if not body:
            raise Unreadable("The body is empty. Send a JSON object.")
        fields = from_json(body.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False, cache_strings="keys")
    except ValueError as error:
        raise Unreadable(f"The body is not valid JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise Unreadable("The body must be a JSON object.")
    return fields


def query(event: Event) -> dict[str, Any]:
    return dict(event.get("queryStringParameters") or {})


def body_or_query(event: Event) -> dict[str, Any]:
    """For calls that also take GET, which may have either."""
    is_get = event["requestContext"]["http"]["method"] in ("GET", "HEAD")
    return query(event) if is_get and not event.get("body") else json_body(event)
