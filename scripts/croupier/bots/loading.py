"""Turning a Python file into a bot."""

import sys
import traceback
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import invalidate_caches
from importlib.machinery import PathFinder
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from gamecore.catalog import GAMES, NoSuchGame, game_named
from gamecore.errors import CroupierError

# The top-level modules that earlier bots imported from beside their files, with the folder of each.
_siblings: dict[str, str] = {}


@dataclass(frozen=True)
class BotFile:
    path: Path
    game: str
    new_bot: Callable[[], Any]  # Called once a game, for something with a `move`: a new Bot, or else the module.


def load_bot(path: str | Path) -> BotFile:
    """Runs the file. Raises CroupierError."""
    path = Path(path)
    module = _run(path, _compile(path))
    game = getattr(module, "GAME", None)
    if not isinstance(game, str):
        raise CroupierError(
            f'{path} does not name its game. Add a line like GAME = "{next(iter(GAMES))}", '
            f"with one of: {', '.join(GAMES)}."
        )
    try:
        game = game_named(game).name
    except NoSuchGame as error:
        raise CroupierError(f"{path}: {error}") from None
    bot_class = getattr(module, "Bot", None)
    if isinstance(bot_class, type) and callable(getattr(bot_class, "move", None)):
        return BotFile(path, game, bot_class)
    if callable(getattr(module, "move", None)):
        return BotFile(path, game, lambda: module)
    raise CroupierError(f"{path} has no move. Define a function move(view), or a class Bot with move(self, view).")


def describe(error: BaseException, path: Path) -> str:
    """One line for what a bot's code raised, with the last line of its file that ran."""
    file = str(path.resolve())
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    place = f"{path}, line {lines[-1]}" if lines else str(path)
    return " ".join(f"{place}: {type(error).__name__}: {error}".removesuffix(": ").split())


def _compile(path: Path) -> CodeType:
    try:
        source = path.read_bytes()
    except FileNotFoundError:
        meant = Path(f"{path}.py")
        advice = f"Did you mean {meant}?" if meant.is_file() else "Check the name, or write one with `croupier new`."
        raise CroupierError(f"There is no file {path}. {advice}") from None
    except OSError as error:
        raise CroupierError(f"Can't read {path}: {error.strerror}. Name a bot's Python file.") from None
    if b"\0" in source:
        raise CroupierError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    try:
        return compile(source, path.resolve(), "exec", dont_inherit=True)
    except SyntaxError as error:
        if path.suffix.lower() not in ("", ".py"):
            raise CroupierError(f"{path} is not a Python file. Run a bot in another language by itself.") from None
        raise CroupierError(f"{path}, line {error.lineno or 1}: {type(error).__name__}: {error.msg}") from None


def _run(path: Path, code: CodeType) -> ModuleType:
    # Not the file's own name, which may be that of another bot or of a library.
    module = ModuleType(f"croupier_bot_{zlib.crc32(bytes(path.resolve())):08x}")
    module.__file__ = code.co_filename
    sys.modules[module.__name__] = module  # Dataclasses and pickle look it up.
    try:
        with _importing_from(str(path.resolve().parent)):
            exec(code, vars(module))
    except (Exception, SystemExit) as error:
        raise CroupierError(describe(error, path)) from error
    return module


@contextmanager
def _importing_from(folder: str) -> Iterator[None]:
    invalidate_caches()
    # Two versions of a bot often have siblings of the same name, and each must get its own.
    clashes = {name for name, home in _siblings.items() if home != folder and PathFinder.find_spec(name, [folder])}
    for name in [name for name in sys.modules if name.partition(".")[0] in clashes]:
        del sys.modules[name]
    before = set(sys.modules)
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        # From now on it comes last, so that no file of the bot's hides a library from Croupier.
        sys.path.remove(folder)
        if folder not in sys.path:
            sys.path.append(folder)
        for name in set(sys.modules) - before:
            if "." not in name and PathFinder.find_spec(name, [folder]):
                _siblings[name] = folder
