"""Reading requests as real clients send them."""

import base64
import json
import re
from uuid import UUID

import pytest

from tests.support.world import event


@pytest.fixture
def world(sqlite_world):
    return sqlite_world


def offer(world, body):
    return world.invoke("bot_api.offer_game", body if isinstance(body, dict) else event(body))


def body_of(bot, **fields):
    return json.dumps({"BotId": bot.id, "BotPassword": bot.password, "GameStyleId": 9, "MaximumWaitTime": 0} | fields)


def test_a_c_sharp_request_with_nulls_and_quoted_booleans_waits_for_a_game(dynamodb_world):
    bot = dynamodb_world.register("mybotid")
    started = dynamodb_world.clock.now()
    reply = bot.call(
        "OfferGame",
        MaximumWaitTime=None,
        GameStyleId=37,
        DontPlayAgainstSameUser="false",
        DontPlayAgainstSameBot="false",
        OpponentId=None,
    )
    assert list(reply.items())[:2] == [("Result", "WAITING_FOR_GAME"), ("GameState", None)]
    assert list(reply)[2:] == ["PlayerKey", "Balance"]
    assert str(UUID(reply["PlayerKey"])) == reply["PlayerKey"]
    assert (reply.status, dynamodb_world.clock.now() - started) == (200, 500)


@pytest.mark.parametrize("style", ["9", 9.0, "9.0"])
def test_a_number_may_be_spelled_as_a_string_or_a_whole_float(world, style):
    assert world.register("ann").try_offer(style)["Result"] == "WAITING_FOR_GAME"


def test_keys_match_in_any_case_and_unknown_ones_are_ignored(world):
    bot = world.register("ann")
    reply = world.call("OfferGame", botid="ANN", BOTPASSWORD=bot.password, gameStyleId=9, Colour="red", OpponentId="")
    assert reply["Result"] == "WAITING_FOR_GAME"


def test_spaces_and_line_ends_around_an_id_or_a_secret_are_ignored(world):
    bot = world.register("ann")
    reply = bot.try_offer(9, BotId="ann ", BotPassword=f"{bot.password}\r\n", OpponentId=" ")
    assert reply["Result"] == "WAITING_FOR_GAME"
    assert world.call("UpdateBot", BotId=" ann", UserKey=f"{bot.user_key}\n")["Result"] == "SUCCESS"
    assert world.register("ann2", UserKey=f"{bot.user_key}\n").user_key == bot.user_key


def test_a_body_may_have_a_byte_order_mark_and_come_in_base64(world):
    encoded = base64.b64encode(body_of(world.register("ann")).encode("utf-8-sig")).decode()
    assert offer(world, event(encoded) | {"isBase64Encoded": True})["Result"] == "WAITING_FOR_GAME"


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"GameStyleId": True}, "GameStyleId"),
        ({"GameStyleId": 1.5}, "GameStyleId"),
        ({"GameStyleId": "nine"}, "GameStyleId"),
        ({"GameStyleId": None}, "GameStyleId"),
        ({"BotPassword": None}, "BotPassword"),
        ({"BotId": ["ann"]}, "BotId"),
        ({"DontPlayAgainstSameBot": "perhaps"}, "DontPlayAgainstSameBot"),
        ({"RequestId": "x" * 201}, "RequestId"),
        ({"StartGraceMs": 15_001}, "StartGraceMs"),
        ({"gamestyleid": 10}, "GameStyleId is given twice"),
    ],
)
def test_a_bad_field_is_named_and_changes_nothing(world, fields, named):
    bot = world.register("ann")
    world.store.commits.clear()
    reply = offer(world, body_of(bot, **fields))
    assert (reply.status, next(iter(reply.items()))) == (400, ("Result", "INVALID_REQUEST"))
    assert named in reply["ErrorMessage"]
    assert world.store.commits == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"BotId": "ann",}', "trailing comma at line 1 column 17"),
        ("{'BotId': 'ann'}", "line 1 column 2"),
        ("", "empty"),
        ("[]", "JSON object"),
        ('{"GameStyleId": NaN}', "line 1 column 17"),
        ('{"a": ' + "[" * 5000, "recursion limit"),
    ],
    ids=range(6),
)
def test_bad_json_is_refused_with_its_fault(world, body, cause):
    reply = offer(world, body)
    assert (reply.status, reply["Result"]) == (400, "INVALID_REQUEST")
    assert cause in reply["ErrorMessage"]


def test_a_body_may_have_16_kb_and_no_more(world):
    body = body_of(world.register("ann"))
    assert offer(world, body.ljust(16_384)).status == 200
    reply = offer(world, body.ljust(16_385))
    assert (reply.status, reply["Result"]) == (413, "INVALID_REQUEST")


@pytest.mark.parametrize(
    ("asked", "held"), [(None, 500), (-7, 0), (1200, 1200), (10**12, 5000), (499.5, 499), (1e30, 5000)]
)
def test_the_wait_is_clamped_and_never_refused(world, asked, held):
    player = world.register("ann").offer(9)
    started = world.clock.now()
    assert player.poll(asked)["Result"] == "WAITING_FOR_GAME"
    assert world.clock.now() - started == held


def test_the_host_can_shorten_held_waits(world):
    _, waiter = world.match(40)
    world.configure(max_held_wait_ms=200)
    started = world.clock.now()
    assert waiter.poll(5000)["Result"] == "SUCCESS"
    assert world.clock.now() - started == 200


def test_replies_are_open_to_browsers(world):
    assert offer(world, "").headers["Access-Control-Allow-Origin"] == "*"


def test_an_unreadable_move_names_its_field_and_is_not_played(world):
    dealer, _ = world.match(9)
    reply = dealer.move({"BetSize": "plenty"})
    assert (reply.status, reply["Result"]) == (400, "INVALID_REQUEST")
    assert re.match(r"Move\.BetSize", reply["ErrorMessage"])
    assert dealer.state["MoveNumber"] == 1
