import pytest

from croupier.server.routes import Route, Router, routes_of
from croupier.server.template import load_template
from functions import not_found
from functions.bot_api import poll_for_game_state

KEYS = [
    "$default",
    "GET /{path+}",
    "GET /pets/{rest+}",
    "ANY /pets/{kind}",
    "GET /pets/{kind}",
    "GET /pets/{kind}/{id}",
    "GET /pets/dog/{id}",
    "GET /pets/dog/1",
    "ANY /a.b",
]


@pytest.mark.parametrize("keys", [KEYS, KEYS[::-1]])
@pytest.mark.parametrize(
    ("request_line", "key", "parameters"),
    [
        ("GET /pets/dog/1", "GET /pets/dog/1", {}),
        ("GET /pets/dog/2", "GET /pets/dog/{id}", {"id": "2"}),
        ("GET /pets/cat/2", "GET /pets/{kind}/{id}", {"kind": "cat", "id": "2"}),
        ("GET /pets/cat", "GET /pets/{kind}", {"kind": "cat"}),
        ("PUT /pets/cat", "ANY /pets/{kind}", {"kind": "cat"}),
        ("GET /pets/cat/2/toys", "GET /pets/{rest+}", {"rest": "cat/2/toys"}),
        ("GET /Pets/cat", "GET /{path+}", {"path": "Pets/cat"}),
        ("PUT /a.b", "ANY /a.b", {}),
        ("PUT /axb", "$default", {}),
        ("POST /pets/dog/1", "$default", {}),
    ],
)
def test_the_most_specific_route_wins(keys, request_line, key, parameters):
    route, found = Router(Route(key, None) for key in keys).match(*request_line.split())
    assert (route.key, found) == (key, parameters)


def test_the_routes_are_the_templates_with_the_very_same_handlers():
    handlers = dict(routes_of(load_template()))
    assert handlers["POST /Api/PollForGameState"] is poll_for_game_state.handler
    assert handlers["POST /Api/PollforGameState"] is poll_for_game_state.handler
    assert handlers["$default"] is not_found.handler
