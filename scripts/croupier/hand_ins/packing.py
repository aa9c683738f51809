"""A bot as the zip that is handed in. The same files always give the same bytes."""

import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from croupier.server.data_folder import DATABASE
from gamecore.errors import CroupierError
from gamecore.runner.archives import ENVIRONMENT_MARK
from gamecore.runner.forms import COMMAND_PREFIX, MOST_BYTES, MOST_FILES, NotPython, read_path, split_options
from gamecore.runner.programs import BOT_FILE, LITTER, MANIFEST, CommandProgram, Program

_LEFT_OUT = {
    *(".git", ".hg", ".svn", ".idea", ".vscode", ".env", ".envrc"),
    *("__pycache__", ".cache", ".ipynb_checkpoints", ".mypy_cache", ".pytest_cache", ".ruff_cache"),
    *LITTER,
}
# A folder that has one of these is a virtual environment, a cache or an arena's data, whatever its name.
_MARKS = (ENVIRONMENT_MARK, "conda-meta", "CACHEDIR.TAG", DATABASE)


class Packed(NamedTuple):
    program: Program
    files: list[str]
    left_out: list[str]
    is_one_file: bool  # A Python file was given by itself, without what lies beside it.


def pack(typed: str | Path, into: IO[bytes]) -> Packed:
    """Reads a file, a folder or a zip, and runs none of it. Raises CroupierError."""
    shown = _without_options(typed) if isinstance(typed, str) else str(typed)
    try:
        program = read_path(shown)
    except NotPython:
        raise CroupierError(
            f"{shown} is not a Python file, a folder or a .zip. For another language, hand in its folder,"
            f" with a {MANIFEST} that gives its game and command."
        ) from None
    given = Path(shown).expanduser()
    is_one_file = not isinstance(program, CommandProgram) and given.is_file() and given.suffix.lower() != ".zip"
    left_out: list[str] = []
    try:
        files = {BOT_FILE: given} if is_one_file else _files_of(program, shown, left_out)
        with ZipFile(into, "w") as archive:
            for name, path in sorted(files.items()):
                _add(archive, name, path)
    except OSError as error:
        raise CroupierError(f"Can't pack {error.filename or shown}: {error.strerror}.") from None
    except UnicodeError:
        raise CroupierError(f"A file in {shown} has a name that is not valid text. Rename it.") from None
    return Packed(program, sorted(files), sorted(left_out), is_one_file)


def is_left_out(path: Path) -> bool:
    is_named = path.name in _LEFT_OUT or path.name.startswith(".env.")
    return is_named or (path.is_dir() and any(os.path.lexists(path / mark) for mark in _MARKS))


def _without_options(typed: str) -> str:
    if not os.path.lexists(typed):
        typed = typed.strip()
        if typed.lower().startswith(COMMAND_PREFIX):
            raise CroupierError(f"A command has no files to hand in. Give a folder with a {MANIFEST} that names it.")
    shown, options = split_options(typed)
    if options:
        raise CroupierError("A hand-in takes no options. Make those values the defaults in the bot's code.")
    return shown


def _files_of(program: Program, shown: str, left_out: list[str]) -> dict[str, Path]:
    root, files, size = program.folder, {}, 0
    # Such as ./target/release/bot, in a folder that its compiler marks as a cache.
    named = [root / word for word in program.command] if isinstance(program, CommandProgram) else []
    started = (path for path in named if os.path.isfile(path) and root in path.resolve().parents)  # noqa: PTH113
    for paths in _walk(root, root, left_out), (path.resolve() for path in started):
        for path in paths:
            name = path.relative_to(root).as_posix()
            # A host packs its students' folders, and a link there must not fetch the host's or a rival's files.
            if path.is_symlink() and not (path.is_file() and root in path.resolve().parents):
                raise CroupierError(f"{name} in {shown} is a link. Put a copy of what it leads to in its place.")
            files[name] = path
            size += path.stat().st_size
            if len(files) > MOST_FILES or size > MOST_BYTES:
                raise CroupierError(f"{shown} holds far more than an arena takes. Give the bot a folder of its own.")
    return files


def _walk(folder: Path, root: Path, left_out: list[str]) -> Iterator[Path]:
    for path in folder.iterdir():
        if is_left_out(path):
            left_out.append(path.relative_to(root).as_posix())
        elif path.is_symlink() or path.is_file():
            yield path
        elif path.is_dir():
            yield from _walk(path, root, left_out)


def _add(archive: ZipFile, name: str, path: Path) -> None:
    entry = ZipInfo(name)
    entry.compress_type, entry.create_system = ZIP_DEFLATED, 3  # As on Unix, whose modes these are.
    entry.external_attr = (stat.S_IFREG | (0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644)) << 16
    with path.open("rb") as source, archive.open(entry, "w") as packed:
        shutil.copyfileobj(source, packed)
