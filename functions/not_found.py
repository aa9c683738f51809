"""Whatever no route takes: a browser's preflight, or a mistake."""

import json

from gamecore.protocols.responses import CORS_HEADERS, Event, Response, json_response

_PREFLIGHT_HEADERS = {
    **CORS_HEADERS,
    "Access-Control-Allow-Methods": "GET, POST, OPTIONS",
    "Access-Control-Allow-Headers": "*",
    "Access-Control-Max-Age": "7200",
}
_ADVICE = (
    "No route has this method and path. Paths are case-sensitive, and the bot API's calls are POST /Api/<Call>. "
    "GET /openapi.json lists every route, and the docs start at docs/bots/bot-api.md in Croupier's source."
)


def handler(event: Event, context: object = None, arena: object = None) -> Response:
    if event["requestContext"]["http"]["method"] == "OPTIONS":
        return {"statusCode": 204, "headers": dict(_PREFLIGHT_HEADERS), "body": ""}
    return json_response(json.dumps({"error": _ADVICE, "code": "unknown_route", "docs": "/openapi.json"}), 404)
