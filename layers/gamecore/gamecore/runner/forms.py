"""A bot as a command line names it: a file, a folder or a zip, any of them with options, or a command."""

import atexit
import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

from gamecore.errors import CroupierError

from .programs import (
    MANIFEST,
    CommandProgram,
    Program,
    read_command,
    read_file,
    read_folder,
    require_runnable,
)
from .watchdog import Watchdog

COMMAND_PREFIX = "cmd:"
MOST_BYTES, MOST_FILES = 2 << 30, 50_000  # In a bot of one's own. An arena takes far less.
_NAME = r"\s*[^\W\d][\w.-]*\s*"


class NotPython(CroupierError):
    """A file that only a command could run."""


def read_program(typed: str) -> Program:
    """A zip is unpacked into a folder that lasts until this process exits. Raises CroupierError."""
    typed = typed.strip() if not os.path.lexists(typed) else typed
    if typed.lower().startswith(COMMAND_PREFIX):
        return read_command(typed[len(COMMAND_PREFIX) :], typed)
    shown, options = split_options(typed)
    program = read_path(shown)
    if isinstance(program, CommandProgram):
        if options:
            raise CroupierError(f"Only a Python bot takes options. Put them in the command in {shown}'s {MANIFEST}.")
        require_runnable(program)
        return program
    return replace(program, options=_read_options(options) if options else ())


def split_options(typed: str) -> tuple[str, str]:
    """The path, and what follows its colon. A path may have colons of its own."""
    if not os.path.lexists(typed):
        colons = [found.start() for found in re.finditer(":", typed)]
        after_a_path = (at for at in reversed(colons) if os.path.lexists(os.path.expanduser(typed[:at])))  # noqa: PTH111
        before_a_name = (at for at in colons if re.match(f"{_NAME}=", typed[at + 1 :]))
        if at := next(after_a_path, None) or next(before_a_name, None):
            return typed[:at], typed[at + 1 :].strip()
    return typed, ""


def _read_options(text: str) -> tuple[tuple[str, str], ...]:
    options: dict[str, str] = {}
    for setting in re.split(f",(?={_NAME}=)", text.rstrip(",")):  # A value may have commas.
        if not (found := re.fullmatch(f"({_NAME})=(.*)", setting, re.DOTALL)):
            raise CroupierError(f"Can't read the option {setting!r}. Write options like bot.py:threshold=0.7,depth=3.")
        if (name := found[1].strip()) in options:
            raise CroupierError(f"The option {name} is given twice. Give it once.")
        options[name] = found[2].strip()
    return tuple(options.items())


def read_path(shown: str) -> Program:
    if not shown:
        raise CroupierError("The bot's name is empty. Give its file or folder.")
    # A shell leaves a tilde alone inside quotes.
    path = Path(shown if os.path.lexists(shown) else os.path.expanduser(shown))  # noqa: PTH111
    suffix = path.suffix.lower()
    try:
        if path.is_dir():
            return read_folder(path, shown)
        exists = path.is_file()
    except OSError as error:
        raise CroupierError(f"Can't read {shown}: {error.strerror}.") from None
    if exists and path.name.lower() == MANIFEST:
        return read_folder(path.parent, str(Path(shown).parent))
    if exists and suffix == ".zip":
        return read_folder(_unpacked(path, shown), shown)
    if exists and suffix in ("", ".py") and not _is_compiled(path):
        return read_file(path, shown)
    if suffix in (".js", ".mjs"):
        raise _not_python(shown, shown if " " in shown and not exists else f"node {shown}")
    if exists:
        raise _not_python(shown, "./bot" if suffix else shown if "/" in shown else f"./{shown}")
    if " " in shown and shutil.which(shown.split()[0]):
        raise _not_python(shown, shown)
    meant = next((shown + ending for ending in (".py", ".zip") if os.path.isfile(f"{path}{ending}")), None)  # noqa: PTH113
    advice = f"Did you mean {meant}?" if meant else "Check the name, or write one with `croupier new`."
    raise CroupierError(f"There is no file {shown}. {advice}")


def _not_python(shown: str, command: str) -> NotPython:
    return NotPython(f'{shown} is not a Python file. Give any other bot as a command, like "cmd:{command}".')


def _is_compiled(path: Path) -> bool:
    if path.suffix or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return b"\0" in file.read(1024)


def _unpacked(path: Path, shown: str) -> Path:
    from tempfile import mkdtemp  # Few commands need these, and each would pay to import them.

    from .archives import UnzipLimits, unzip

    home = mkdtemp(prefix="croupier-")
    atexit.register(Watchdog("rm", "-rf", "--", home).cancel)
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    unzip(path, Path(home, "bot"), UnzipLimits(MOST_BYTES, MOST_FILES), shown)
    return Path(home, "bot")
