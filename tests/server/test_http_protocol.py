"""A connection on its own, where a test can choose how the bytes arrive."""

import asyncio
import time
from unittest.mock import Mock

import pytest
from uvicorn.server import ServerState

from croupier.server.gateway import Reply
from croupier.server.http_protocol import HttpProtocol
from croupier.server.http_server import App, config
from croupier.server.tasks import Tasks

HEAD = b"POST /Api/MakeMove?a=b HTTP/1.1\r\nEmpty:\r\nTwice: 1\r\nTwice: 2\r\n"
HTTP_2 = b"Connection: Upgrade\r\nUpgrade: h2c\r\n"
DECLARED = b"Content-Length: 5\r\n\r\nhello"
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n"


async def requests_in(pieces, after_each=lambda: None, write=lambda data: None):
    requests = []
    app = App(Tasks(asyncio.get_running_loop()), lambda read: requests.append(read) or Reply(200, body=b"done"))
    connection = HttpProtocol(config(app, None), ServerState(), {})
    connection.connection_made(Mock(get_extra_info=lambda name: None, is_closing=lambda: False, write=write))
    for piece in pieces:
        connection.data_received(piece)
        for _ in range(10):
            await asyncio.sleep(0)
        after_each()
    return requests


@pytest.mark.parametrize("offer", [b"", HTTP_2], ids=["plain", "offering HTTP/2"])
@pytest.mark.parametrize("body", [DECLARED, CHUNKED], ids=["declared", "chunked"])
def test_requests_may_be_split_at_any_byte(offer, body):
    sent = (HEAD + offer + body) * 2
    splits = [[sent[:at], sent[at:]] for at in range(1, len(sent))]
    with asyncio.Runner() as runner:
        for pieces in (*splits, [bytes([byte]) for byte in sent]):
            assert [
                (read.path, read.query, read.headers["empty"], read.headers["twice"], read.body)
                for read in runner.run(requests_in(pieces))
            ] == [(b"/Api/MakeMove", b"a=b", "", "1,2", b"hello")] * 2, pieces


@pytest.mark.parametrize("body", [DECLARED, CHUNKED], ids=["declared", "chunked"])
def test_a_request_arrives_with_its_last_byte(monkeypatch, body):
    seconds = []
    monkeypatch.setattr(time, "time_ns", lambda: len(seconds) * 10**9)
    [request] = asyncio.run(requests_in([HEAD + body[:-1], body[-1:]], lambda: seconds.append(1)))
    assert request.arrived_at == 1000


def test_a_reply_is_one_write():
    written = []
    asyncio.run(requests_in([HEAD + DECLARED], write=written.append))
    assert written == [b"HTTP/1.1 200 OK\r\ncontent-length: 4\r\n\r\ndone"]
