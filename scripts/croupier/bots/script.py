"""Making this process look to a bot as it would under `python bot.py`."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

# The name under which multiprocessing's workers run a script, when they can't import it by its own.
_ANY_SCRIPT = "__mp_main__"


def become_script(path: Path, import_all_needed: Callable[[], None]) -> str:
    """Puts the bot's folder first on the path, and returns the name for its module."""
    library_path = list(sys.path)
    loaded = {name.partition(".")[0] for name in sys.modules}
    clashes = _modules_in(path.parent) & (loaded | sys.stdlib_module_names)
    if PathFinder.find_spec(path.stem, [entry for entry in library_path if entry != str(path.parent)]):
        clashes.add(path.stem)
    if clashes:
        import_all_needed()  # While each library is still what its name finds.
        # A bot called random.py is no library, to itself or to the bots beside it.
        bots = {name for name in clashes if name == path.stem or _is_a_bot(path.with_name(f"{name}.py"))}
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _LibraryFinder(bots, library_path))
        _forget(clashes - bots - {"croupier", "gamecore"})
    sys.path.insert(0, str(path.parent))
    sys.argv[:] = [path.name]
    is_importable = path.suffix == ".py" and "." not in path.stem and path.stem not in clashes
    name = path.stem if is_importable else _ANY_SCRIPT
    sys.modules["__main__"] = _stand_in_for_main(name, path)
    return name


def _modules_in(folder: Path) -> set[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        return {
            entry.name.removesuffix(".py")
            for entry in entries
            if entry.name.endswith(".py") or (entry.is_dir() and os.access(f"{entry.path}/__init__.py", os.R_OK))
        }
    return set()


def _is_a_bot(path: Path) -> bool:
    with suppress(OSError):
        return bool(re.search(rb"(?m)^(\xef\xbb\xbf)?GAME\b.*=", path.read_bytes()))
    return False


def _forget(packages: set[str]) -> None:
    """So that the bot's own modules of those names are found. Whatever has imported the libraries keeps them."""
    for name, module in list(sys.modules.items()):
        origin = getattr(getattr(module, "__spec__", None), "origin", None)
        if name.partition(".")[0] in packages and origin not in ("built-in", "frozen"):
            del sys.modules[name]


def _stand_in_for_main(name: str, path: Path) -> ModuleType:
    """A pickle that `python bot.py` wrote looks for its classes in `__main__`."""

    def look_up(attribute: str) -> Any:
        if attribute.startswith("__") or sys.modules.get(name, main) is main:
            raise AttributeError(attribute)
        return getattr(sys.modules[name], attribute)

    main = ModuleType("__main__")
    vars(main)["__getattr__"] = look_up
    if name == _ANY_SCRIPT:
        main.__file__ = str(path)
        import multiprocessing  # noqa: F401  # It takes that name for `__main__` as it is imported, so let that be now.
    return main


class _LibraryFinder:
    def __init__(self, names: set[str], library_path: list[str]) -> None:
        self._names = names
        self._library_path = library_path

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self._library_path) if name in self._names else None
