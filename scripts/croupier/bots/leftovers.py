"""Clearing up after a game, so that the next can use the same process. Starting Python takes a hundred games' time."""

import builtins
import gc
import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from operator import is_not
from pathlib import Path

# What a bot does with these lasts as long as its process.
_LASTING = re.compile(
    rb"(?m)^[ \t]*(from|import)\b.*\b(atexit|multiprocessing|signal|subprocess|logging(\.| import .*)config)\b"
)
_MEMORY_SLACK_BYTES = 16 << 20


class Leftovers:
    """Make it once the bot's folder is on the path, and before the bot has run."""

    def __init__(self, path: Path, module_name: str) -> None:
        self._path = path
        self._module_name = module_name
        self._import_path = list(sys.path)
        self._libraries = set(sys.modules) - {module_name}
        self._environment = dict(os.environ)
        self._shared = _shared_objects()
        self._recursion_limit = sys.getrecursionlimit()
        self._first_peak_bytes = 0
        gc.freeze()

    def sources(self) -> Iterator[bytes]:
        """Of the bot's file, and of the modules of its own that it has imported."""
        main, *others = self._own_modules().values()
        yield _source(main)
        yield from (_source(file) for file in others if file.endswith(".py"))

    def clear(self) -> bool:
        """False if only a new process would do."""
        own = self._own_modules()
        lasting, environment, logging = (any(found) for found in zip(*map(_habits, own.values()), strict=True))
        has_threads = len(sys._current_frames()) > 1
        # Putting the old ones back would not do: a wrapper of sys.stdout closes the stream as it goes.
        has_patches = len(shared := _shared_objects()) != len(self._shared) or any(map(is_not, shared, self._shared))
        if lasting or has_threads or has_patches or self._has_grown():
            return False
        for name in own:  # The bot's file comes first, as it may still need the others.
            module = sys.modules.pop(name)
            package, _, attribute = name.rpartition(".")
            # A folder with no __init__.py stays.
            getattr(sys.modules.get(package), "__dict__", {}).pop(attribute, None)
            _empty(vars(module))
        sys.path[:] = self._import_path
        os.chdir(self._path.parent)
        if environment:
            os.environ.clear()
            os.environ.update(self._environment)
        if logging and "logging" in sys.modules:
            _reset_logging()
        sys.setrecursionlimit(self._recursion_limit)
        gc.enable()
        gc.collect()
        gc.freeze()  # What is left is the libraries', and searching it after every game would be slow.
        return True

    def _own_modules(self) -> dict[str, str]:
        """Their files, by name."""
        own = {self._module_name: str(self._path)}
        for name in sys.modules.keys() - self._libraries - own.keys():
            file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
            if isinstance(file, str) and _is_own(name, file, tuple(sys.path), tuple(self._import_path)):
                own[name] = file
            else:
                self._libraries.add(name)
        return own

    def _has_grown(self) -> bool:
        """A library's cache can keep a game's objects alive."""
        if sys.platform == "win32":
            return False
        from resource import RUSAGE_SELF, getrusage

        peak_bytes = getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        self._first_peak_bytes = self._first_peak_bytes or peak_bytes
        return peak_bytes > 1.25 * self._first_peak_bytes + _MEMORY_SLACK_BYTES


def _shared_objects() -> list[object]:
    """Those that a script may replace, such as `print` and `sys.stdout`."""
    return [*vars(builtins).values(), *vars(sys).values()]


@cache
def _is_own(name: str, file: str, import_path: tuple[str, ...], first_import_path: tuple[str, ...]) -> bool:
    """Whether it was found in the bot's folder, or in one that the bot added to the path."""
    if name.partition(".")[0] in ("croupier", "gamecore"):
        return False
    path = Path(file).absolute()
    depth = name.count(".") + (path.stem == "__init__")
    added = {first_import_path[0], *(entry for entry in import_path if entry not in first_import_path)}
    return depth < len(path.parents) and path.parents[depth].resolve() in {Path(entry).resolve() for entry in added}


@cache
def _source(file: str) -> bytes:
    try:
        return Path(file).read_bytes()
    except OSError:
        return b""


@cache
def _habits(file: str) -> tuple[bool, bool, bool]:
    """Whether it leaves something that lasts, may change the environment, and may set up logging."""
    if file.endswith((".so", ".pyd")):  # An extension can't be loaded twice.
        return True, False, False
    source = _source(file)
    return bool(_LASTING.search(source)), b"environ" in source, b"logging" in source


def _empty(namespace: dict[str, object]) -> None:
    """Newest first, so that an open file is flushed and closed before what it rests on goes."""
    while namespace:
        namespace.popitem()


def _reset_logging() -> None:
    logging = sys.modules["logging"]
    logging.disable(logging.NOTSET)
    logging.root.setLevel(logging.WARNING)
    for logger in logging.root, *logging.root.manager.loggerDict.values():
        getattr(logger, "filters", []).clear()
        for handler in list(getattr(logger, "handlers", ())):
            if not isinstance(handler, logging.NullHandler):
                logger.removeHandler(handler)
                handler.close()
