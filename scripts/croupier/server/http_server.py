"""uvicorn in front of the tasks: each whole request is stamped, and answered in a task."""

import socket
import ssl
import time
from asyncio import Future, timeout
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import uvicorn

from gamecore import monitoring
from gamecore.protocols.http import MAX_BODY_BYTES

from .address import BACKLOG
from .gateway import Reply, Request
from .hand_ins.files import UPLOAD_PATH
from .http_protocol import HttpProtocol
from .tasks import Step, Tasks

IDLE_CONNECTION_S = 600  # Long enough not to hang up on a bot that is thinking.
LAST_REPLIES_S = 1
STALLED_UPLOAD_S = 120
MAX_DISCARDED_BYTES = 10 * 2**20  # The most that API Gateway takes.
# One byte too many is enough for a handler to refuse a body, in its own protocol's words.
_TOO_LONG = b" " * (MAX_BODY_BYTES + 1)

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Upload = Callable[[Mapping[str, str], AsyncIterator[bytes]], Awaitable[Reply]]


class App:
    """An ASGI application."""

    def __init__(self, tasks: Tasks, answer: Callable[[Request], Reply], upload: Upload | None = None) -> None:
        self._tasks = tasks
        self._upload = upload
        self._answer = answer

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        headers: dict[str, str] = {}
        for raw_name, raw_value in scope["headers"]:
            name, value = raw_name.decode(), raw_value.decode("latin-1")
            headers[name] = f"{headers[name]},{value}" if name in headers else value
        headers["x-forwarded-proto"] = scope["scheme"]
        if self._upload and scope["path"] == UPLOAD_PATH and scope["method"] == "POST":
            pieces = _Pieces(receive)
            await _send_reply(await self._upload(headers, pieces), pieces.has_more, receive, send)
            return

        body, has_more = _TOO_LONG if int(headers.get("content-length", 0)) > MAX_BODY_BYTES else b"", True
        while has_more and len(body) <= MAX_BODY_BYTES:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body, has_more = body + message["body"], message["more_body"]

        # Stamped only now, or a seat could send a move's head in time and think on. It joins the line at once.
        request = Request(
            scope["method"],
            scope["raw_path"],
            scope["query_string"],
            scope["http_version"],
            headers,
            body if len(body) <= MAX_BODY_BYTES else _TOO_LONG,
            scope["client"][0] if scope["client"] else "",
            time.time_ns() // 1_000_000,
        )
        answered: Future[Reply] = self._tasks.loop.create_future()
        self._tasks.start(partial(self._answer_into, answered, request))
        await _send_reply(await answered, has_more, receive, send)

    def _answer_into(self, answered: Future[Reply], request: Request) -> None:
        try:
            reply = self._answer(request)
        except Exception as error:
            monitoring.log_failure("Gateway", error)
            reply = Reply(500)
        if not answered.cancelled():
            answered.set_result(reply)


class _Pieces(AsyncIterator[bytes]):
    """Of a body, as they come. They end early if the client stalls or leaves."""

    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self.has_more = True

    async def __anext__(self) -> bytes:
        with suppress(TimeoutError):
            while self.has_more:
                async with timeout(STALLED_UPLOAD_S):
                    message = await self._receive()
                self.has_more = message.get("more_body", False)
                if piece := message.get("body"):
                    return bytes(piece)
        raise StopAsyncIteration


async def _send_reply(reply: Reply, has_more: bool, receive: Receive, send: Send) -> None:
    """`has_more` is whether some of the request is still unread."""
    fields = list(_encoded(reply.headers))
    if reply.status not in (204, 304):
        fields.append((b"content-length", b"%d" % len(reply.body)))
    if has_more:
        fields.append((b"connection", b"close"))
    await send({"type": "http.response.start", "status": reply.status, "headers": fields})
    await send({"type": "http.response.body", "body": reply.body, "more_body": has_more})
    if has_more:
        await _discard_body(receive)
        await send({"type": "http.response.body"})


async def _discard_body(receive: Receive) -> None:
    """Many clients read no reply until they have sent everything, and closing would break them off."""
    discarded = 0
    while discarded <= MAX_DISCARDED_BYTES and (message := await receive()).get("more_body"):
        discarded += len(message["body"])


@lru_cache(64)
def _encoded(headers: tuple[tuple[str, str], ...]) -> tuple[tuple[bytes, bytes], ...]:
    return tuple((name.encode(), value.encode()) for name, value in headers)


def config(app: App, tls: ssl.SSLContext | None) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=HttpProtocol,
        ws="none",
        lifespan="off",
        interface="asgi3",
        workers=1,
        backlog=BACKLOG,
        timeout_keep_alive=IDLE_CONNECTION_S,
        timeout_graceful_shutdown=LAST_REPLIES_S,
        ssl_context_factory=(lambda *_: tls) if tls else None,
        proxy_headers=False,  # A guest's seat belongs to its address, which no header may choose.
        server_header=False,
        access_log=False,
        log_config=None,
        log_level="critical",  # The rest is clients' mistakes. The app logs its own faults.
    )


class HttpServer(uvicorn.Server):
    """Serves until Ctrl-C or SIGTERM."""

    def __init__(self, app: App, tls: ssl.SSLContext | None, once_started: Step, before_stopping: Step) -> None:
        super().__init__(config(app, tls))
        self._once_started = once_started
        self._before_stopping = before_stopping

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._once_started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._before_stopping()
        await super().shutdown(sockets)
