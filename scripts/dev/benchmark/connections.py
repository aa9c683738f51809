"""The lightest clients that will do, the same for every server: a general library would be most of what is measured."""

import asyncio
import base64
import os
import re
from typing import Any, Self

from pydantic_core import from_json, to_json

from gamecore.errors import CroupierError

HOST = "127.0.0.1"
_CONTENT_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_TEXT_FRAME = 0x81
_MASKED = 0x80
_LONG = 126  # In place of a frame's length, which then follows in two bytes.


class Connection(asyncio.BufferedProtocol):
    """Kept open, and read by one task at a time."""

    _transport: asyncio.Transport

    def __init__(self) -> None:
        self._landing = memoryview(bytearray(2**14))
        self._unread = bytearray()
        self._reader: asyncio.Future[None] | None = None

    @classmethod
    async def open(cls, port: int) -> Self:
        _, connection = await asyncio.get_running_loop().create_connection(cls, HOST, port)
        return connection

    def close(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._landing

    def buffer_updated(self, nbytes: int) -> None:
        self._unread += self._landing[:nbytes]
        self._wake()

    def connection_lost(self, exc: Exception | None) -> None:
        self._wake()

    def _wake(self) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(None)

    async def _more(self) -> None:
        if self._transport.is_closing():
            raise CroupierError("A server closed its connection.")
        self._reader = asyncio.get_running_loop().create_future()
        await self._reader

    async def _take(self, count: int) -> bytes:
        while len(self._unread) < count:
            await self._more()
        taken = bytes(self._unread[:count])
        del self._unread[:count]
        return taken

    async def _take_head(self) -> bytes:
        while (end := self._unread.find(b"\r\n\r\n")) < 0:
            await self._more()
        return await self._take(end + 4)


class Http(Connection):
    async def request(self, method: str, path: str, body: bytes = b"", content_type: str = "application/json") -> bytes:
        """The body of the reply, which must be a 200."""
        self._transport.write(
            f"{method} {path} HTTP/1.1\r\nHost: {HOST}\r\nContent-Type: {content_type}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
        head = await self._take_head()
        length = _CONTENT_LENGTH.search(head)
        reply = await self._take(int(length[1]) if length else 0)
        if not head.startswith(b"HTTP/1.1 200"):
            raise CroupierError(f"{method} {path} got {head[9:12].decode()}: {reply.decode()}")
        return reply

    async def post(self, path: str, **fields: object) -> Any:
        return from_json(await self.request("POST", path, to_json(fields)))


class WebSocket(Connection):
    """For text messages of one frame and under 64 KB."""

    async def upgrade(self, path: str) -> None:
        key = base64.b64encode(os.urandom(16)).decode()
        self._transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n\r\n".encode()
        )
        if not (await self._take_head()).startswith(b"HTTP/1.1 101"):
            raise CroupierError(f"{path} is not a WebSocket.")

    def send(self, message: bytes) -> None:
        size = len(message)
        length = bytes([_MASKED | size]) if size < _LONG else bytes([_MASKED | _LONG]) + size.to_bytes(2)
        self._transport.write(bytes([_TEXT_FRAME]) + length + bytes(4) + message)  # A mask of zeros changes nothing.

    async def receive(self) -> bytes:
        kind, size = await self._take(2)
        if kind != _TEXT_FRAME:
            raise CroupierError("A server closed its WebSocket.")
        return await self._take(int.from_bytes(await self._take(2)) if size == _LONG else size)
