"""HTTP as different clients speak it."""

import json
import re
import socket
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPResponse

import pytest

from tests.support.stack import METHODS_BY_PATH, READ_ONLY_PATHS


@contextmanager
def started_request(server, path, *headers):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall("\r\n".join([f"POST {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode())
        yield connection


def reply_on(connection):
    with closing(HTTPResponse(connection)) as response:
        response.begin()
        return response.status, json.load(response)


def all_replies_to(server, sent):
    """The client says that it has sent all that it will, and reads until the server hangs up."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(sent)
        connection.shutdown(socket.SHUT_WR)
        with connection.makefile("rb") as replies:
            return replies.read()


def sign_up(bot_id, *headers, version="1.1"):
    body = json.dumps({"BotId": bot_id})
    return "\r\n".join([f"POST /Api/RegisterBot HTTP/{version}", *headers, f"Content-Length: {len(body)}", "", body])


def test_requests_that_are_sent_without_waiting_are_answered_in_order(shared_server):
    names = [f"http-piped-{number}" for number in range(3)]
    replies = all_replies_to(shared_server, "".join(map(sign_up, names)).encode())
    assert re.findall(r'"BotId":"(.+?)"', replies.decode()) == names


def test_an_offer_of_http_2_is_passed_over(shared_server):
    offer = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAEAAEAA")
    replies = all_replies_to(shared_server, (sign_up("http-java", *offer) + sign_up("http-java-2", *offer)).encode())
    assert re.findall(r'"BotId":"(.+?)"', replies.decode()) == ["http-java", "http-java-2"]


@pytest.mark.parametrize(("headers", "version"), [((), "1.0"), (("Connection: close",), "1.1")])
def test_a_client_that_reads_until_the_connection_closes(shared_server, headers, version):
    with socket.create_connection(("127.0.0.1", shared_server.port), timeout=20) as connection:
        connection.sendall(sign_up(f"http-{version}", *headers, version=version).encode())
        with connection.makefile("rb") as reply:
            assert json.loads(reply.read().partition(b"\r\n\r\n")[2])["Result"] == "SUCCESS"


def test_a_body_that_was_cut_off_is_not_acted_on(shared_server):
    sent = sign_up("http-cut").replace("Content-Length: 21", "Content-Length: 22")
    assert all_replies_to(shared_server, sent.encode()) == b""
    assert shared_server.http.get("/arena/bots/http-cut").status_code == 404


def test_a_reply_to_head_has_no_body(shared_server):
    assert all_replies_to(shared_server, b"HEAD /nowhere HTTP/1.1\r\n\r\n").endswith(b"\r\n\r\n")


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"\x16\x03\x01\x02\x00", 400),
        (b"GET /a b HTTP/1.1\r\n\r\n", 400),
        (b"POST /api HTTP/1.1\r\nContent-Length: two\r\n\r\n", 400),
        (b"CONNECT localhost:1 HTTP/1.1\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nCookie: ".ljust(64 * 1024 + 1, b"x"), 431),
    ],
    ids=["https", "space", "length", "connect", "endless head"],
)
def test_what_is_not_a_request_gets_one_refusal(shared_server, sent, status):
    assert re.findall(rb"HTTP/1.1 (\d+)", all_replies_to(shared_server, sent)) == [b"%d" % status]
    assert shared_server.http.get("/arena/styles").status_code == 200


def test_a_chunked_body(shared_server):
    reply = shared_server.http.post("/Api/RegisterBot", content=iter([b'{"BotId": "http-', b'chunked"}']))
    assert reply.request.headers["Transfer-Encoding"] == "chunked"
    assert reply.json()["BotId"] == "http-chunked"


def test_a_client_that_waits_for_100_continue(shared_server):
    body = b'{"BotId": "http-expects"}'
    headers = ("Expect: 100-continue", f"Content-Length: {len(body)}")
    with started_request(shared_server, "/Api/RegisterBot", *headers) as connection:
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(body)
        assert reply_on(connection)[1]["BotId"] == "http-expects"


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        ("/Api/MakeMove", "Result", "INVALID_REQUEST"),
        ("/api", "type", "invalid_syntax"),
        ("/play/bid", "code", "invalid_request"),
    ],
)
@pytest.mark.parametrize(
    ("header", "sent"),
    [("Content-Length: 9000000000", b""), ("Transfer-Encoding: chunked", b"5000\r\n" + b" " * 0x5000 + b"\r\n")],
    ids=["declared", "chunked"],
)
def test_an_oversized_body_is_refused_before_it_ends(shared_server, path, field, value, header, sent):
    with started_request(shared_server, path, header) as connection:
        connection.sendall(sent)
        status, reply = reply_on(connection)
    assert (status, reply[field]) == (413, value)


@pytest.mark.parametrize("then", ["keep-alive", "close"])
def test_a_client_that_sends_everything_first_still_reads_the_refusal(shared_server, then):
    with closing(HTTPConnection("127.0.0.1", shared_server.port, timeout=20)) as connection:
        connection.request("POST", "/Api/MakeMove", b" " * 9_000_000, {"Connection": then})
        assert connection.getresponse().status == 413


def test_a_body_at_the_limit_is_read(shared_server):
    body = b'{"BotId": "http-limit"}'.ljust(16 * 1024)
    assert shared_server.http.post("/Api/RegisterBot", content=body + b" ").status_code == 413
    assert shared_server.http.post("/Api/RegisterBot", content=body).json()["Result"] == "SUCCESS"


@pytest.mark.parametrize(
    ("method", "path"), [("POST", "/api/registerbot"), ("GET", "/arena/games/1/2"), ("GET", "/%ff%00%0a?%ff=%")]
)
def test_an_unknown_route_is_a_json_404(shared_server, method, path):
    reply = shared_server.http.request(method, path)
    assert (reply.status_code, reply.json()["code"]) == (404, "unknown_route")


def test_a_browsers_preflight(shared_server):
    reply = shared_server.http.options("/Api/MakeMove")
    assert (reply.status_code, reply.headers["Access-Control-Allow-Origin"]) == (204, "*")


@pytest.mark.parametrize("path", READ_ONLY_PATHS)
def test_head_answers_as_get_does_with_no_body(shared_server, path):
    got, head = shared_server.http.get(path), shared_server.http.head(path)
    assert (head.status_code, {**head.headers, "date": ""}) == (got.status_code, {**got.headers, "date": ""})
    assert got.content
    assert all_replies_to(shared_server, f"HEAD {path} HTTP/1.1\r\n\r\n".encode()).partition(b"\r\n\r\n")[2] == b""


def test_head_makes_no_move(start_server):
    http = start_server().http
    guests = [http.get("/api?type=pairing_request").json()["id"] for _ in range(2)]
    board = http.get(f"/api?type=request_board_state&id={guests[0]}").json()
    for guest in guests:
        reply = http.head(f"/api?type=place_token&id={guest}&position=3")
        assert (reply.status_code, reply.headers["Allow"]) == (405, "GET, POST, OPTIONS")
    assert board["status"] == "in_progress"
    assert http.get(f"/api?type=request_board_state&id={guests[0]}").json() == board


def test_the_wrong_method_is_a_json_405(shared_server):
    for path, methods in METHODS_BY_PATH.items():
        for method in {"GET", "POST", "DELETE"} - methods:
            reply = shared_server.http.request(method, path)
            assert (reply.status_code, reply.json()["code"]) == (405, "wrong_method"), (method, path)
            assert set(reply.headers["Allow"].split(", ")) == {*methods, "OPTIONS"}
