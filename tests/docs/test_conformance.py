"""The two indexes name only tests that exist, and calls_and_tests.md leaves out no call, field or status."""

import ast
import pkgutil
import re
from importlib import import_module

import pytest

from gamecore.catalog import GAMES
from gamecore.protocols.bot_api import hand_ins
from gamecore.protocols.bot_api import requests as bot_requests
from gamecore.protocols.guests.four_in_a_row.replies import Error as FourInARowError
from gamecore.protocols.guests.liars_dice.replies import Error as LiarsDiceError
from tests.support.outside import CHECKOUT

PAGE = (CHECKOUT / "tests/docs/calls_and_tests.md").read_text(encoding="utf-8")
TEST = re.compile(r"`([\w/]+\.py)::(\w+)`")


def calls_of(package):
    modules = pkgutil.iter_modules(import_module(f"functions.{package}").__path__)
    return [module.name for module in modules if module.name != "dispatch"]


def guest_protocol(package, error):
    calls = calls_of(package)
    handlers = [import_module(f"functions.{package}.{call}").handler for call in calls]
    return calls, [error, *(model for handler in handlers for model in (handler.request, handler.reply))]


def bot_api():
    calls = [(vars(bot_requests) | vars(hand_ins))[call.title().replace("_", "")] for call in calls_of("bot_api")]
    models = [*calls, *(call.reply for call in calls), *(game.wire.move for game in GAMES.values())]
    return [call.__name__ for call in calls], models


def names_in(schema):
    """Every field's name and every fixed value, however deep."""
    if isinstance(schema, dict):
        yield from (*schema.get("properties", ()), *schema.get("enum", ()))
        if "const" in schema:
            yield schema["const"]
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            yield from names_in(part)


@pytest.mark.parametrize("name", ["calls_and_tests", "promises_and_tests"])
def test_every_test_that_an_index_names_exists(name):
    page = (CHECKOUT / "tests/docs" / f"{name}.md").read_text(encoding="utf-8")
    named = set(TEST.findall(page))
    assert len(TEST.findall(page)) == page.count("::") > 0
    existing = {
        (file, node.name)
        for file in {file for file, _ in named}
        for node in ast.parse((CHECKOUT / "tests" / file).read_text(encoding="utf-8")).body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
    }
    assert named - existing == set()


@pytest.mark.parametrize(
    ("heading", "protocol"),
    [
        ("The bot API", bot_api),
        ("Four in a Row", lambda: guest_protocol("four_in_a_row", FourInARowError)),
        ("Liar's Dice", lambda: guest_protocol("liars_dice", LiarsDiceError)),
    ],
)
def test_every_call_field_and_status_has_a_row_with_a_test(heading, protocol):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    listed = {name for row in section.splitlines() if TEST.search(row) for name in re.findall("`(.+?)`", row)}
    calls, models = protocol()
    names = {*calls, *(name for model in models for name in names_in(model.model_json_schema()))}
    assert names - listed == set()
