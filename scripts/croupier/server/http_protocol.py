"""uvicorn's HTTP/1.1, with the limits that it lacks and with patience for two habits of clients."""

import resource
from asyncio import Transport
from collections import Counter
from typing import Any, cast
from weakref import proxy

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

MAX_HEAD_BYTES = 64 * 1024
MAX_UNANSWERED = 256
SPARE_FILES = 48  # For the store, the workers and imports.

_HEAD_TOO_LARGE = b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"


class _JoiningTransport:
    """uvicorn writes a reply's head and then its body. As one packet, they wake the client once."""

    def __init__(self, cycle: RequestResponseCycle) -> None:
        self._cycle, self._transport = proxy(cycle), cycle.transport
        self._head: bytes | None = None
        self.close, self.is_closing = self._transport.close, self._transport.is_closing

    def write(self, data: bytes) -> None:
        if self._head is None and self._cycle.response_started:
            self._head = data
        elif self._head:
            self._transport.write(self._head + data)
            self._head = b""
        else:
            self._transport.write(data)


class HttpProtocol(HttpToolsProtocol):
    _head_bytes = 0  # Since the last whole head or piece of a body.
    _heard_at = 0.0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._heard_at = self.loop.time()
        files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        room = max(files - SPARE_FILES, files // 2)
        if files != resource.RLIM_INFINITY and len(self.connections) > room:
            self._close_others(len(self.connections) - room + room // 20)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._head_bytes += len(data)
        self._heard_at = self.loop.time()
        try:
            while data:
                data = self._parse(data)
        except HttpParserError:
            self.send_400_response("That is not an HTTP request.")
            return
        if self._head_bytes > MAX_HEAD_BYTES:
            self.transport.write(_HEAD_TOO_LARGE)
            self.transport.close()

    def eof_received(self) -> bool:  # type: ignore[override]
        """A client that has sent all that it will may still be reading."""
        if self.scheme == "https" or not self._is_answering:
            return False
        self.cycle.keep_alive = False
        return True

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        if len(self.pipeline) >= MAX_UNANSWERED:
            raise HttpParserError
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            if self.scope["method"] != "HEAD":  # No body would follow.
                self.cycle.transport = cast(Transport, _JoiningTransport(self.cycle))

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()

    @property
    def _is_answering(self) -> bool:
        return bool(self.cycle and not self.cycle.more_body and not self.cycle.response_complete)

    def _parse(self, data: bytes) -> bytes:
        """Returns what has to be parsed again."""
        try:
            self.parser.feed_data(data)
        except HttpParserUpgrade as upgrade:
            # Java's client offers HTTP/2 unasked, and the parser then skips the body. Read it again without the offer.
            fields = [b"%s: %s\r\n" % field for field in self.headers if field[0] != b"upgrade"]
            if len(fields) == len(self.headers):
                raise HttpParserError from None  # CONNECT.
            line = b"%s %s HTTP/1.1\r\n" % (self.parser.get_method(), self.url)
            self.parser = HttpRequestParser(self)
            return b"".join([line, *fields, b"\r\n", data[upgrade.args[0] :]])
        return b""

    def _close_others(self, count: int) -> None:
        """Whoever holds the most connections loses its idlest, so that no client can shut the others out."""
        others = [other for other in self.connections if isinstance(other, HttpProtocol) and other is not self]
        held = Counter(other._address for other in others)
        others.sort(key=lambda other: (-held[other._address], other._is_answering, other._heard_at))
        for other in others[:count]:
            self.connections.discard(other)
            other.transport.abort()

    @property
    def _address(self) -> str:
        return self.client[0] if self.client else ""
