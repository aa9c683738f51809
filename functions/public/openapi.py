from pathlib import Path

from gamecore.protocols.responses import Event, Response, json_response

DOCUMENT = Path(__file__).with_name("openapi.json")


def handler(event: Event, context: object = None, arena: object = None) -> Response:
    return json_response(DOCUMENT.read_text(encoding="utf-8"))
