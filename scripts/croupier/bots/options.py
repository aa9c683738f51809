"""The options that follow a bot's name, as in `bot.py:threshold=0.7,depth=3`."""

import json
import math
import os
from collections.abc import Iterable
from functools import cache
from typing import TypeVar, cast

from gamecore.errors import CroupierError
from gamecore.runner.host_settings import OPTIONS

_Value = TypeVar("_Value", bool, int, float, str)

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_WANTED = {bool: "true or false", int: "a whole number", float: "a number like 0.5", str: "text"}
_asked: set[str] = set()


def option(name: str, default: _Value) -> _Value:
    """The value given as in `bot.py:name=value`, of the same type as the default, or else the default."""
    kind = next((kind for kind in _WANTED if isinstance(default, kind)), None)
    if kind is None:
        raise TypeError(f"The default of the option {name} must be a bool, an int, a float or a str, not {default!r}.")
    _asked.add(name)
    if (text := _given().get(name)) is None:
        return default
    try:
        return cast(_Value, _read(text, kind))
    except (KeyError, ValueError):
        raise CroupierError(
            f"The option {name} must be {_WANTED[kind]}, as its default is {default!r}, and not {text!r}."
        ) from None


def require_all_wanted(sources: Iterable[bytes], shown: str) -> None:
    """Called once the bot has loaded. An option that it will ask for in a move is found in its sources."""
    if _given().keys() <= _asked:
        return
    _asked.update(name for source in sources for name in _named_in(source))
    if unwanted := sorted(_given().keys() - _asked):
        advice = (
            f"Its options are: {', '.join(sorted(_asked))}."
            if _asked
            else f'Leave it out, or call croupier.option("{unwanted[0]}", DEFAULT) at the top of the file.'
        )
        raise CroupierError(f"{shown} never asks for the option {unwanted[0]}. {advice}")


@cache
def _given() -> dict[str, str]:
    """In the environment, so that the bot's worker processes have them too."""
    return dict(json.loads(os.environ.get(OPTIONS, "[]")))


def _read(text: str, kind: type) -> object:
    if kind is bool:
        return _TRUTHS[text.lower()]
    if kind is int and not text.lstrip("+-").isdecimal() and float(text).is_integer():
        return int(float(text))  # As in 3.0 and 1e6.
    if kind is float and math.isnan(float(text)):
        raise ValueError
    return kind(text)


def _named_in(source: bytes) -> set[str]:
    import ast

    nodes = list(ast.walk(ast.parse(source)))
    spellings = {"option"} | {node.asname for node in nodes if isinstance(node, ast.alias) and node.name == "option"}
    return {
        name.value
        for call in nodes
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] in spellings
        for name in (*call.args[:1], *(keyword.value for keyword in call.keywords if keyword.arg == "name"))
        if isinstance(name, ast.Constant) and isinstance(name.value, str)
    }
