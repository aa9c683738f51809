"""The stack's routes and their handlers, taken from template.yaml and matched as API Gateway matches them."""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any, NamedTuple

from gamecore.protocols.http import Handler
from gamecore.protocols.paths import path_pattern

DEFAULT_ROUTE = "$default"


class Route(NamedTuple):
    key: str  # Like "GET /arena/games/{id}".
    handler: Handler


class Router:
    def __init__(self, routes: Iterable[Route]) -> None:
        self._plain: dict[str, Route] = {}
        self._patterns: list[tuple[re.Pattern[str], Route]] = []
        for route in sorted(routes, key=_precedence):
            if "{" in route.key:
                self._patterns.append((_pattern(route.key), route))
            else:
                self._plain[route.key] = route

    def match(self, method: str, path: str) -> tuple[Route, dict[str, str]]:
        """The most specific route, and its path parameters."""
        request = f"{method} {path}"
        if route := self._plain.get(request) or self._plain.get(f"ANY {path}"):
            return route, {}
        for pattern, route in self._patterns:
            if found := pattern.fullmatch(request):
                return route, found.groupdict()
        return self._plain[DEFAULT_ROUTE], {}


def routes_of(template: dict[str, Any]) -> Iterator[Route]:
    for resource in template["Resources"].values():
        if resource["Type"] != "AWS::Serverless::Function":
            continue
        function = resource["Properties"]
        for event in function.get("Events", {}).values():
            if event["Type"] == "HttpApi":
                yield Route(_route_key(event.get("Properties", {})), _import_handler(function["Handler"]))


def _route_key(event: dict[str, Any]) -> str:
    path = event.get("Path", DEFAULT_ROUTE)
    return DEFAULT_ROUTE if path == DEFAULT_ROUTE else f"{event['Method'].upper()} {path}"


def _import_handler(name: str) -> Handler:
    module, _, function = name.rpartition(".")
    handler: Handler = getattr(import_module(f"functions.{module}"), function)
    return handler


def _precedence(route: Route) -> tuple[bool, list[int], bool]:
    """Text comes before a parameter, a greedy parameter last of all, and a named method before ANY."""
    kinds = [part.startswith("{") + part.endswith("+}") for part in route.key.split("/")]
    return route.key.endswith("+}"), kinds, route.key.startswith("ANY ")


def _pattern(key: str) -> re.Pattern[str]:
    method, path = key.split(" ")
    return re.compile(f"{'[A-Z]+' if method == 'ANY' else method} {path_pattern(path)}", re.DOTALL)
