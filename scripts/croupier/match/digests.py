"""Telling whether a bot is the one that played some saved games."""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from modulefinder import ModuleFinder
from pathlib import Path

from gamecore.runner.programs import CommandProgram, Program

# In any language. The brace is for the end of a template, as in f"{HERE}/weights.npy".
_QUOTED = re.compile(rb"""(?:(?<=["'`])|(?<=\}/))[^"'`{}\n\0]{1,200}(?=["'`])""")
_BYTES_SEARCHED = 1 << 20


def digest_of(program: Program | None) -> str:
    """Of its options or command, and its code."""
    if program is None:
        return ""
    settings = program.command if isinstance(program, CommandProgram) else sorted(program.options)
    return _digest(_sources(program), repr(settings))


def data_digests(program: Program | None) -> dict[str, str]:
    """Of each file, or folder inside its own, that its code, options or command name."""
    if program is None:
        return {}
    if isinstance(program, CommandProgram):
        names = {word.rpartition("=")[2] for word in program.command}
    else:
        names = {value for _, value in program.options}
    for source in _sources(program):
        with suppress(OSError), source.open("rb") as content:
            names.update(map(os.fsdecode, _QUOTED.findall(content.read(_BYTES_SEARCHED))))
    digests = {}
    for name in sorted(names):
        path = Path(os.path.normpath(program.folder / os.path.expanduser(name)))  # noqa: PTH111
        if os.path.isfile(path):  # noqa: PTH113
            digests[name] = _digest([path])
        elif program.folder in path.parents and os.path.isdir(path):  # noqa: PTH112
            digests[name] = _digest(sorted(file for file in path.rglob("*") if "__pycache__" not in file.parts))
    return digests


def _digest(files: Iterable[Path], settings: str = "") -> str:
    digest = hashlib.sha256(settings.encode())
    for file in filter(os.path.isfile, files):
        with suppress(OSError), file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


def _sources(program: Program) -> list[Path]:
    if not isinstance(program, CommandProgram):
        return _modules(program.folder / program.file)
    files = filter(os.path.isfile, (program.folder / word for word in program.command))
    return [source for file in files for source in (_modules(file) if file.suffix == ".py" else [file])]


def _modules(script: Path) -> list[Path]:
    """The file, and the modules beside it that it imports."""
    folder = script.parent
    finder = ModuleFinder(path=[str(folder)])
    try:
        finder.run_script(str(script))
    except (SyntaxError, ImportError, AttributeError, OSError):  # Such as at a package with no __init__.py.
        return [script, *sorted(folder.glob("*.py")), *sorted(folder.glob("*/*.py"))]
    return sorted(Path(file) for module in finder.modules.values() if (file := vars(module)["__file__"]))
