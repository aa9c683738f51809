"""Turning a Python file into a bot."""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from gamecore.catalog import GAMES, NoSuchGame, game_named

from .errors import BotError, describe


class BotFile(NamedTuple):
    path: Path
    shown: str  # What a message calls it.
    game: str
    new_bot: Callable[[], Any]  # Called once a game, for something with a `move`: a new Bot, or else the module.


def load_bot(path: Path, shown: str, module_name: str = "croupier_bot") -> BotFile:
    """Runs the file, whose path is absolute. Raises BotError."""
    code = _compiled(path, shown)
    module = sys.modules[module_name] = ModuleType(module_name)  # Dataclasses and pickle look it up.
    module.__file__ = code.co_filename
    try:
        exec(code, vars(module))
    except (Exception, SystemExit) as error:
        raise BotError(describe(error, path, shown)) from error
    game = getattr(module, "GAME", None)
    if not isinstance(game, str):
        raise BotError(
            f'{shown} does not name its game. Add a line like GAME = "{next(iter(GAMES))}", '
            f"with one of: {', '.join(GAMES)}."
        )
    try:
        game = game_named(game).name
    except NoSuchGame as error:
        raise BotError(f"{shown}: {error}") from None
    bot_class = getattr(module, "Bot", None)
    if isinstance(bot_class, type) and callable(getattr(bot_class, "move", None)):
        return BotFile(path, shown, game, bot_class)
    if callable(getattr(module, "move", None)):
        return BotFile(path, shown, game, lambda: module)
    raise BotError(f"{shown} has no move. Define a function move(view), or a class Bot with move(self, view).")


@cache
def _compiled(path: Path, shown: str) -> CodeType:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BotError(f"Can't read {shown}: {error.strerror}.") from None
    if b"\0" in source:
        raise BotError(f"{shown} is not UTF-8 text. Save it as UTF-8.")
    try:
        return compile(source, path, "exec", dont_inherit=True)
    except SyntaxError as error:
        advice = "" if path.suffix else f'. If it is not Python, give it as a command: "cmd:./{path.name}".'
        raise BotError(f"{shown}, line {error.lineno or 1}: {type(error).__name__}: {error.msg}{advice}") from None
