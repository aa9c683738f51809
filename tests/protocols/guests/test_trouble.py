"""What both guest protocols do with odd bodies, outages and faults."""

import base64
import json
from importlib import import_module
from random import Random
from typing import NamedTuple

import pytest

from functions.four_in_a_row.dispatch import HANDLERS
from gamecore.store.base import Unavailable
from tests.support.guests import Table, pair
from tests.support.world import event

DICE_CALLS = ("create", "game_list", "join_game", "start_game", "roll_dice", "game_status", "bid", "challenge")
FUNCTIONS = [
    *(f"four_in_a_row.{name}" for name in ("dispatch", *HANDLERS)),
    *(f"liars_dice.{name}" for name in DICE_CALLS),
]


class Route(NamedTuple):
    function: str
    body: str
    name_field: str
    sentence_field: str
    unreadable: str

    def send(self, world, body, **changes):
        return world.invoke(self.function, event(body) | changes)

    def error(self, reply):
        assert set(reply) == {self.name_field, self.sentence_field}
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        return reply.status, reply[self.name_field]


PAIRING = '{"type": "pairing_request"}'
TABLE = '{"player_count": 2, "player1_name": "Zoë", "player2_name": "Bob"}'
every_route = pytest.mark.parametrize(
    "route",
    [
        Route("four_in_a_row.dispatch", PAIRING, "type", "message", "invalid_syntax"),
        Route("four_in_a_row.pairing_request", PAIRING, "type", "message", "invalid_syntax"),
        Route("liars_dice.create", TABLE, "code", "error", "invalid_request"),
    ],
    ids=lambda route: route.function,
)


@every_route
def test_a_body_may_have_a_byte_order_mark_and_come_in_base64(sqlite_world, route):
    encoded = base64.b64encode(route.body.encode("utf-8-sig")).decode()
    assert route.send(sqlite_world, encoded, isBase64Encoded=True).status == 200


@every_route
def test_bad_json_is_refused_with_its_fault(sqlite_world, route):
    for body, fault in [
        (route.body[:-1] + ",}", "trailing comma at line 1"),
        ("type=pairing_request", "line 1 column 2"),
        ("[]", "JSON object"),
        ('{"a": ' + "[" * 5000, "recursion limit"),
    ]:
        reply = route.send(sqlite_world, body)
        assert route.error(reply) == (400, route.unreadable)
        assert fault in reply[route.sentence_field]
    assert not sqlite_world.store.commits


@every_route
def test_a_body_may_have_16_kb_and_no_more(sqlite_world, route):
    largest = route.body.encode().ljust(16_384).decode()
    assert route.send(sqlite_world, largest).status == 200
    assert route.error(route.send(sqlite_world, largest + " ")) == (413, route.unreadable)


@every_route
@pytest.mark.parametrize(("fault", "status"), [(Unavailable("down"), 503), (KeyError("private"), 500)])
def test_an_outage_or_a_fault_is_try_again(sqlite_world, route, fault, status):
    def fail():
        raise fault

    sqlite_world.store.before_next_commit(fail)
    reply = route.send(sqlite_world, route.body)
    assert route.error(reply) == (status, "try_again")
    assert reply.headers.get("Retry-After") == ("1" if status == 503 else None)
    assert "private" not in str(reply)
    assert route.send(sqlite_world, route.body).status == 200


@pytest.mark.slow
@pytest.mark.parametrize("function", FUNCTIONS)
def test_no_value_in_any_field_gets_a_500_and_each_reply_fits_its_model(sqlite_world, function):
    odd = [None, True, -1, 0, 2**63, 10**4000, 1e308, 0.5, "", " ", "NaN", "\0", "é" * 300, "#", [], [[]], {}, {"a": 1}]
    cyan, table, chance = pair(sqlite_world)[0], Table.started(sqlite_world), Random(1)
    name = function.partition(".")[2]
    handler = import_module(f"functions.{function}").handler
    described = HANDLERS["place_token"] if name == "dispatch" else handler
    good = json.loads(TABLE) | {"type": described.request.name, "id": cyan.id, "position": 3, "game_id": table.id}
    good |= {"player_name": "Ann", "round_number": 1, "bid_count": 1, "bid_die": 2}
    changes = [{field: value} for field in ("type", *described.request.model_fields) for value in odd]
    for change in chance.sample(changes, len(changes)):
        reply = sqlite_world.invoke(function, event(good | change))
        assert reply.status < 500, change
        if reply.status == 200:
            assert described.reply.model_validate(reply).model_dump(exclude_unset=True) == reply
