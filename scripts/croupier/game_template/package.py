"""Filling in the template."""

import keyword
import shlex
import shutil
import sys
import zlib
from importlib.util import find_spec
from pathlib import Path
from string import Template

from gamecore.catalog import FIRST_OWN_ID, GAMES, default_styles, installed_names
from gamecore.errors import CroupierError
from gamecore.kit.names import GAME_NAME, name_among
from gamecore.kit.spec import GameSpec

_TEMPLATE = Path(__file__).with_name("template")
_LONGEST_NAME = 30
_IDS_PER_GAME = 10


def write_package(name: str) -> None:
    """To ./NAME, whole or not at all. Raises CroupierError."""
    folder = Path(name)
    _require_free(name)
    files = package_files(name, _first_free_id(name))
    try:
        folder.mkdir()
        try:
            for path, text in files.items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_text(text, encoding="utf-8")
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    except OSError as error:
        raise CroupierError(f"Can't write {name}/: {error.strerror}. Run this in another folder.") from None


def package_files(name: str, first_id: int) -> dict[Path, str]:
    title = name.replace("_", " ").title()
    values = {
        "name": name,
        "title": title,
        "Prefix": GameSpec(name, title, first_id, name, first_id).class_prefix,
        "distribution": f"croupier-game-{name.replace('_', '-')}",  # So that installing it replaces no library.
        "first_id": first_id,
        "second_id": first_id + 1,
        "third_id": first_id + 2,
    }
    files = {}
    for file in sorted(_TEMPLATE.rglob("*.template")):
        parts = (name if part == "package" else part for part in file.relative_to(_TEMPLATE).with_suffix("").parts)
        files[Path(*parts)] = Template(file.read_text(encoding="utf-8")).substitute(values)
    return files


def install_command(name: str) -> str:
    python = shlex.quote(sys.executable)
    # An environment that uv made has no pip.
    installer = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    return f"{installer} -e ./{name}"


def _require_free(name: str) -> None:
    if len(name) > _LONGEST_NAME or not GAME_NAME.fullmatch(name):
        raise CroupierError(
            f"{name[:60]!r} can't name a game. Start with a letter, and use up to {_LONGEST_NAME} lower-case letters "
            "and digits, with an underscore between words, like high_card."
        )
    if taken := name_among(name, installed_names()):
        raise CroupierError(f"There is already a game called {taken}. Choose another name.")
    if Path(name).is_symlink() or Path(name).exists():
        raise CroupierError(f"{name} is already here. Choose another name, or run this in another folder.")
    if keyword.iskeyword(name) or name in sys.stdlib_module_names or find_spec(name):
        raise CroupierError(f"Python already has a module or keyword called {name}. Choose another name.")


def _first_free_id(name: str) -> int:
    """From the name, so that games written by strangers are unlikely to clash."""
    first = FIRST_OWN_ID + _IDS_PER_GAME * (zlib.crc32(name.encode()) % 99_900)
    taken = {*default_styles(), *(type_id for spec in GAMES.values() for type_id in spec.type_ids)}
    while taken.intersection(range(first, first + _IDS_PER_GAME)):
        first += _IDS_PER_GAME
    return first
