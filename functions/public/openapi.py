from pathlib import Path

from gamecore.catalog import BUILT_DESCRIPTION, own_games
from gamecore.protocols.responses import Event, Response, json_response

DOCUMENT = Path(__file__).with_name("openapi.json")  # Of the built-in games.


def _description() -> str:
    if not own_games():
        return DOCUMENT.read_text(encoding="utf-8")
    if BUILT_DESCRIPTION.exists():
        return BUILT_DESCRIPTION.read_text(encoding="utf-8")
    from gamecore.protocols.openapi.document import document_text

    return document_text()


_DESCRIPTION = _description()  # Making one is slow, so the local server does it before any game's clock runs.


def handler(event: Event, context: object = None, arena: object = None) -> Response:
    return json_response(_DESCRIPTION)
