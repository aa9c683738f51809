"""Whatever no route takes: a browser's preflight, or a mistake."""

import json
import re
from functools import cache
from pathlib import Path

from gamecore.protocols.paths import path_pattern
from gamecore.protocols.responses import CORS_HEADERS, Event, Response, json_response

_DESCRIPTION = Path(__file__).with_name("public") / "openapi.json"
_PAGE_ROUTES = dict.fromkeys(("/", "/page/{proxy+}"), ("get", "head"))  # The description leaves these out.
_PREFLIGHT_HEADERS = {
    **CORS_HEADERS,
    "Access-Control-Allow-Methods": "GET, POST, OPTIONS",
    "Access-Control-Allow-Headers": "*",
    "Access-Control-Max-Age": "7200",
}
_ADVICE = (
    "No route has this path. Paths are case-sensitive, and the bot API's calls are POST /Api/<Call>. "
    "GET /openapi.json lists every route, and the docs start at docs/bots/bot-api.md in Croupier's source."
)


def handler(event: Event, context: object = None, arena: object = None) -> Response:
    if event["requestContext"]["http"]["method"] == "OPTIONS":
        return {"statusCode": 204, "headers": dict(_PREFLIGHT_HEADERS), "body": ""}
    allowed = _methods_at(event.get("rawPath", ""))
    if not allowed:
        return _refusal(404, "unknown_route", _ADVICE)
    response = _refusal(405, "wrong_method", f"This path takes only {' or '.join(allowed)}.")
    response["headers"] |= {"Allow": ", ".join([*allowed, "OPTIONS"]), "Access-Control-Expose-Headers": "Allow"}
    return response


def _refusal(status: int, code: str, sentence: str) -> Response:
    return json_response(json.dumps({"error": sentence, "code": code, "docs": "/openapi.json"}), status)


def _methods_at(path: str) -> list[str]:
    return sorted({method for pattern, method in _routes() if pattern.fullmatch(path)})


@cache
def _routes() -> list[tuple[re.Pattern[str], str]]:
    """A function can't read the template, so they come from the OpenAPI file, which a test holds to the template."""
    paths = json.loads(_DESCRIPTION.read_bytes())["paths"] | _PAGE_ROUTES
    return [(re.compile(path_pattern(path), re.DOTALL), method.upper()) for path in paths for method in paths[path]]
