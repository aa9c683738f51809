"""The template's functions, and their sample events."""

import json
from importlib import import_module

from croupier.server.template import load_template
from tests.support.outside import CHECKOUT

RESOURCES = load_template()["Resources"]
FUNCTIONS = {name: each["Properties"] for name, each in RESOURCES.items() if each["Type"].endswith("::Function")}
EVENTS = CHECKOUT / "events"


def handler_of(function):
    module, _, name = FUNCTIONS[function]["Handler"].rpartition(".")
    return getattr(import_module(f"functions.{module}"), name)


def route_keys(function):
    routes = [event["Properties"] for event in FUNCTIONS[function].get("Events", {}).values()]
    return [route["Path"] if route["Path"] == "$default" else f"{route['Method']} {route['Path']}" for route in routes]


def sample_event(function, blanks=()):
    """`blanks` maps a sample's stand-ins, such as YOUR-PLAYER-KEY, to real values."""
    text = (EVENTS / f"{function}.json").read_text(encoding="utf-8")
    for blank, value in dict(blanks).items():
        text = text.replace(blank, str(value))
    return json.loads(text)
