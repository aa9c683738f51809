"""Anyone may ask for standings or a long replay, so a worker answers the public routes, with the same handlers."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import unquote_to_bytes

from gamecore.arena.arena import Arena
from gamecore.arena.settings import NEVER, Settings
from gamecore.clock import SystemClock
from gamecore.protocols.http import respond
from gamecore.protocols.public.routes import PublicError
from gamecore.store.base import Store

from . import data_folder, gateway
from .cached_store import CACHED_ITEMS
from .gateway import Reply, Request
from .routes import Router, routes_of
from .scheduler import NoTimers
from .template import load_template
from .worker import NoAnswer, Worker

_PUBLIC_PATHS = (b"/arena/", b"/openapi.json")
BUSY = PublicError(result="TRY_AGAIN", error_message="The arena is too busy to answer. Send the request again.")


class PublicReads:
    def __init__(self, worker: Worker, data: Path | str, settings: Settings) -> None:
        """`data` is a data folder, or the URL of a stand-in for DynamoDB."""
        self._worker = worker
        self._data = data
        # Only the server knows of its outages, and of the moves in its line.
        self._settings = replace(settings, timeout_allowance_ms=NEVER)

    @staticmethod
    def takes(request: Request) -> bool:
        return request.method in ("GET", "HEAD") and unquote_to_bytes(request.path).startswith(_PUBLIC_PATHS)

    def answer(self, request: Request) -> Reply:
        try:
            # The answer depends on nothing else, so readers of one page share it.
            return self._worker.call(_answer, self._data, self._settings, request.method, request.path, request.query)
        except NoAnswer:
            return gateway.reply_of(respond(BUSY, 503))


def _answer(data: Path | str, settings: Settings, method: str, path: bytes, query: bytes) -> Reply:
    router, arena = _open(data, settings)
    return gateway.answer(router, arena, Request(method, path, query, "1.1", {}, b"", "", arena.clock.now()))


@cache
def _open(data: Path | str, settings: Settings) -> tuple[Router, Arena]:
    clock = SystemClock()
    store: Store
    if isinstance(data, Path):
        store = data_folder.open_store(data)
    else:
        from . import dynamodb_endpoint  # botocore is slow to import.

        store = dynamodb_endpoint.open_store(data, clock)
    return Router(routes_of(load_template())), Arena(store, NoTimers(), clock, settings, decoded_items=CACHED_ITEMS)
