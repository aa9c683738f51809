"""How to start a bot, as read from its file, its folder or its command. Reading runs none of its code."""

import codecs
import os
import re
import shlex
import shutil
import tomllib
from dataclasses import dataclass
from pathlib import Path

from gamecore.catalog import GAMES, game_named
from gamecore.errors import CroupierError

BOT_FILE = "bot.py"
MANIFEST = "croupier.toml"
LITTER = frozenset({"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"})  # What macOS and Windows leave in folders.
_MAX_MANIFEST_BYTES = 16 * 1024
_QUOTED = re.compile(r"""\\.|"(\\.|[^"\\])*"|'[^']*'""")
_SHELL_SYNTAX = re.compile(r"&&|\|+|[;&](?!\S)|(?<!\S)\d?[<>]|^\w+=")
# TOML takes the \b of ".\bot.exe" for a backspace.
_WINDOWS_PATH = re.compile(r"""(?im)^[ \t]*command[ \t]*=[^'#\n]*?(?<!\\)\\(?!u[0-9a-f]{4})\w""")


@dataclass(frozen=True)
class PythonProgram:
    """The file names its game, so that is known only once it has run."""

    shown: str  # What a message calls it.
    folder: Path  # Absolute. Its working directory.
    file: str  # In that folder.
    options: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class CommandProgram:
    shown: str
    folder: Path
    command: tuple[str, ...]
    game: str | None  # None for a bare command.


Program = PythonProgram | CommandProgram


def read_file(path: Path, shown: str) -> PythonProgram:
    path = path.resolve()  # As Python does, to find the files beside a script.
    return PythonProgram(shown, path.parent, path.name)


def read_folder(folder: Path, shown: str) -> Program:
    """The bot may be inside folders that hold nothing else, as in most zips. Raises CroupierError."""
    try:
        folder = folder.resolve()
        while len(entries := _visible(folder)) == 1 and entries[0].is_dir() and not entries[0].is_symlink():
            folder = entries[0]
        files = {entry.name.lower(): entry for entry in sorted(entries) if entry.is_file()}
        prefix = shown.rstrip("/\\") + "/" if shown else ""
        if manifest := files.get(MANIFEST):
            return _read_manifest(manifest, shown, prefix + manifest.name)
    except OSError as error:
        raise CroupierError(f"Can't read {shown}: {error.strerror}.") from None
    if file := files.get(BOT_FILE):
        return PythonProgram(prefix + file.name, folder, file.name)
    raise CroupierError(f"{shown} holds no bot. {_how_to_make_a_bot(files, entries)}")


def read_command(text: str, shown: str) -> CommandProgram:
    """One that runs in the current folder. Raises CroupierError."""
    words = _split(text)
    if not words:
        raise CroupierError('There is no command after "cmd:". Put it all in quotes, like "cmd:node bot.js".')
    program = CommandProgram(shown, Path.cwd(), words, None)
    require_runnable(program)
    return program


def require_runnable(program: CommandProgram) -> None:
    """That this machine has what the command starts. Raises CroupierError."""
    name = program.command[0]
    beside = program.folder / name
    if shutil.which(beside if "/" in name or os.sep in name else name):
        return
    if not beside.is_file():
        advice = "Check its path, and that it is installed or built."
    elif os.access(beside, os.X_OK):
        advice = f"For the file of that name, write ./{name}."
    else:
        advice = "Make it executable with chmod +x, or put its interpreter first."
    raise CroupierError(f"There is no program {name!r} to run. {advice}")


def _visible(folder: Path) -> list[Path]:
    return [entry for entry in folder.iterdir() if not entry.name.startswith((".", "__pycache__", *LITTER))]


def _how_to_make_a_bot(files: dict[str, Path], entries: list[Path]) -> str:
    for name in MANIFEST, BOT_FILE:
        if misnamed := files.get(f"{name}.txt"):
            return f"Rename {misnamed.name} to {name}."
    if inner := sorted(entry.name for entry in entries if any(Path(entry, n).is_file() for n in (BOT_FILE, MANIFEST))):
        return f"The folder {inner[0]!r} inside it does: give that by itself."
    return f"Name its Python file {BOT_FILE}, or add a {MANIFEST} that gives its game and command."


def _read_manifest(path: Path, bot: str, shown: str) -> CommandProgram:
    fields = _read_toml(path, shown)
    if unknown := sorted(fields.keys() - {"game", "command"}):
        raise CroupierError(f"{shown} has an unknown key, {unknown[0][:40]!r}. Give only game and command.")
    game, command = fields.get("game"), fields.get("command")
    if not isinstance(game, str):
        raise CroupierError(f'{shown} does not name its game. Add a line like game = "{next(iter(GAMES))}".')
    try:
        game = game_named(game).name
        words = _split(command) if isinstance(command, str) else command
    except CroupierError as error:
        raise CroupierError(f"{shown}: {error}") from None
    if command is None and path.with_name(BOT_FILE).is_file():
        raise CroupierError(f"{shown} gives no command. Delete it to play {BOT_FILE}, which names its own game.")
    if not (words and isinstance(words, list | tuple) and all(isinstance(w, str) and "\0" not in w for w in words)):
        raise CroupierError(f'{shown} gives no command. Add a line like command = "node bot.js".')
    return CommandProgram(bot, path.parent, tuple(words), game)


def _read_toml(path: Path, shown: str) -> dict[str, object]:
    with path.open("rb") as file:
        content = file.read(_MAX_MANIFEST_BYTES + 1)
    if len(content) > _MAX_MANIFEST_BYTES:
        raise CroupierError(f"{shown} is over {_MAX_MANIFEST_BYTES // 1024} KB. Give only game and command.")
    try:  # PowerShell's `>` writes UTF-16.
        text = content.decode("utf-16" if content[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig")
    except UnicodeError:
        raise CroupierError(f"{shown} is not UTF-8 text. Save it as UTF-8.") from None
    text = "\n".join(text.splitlines()).replace("\N{NO-BREAK SPACE}", " ")  # As pasted from a web page.
    if _WINDOWS_PATH.search(text):
        raise CroupierError(f"{shown} has a backslash in its command. Write paths with /, on Windows too.")
    try:
        return {key.lower(): value for key, value in tomllib.loads(text).items()}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise CroupierError(
            f'{shown} is not TOML: {error}. Write each line like command = "node bot.js", with straight quotes.'
        ) from None


def _split(command: str) -> tuple[str, ...]:
    escaped = command.replace("\\", "\\\\") if os.name == "nt" else command
    try:
        words = tuple(shlex.split(escaped))
    except ValueError as error:
        raise CroupierError(f"Can't read the command {command[:200]!r}: {error}.") from None
    if found := _SHELL_SYNTAX.search(_QUOTED.sub("'", escaped).strip()):
        raise CroupierError(f"No shell runs a command, so {found[0][:40]!r} won't work. Put it all inside sh -c '...'.")
    return words
