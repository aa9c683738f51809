"""API Gateway's responses. This imports nothing heavy, so a function that needs no arena starts quickly."""

from collections.abc import Mapping
from typing import Any

CORS_HEADERS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Retry-After"}
_JSON_HEADERS = {
    "Content-Type": "application/json",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    **CORS_HEADERS,
}

Event = Mapping[str, Any]
Response = dict[str, Any]


def json_response(text: str, status: int = 200) -> Response:
    headers = _JSON_HEADERS | {"Retry-After": "1"} if status in (429, 503) else _JSON_HEADERS
    return {"statusCode": status, "headers": dict(headers), "body": text}
