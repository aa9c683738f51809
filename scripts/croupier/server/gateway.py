"""What API Gateway does in the stack: a request becomes an event (payload version 2.0), and a response a reply."""

import base64
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote_to_bytes

from gamecore.arena.arena import Arena
from gamecore.protocols.http import Event, Response

from .routes import Router

_TEXT_TYPES = ("text/", "application/json", "application/xml", "application/javascript")


class Request(NamedTuple):
    method: str
    path: bytes
    query: bytes
    http_version: str
    headers: dict[str, str]  # By their names in lower case.
    body: bytes
    address: str
    arrived_at: int


class Reply(NamedTuple):
    status: int
    headers: tuple[tuple[str, str], ...] = ()
    body: bytes = b""


def answer(router: Router, arena: Arena, request: Request) -> Reply:
    path = unquote_to_bytes(request.path).decode(errors="replace")
    route, parameters = router.match(request.method, path)
    return reply_of(route.handler(_event(request, path, route.key, parameters), None, arena))


def reply_of(response: Response) -> Reply:
    body = response.get("body") or ""
    return Reply(
        response["statusCode"],
        tuple(response.get("headers", {}).items()),
        base64.b64decode(body) if response.get("isBase64Encoded") else body.encode(),
    )


def _event(request: Request, path: str, route_key: str, parameters: dict[str, str]) -> Event:
    headers, query = request.headers, request.query.decode(errors="replace")
    event: dict[str, Any] = {
        "version": "2.0",
        "routeKey": route_key,
        "rawPath": path,
        "rawQueryString": query,
        "headers": headers,
        "requestContext": {
            "domainName": headers.get("host", ""),
            "http": {
                "method": request.method,
                "path": path,
                "protocol": f"HTTP/{request.http_version}",
                "sourceIp": request.address,
                "userAgent": headers.get("user-agent", ""),
            },
            "routeKey": route_key,
            "stage": "$default",
            "timeEpoch": request.arrived_at,
        },
        "isBase64Encoded": False,
    }
    if parameters:
        event["pathParameters"] = parameters
    if query:
        event["queryStringParameters"] = _query(query)
    if request.body:
        event["body"], event["isBase64Encoded"] = _body(request.body, headers.get("content-type", ""))
    return event


def _query(text: str) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for name, value in parse_qsl(text, keep_blank_values=True):
        values.setdefault(name, []).append(value)
    return {name: ",".join(repeats) for name, repeats in values.items()}


def _body(body: bytes, content_type: str) -> tuple[str, bool]:
    if content_type.lower().startswith(_TEXT_TYPES):
        try:
            return body.decode(), False
        except UnicodeDecodeError:
            pass
    return base64.b64encode(body).decode(), True
