"""No input gets a 500, and a refused call changes nothing, at every HTTP handler of the stack."""

import base64
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gamecore import monitoring
from gamecore.catalog import GAMES
from tests.guarantees.scene import ROUTES, event_for, fields_of, is_refusal, methods_of
from tests.support.world import event


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


AWKWARD_TEXT = ["", " ", "\0", "a\0b", "\ud800", "a\udfff", "é" * 36, "İ" * 36, "🎲" * 600, "x" * 5000, "9" * 5000]
AWKWARD_TEXT += ["#", "~", "٣", "²", "nan", "1e999", "-0", "%00", "a\nb", "housebot-practise"]
AWKWARD_NUMBERS = [0, -1, 7, 56, 2**31, 2**63, -(2**63) - 1, 10**400, 1.5, 1e308, float("nan"), float("inf")]
AWKWARD = [*AWKWARD_TEXT, *AWKWARD_NUMBERS, None, True, [], {}, ["x"], {"\0": None}, nested(150), nested(400)]
AWKWARD_BODIES = [
    "",
    "{",
    "null",
    "[]",
    '"x"',
    "\0",
    "\ud800",
    "\ufeff",
    '{"\\ud800": 1}',
    "[" * 16_000,
    '{"a":' * 3000,
]
AWKWARD_BODIES += ['{"a": ' + "9" * 16_000 + "}", '{"a": 1e99999}', " " * 20_000]

texts = st.sampled_from(AWKWARD_TEXT) | st.text(st.characters(exclude_categories=()), max_size=45)
scalars = st.sampled_from(AWKWARD) | texts | st.integers() | st.floats() | st.booleans()
values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3))


@pytest.fixture(autouse=True)
def show_the_cause_of_a_500(monkeypatch):
    def raise_again(call, error):
        raise error

    monkeypatch.setattr(monitoring, "log_failure", raise_again)


def assert_answered(scene, function, sent):
    answer = scene.world.invoke(function, sent)
    assert answer.status < 500
    assert not (is_refusal(answer) and scene.world.store.commits), f"This refusal changed something: {answer}"
    return answer


@pytest.mark.parametrize("function", [function for function in ROUTES if function != "not_found"])
def test_the_requests_that_are_spoiled_below_start_out_valid(fresh_scene, function):
    for method in methods_of(function):
        scene = fresh_scene()
        assert not is_refusal(assert_answered(scene, function, event_for(function, scene.fields(function), method)))


@pytest.mark.parametrize("function", [function for function in ROUTES if fields_of(function)])
def test_every_field_takes_every_awkward_value(fresh_scene, function):
    valid = fresh_scene().fields(function)
    for method in methods_of(function):
        for name in fields_of(function):
            for value in AWKWARD:
                assert_answered(fresh_scene(), function, event_for(function, valid | {name: value}, method))


@pytest.mark.parametrize("style", [9, 20, 30, 40, 50])
def test_every_field_of_a_move_takes_every_awkward_value(fresh_scene, style):
    scene = fresh_scene()
    bot, wire = scene.mover.bot, GAMES[scene.world.arena.styles.get(style).game].wire
    player = bot.offer(style, OpponentId="housebot-practise")
    for field in wire.move.model_fields.values():
        for value in AWKWARD:
            fields = {"BotId": bot.id, "BotPassword": bot.password, "PlayerKey": player.key}
            move = {"BidCount": 5, "BidDie": 6, field.alias: value}
            scene.world.store.commits.clear()
            answer = assert_answered(scene, "bot_api.make_move", event(fields | {"Move": move}))
            if not is_refusal(answer):
                player = bot.offer(style, OpponentId="housebot-practise")


@pytest.mark.parametrize("function", ROUTES)
def test_every_handler_takes_every_awkward_body(fresh_scene, function):
    for body in AWKWARD_BODIES:
        scene = fresh_scene()
        assert_answered(scene, function, scene.request(function) | {"body": body})


@st.composite
def events(draw, function, valid):
    fields, names = dict(valid), st.sampled_from(fields_of(function) or ["unknown"])
    for name in draw(st.lists(names, max_size=3)):
        spelling = draw(st.sampled_from((name, name, name.upper())))
        fields[spelling] = draw(values | st.sampled_from([*valid.values(), None]))
    fields.pop(draw(st.none() | names), None)
    sent = event_for(function, fields, draw(st.sampled_from(methods_of(function))))
    body = (sent["body"] or "").encode()
    cut = draw(st.integers(0, len(body)))
    damaged = st.binary(max_size=4).map(lambda junk: body[:cut] + junk + body[cut + 1 :])
    other_bodies = (damaged | st.binary()).map(
        lambda raw: {"body": base64.b64encode(raw).decode(), "isBase64Encoded": True}
    )
    other_parts = st.fixed_dictionaries(
        {},
        optional={
            "body": values.map(json.dumps) | texts,
            "isBase64Encoded": st.booleans(),
            "queryStringParameters": st.dictionaries(names | texts, texts, max_size=3),
        },
    )
    return sent | draw(draw(st.sampled_from((st.just({}), st.just({}), other_bodies, other_parts))))


@pytest.mark.parametrize("examples", [8, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize("function", ROUTES)
def test_no_input_gets_a_500_and_a_refusal_changes_nothing(fresh_scene, function, examples):
    @settings(max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
    @given(events(function, fresh_scene().fields(function)))
    def check(sent):
        assert_answered(fresh_scene(), function, sent)

    check()
