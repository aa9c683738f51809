import base64

import pytest
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2

from croupier.server import gateway
from croupier.server.routes import Route, Router


def request(path=b"/", query=b"", body=b"", headers=None):
    return gateway.Request("POST", path, query, "1.1", headers or {}, body, "127.0.0.1", arrived_at=1234)


def answer(handler, sent):
    return gateway.answer(Router([Route("$default", handler), Route("POST /bots/{id}", handler)]), None, sent)


def event_for(sent):
    events = []
    answer(lambda event, context, arena: events.append(event) or {"statusCode": 200}, sent)
    return events[0]


def test_powertools_reads_the_event():
    sent = request(b"/bots/zo%C3%AB%201", b"a=1&a=2&b=%C3%A9+x&c=", headers={"user-agent": "bot", "x-try": "2"})
    event = APIGatewayProxyEventV2(event_for(sent))
    assert (event.version, event.route_key, event.http_method) == ("2.0", "POST /bots/{id}", "POST")
    assert event.path_parameters == {"id": "zoë 1"}
    assert event.query_string_parameters == {"a": "1,2", "b": "é x", "c": ""}
    assert (event.headers["x-try"], event.request_context.http.user_agent) == ("2", "bot")
    assert event.request_context.time_epoch == 1234


def test_what_a_request_lacks_is_left_out():
    assert not event_for(request()).keys() & {"body", "pathParameters", "queryStringParameters"}


@pytest.mark.parametrize(
    ("content_type", "body", "encoded"),
    [
        ("application/json; charset=utf-8", "é".encode(), False),
        ("text/plain", b"{}", False),
        ("application/json", b"\xff", True),
        ("application/x-www-form-urlencoded", b"{}", True),
        ("", b"{}", True),
    ],
)
def test_only_text_comes_as_text(content_type, body, encoded):
    event = event_for(request(body=body, headers={"content-type": content_type}))
    assert event["isBase64Encoded"] is encoded
    assert event["body"] == (base64.b64encode(body) if encoded else body).decode()


def test_a_binary_response_is_decoded():
    response = {"statusCode": 200, "headers": {"Content-Type": "image/png"}, "body": "/wA=", "isBase64Encoded": True}
    assert answer(lambda *_: response, request()) == (200, (("Content-Type", "image/png"),), b"\xff\x00")
