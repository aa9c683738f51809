"""The template's functions, and their sample events."""

import json
import re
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


def _methods_by_path():
    methods = {}
    for key in (key for function in FUNCTIONS if function != "NotFound" for key in route_keys(function)):
        method, path = key.split()
        methods.setdefault(re.sub(r"\{.*?\}", "1", path), set()).add(method)
    return methods


METHODS_BY_PATH = _methods_by_path()  # With 1 for each parameter.
READ_ONLY_PATHS = [
    f"{path}?player_name=Ann"
    for path, methods in METHODS_BY_PATH.items()
    if "GET" in methods and path not in ("/api", "/play/game_status")  # These can make a move, or take a seat.
]
