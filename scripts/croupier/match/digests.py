"""Telling whether a bot is the one that played some saved games."""

import hashlib
import os
from contextlib import suppress
from modulefinder import ModuleFinder
from pathlib import Path

from gamecore.runner.programs import CommandProgram, Program, PythonProgram


def digest_of(program: Program | None) -> str:
    """Of its options or command, and its code. Not of its other files, as it may write those itself."""
    if program is None:
        return ""
    if isinstance(program, CommandProgram):
        settings, files = repr(program.command), [program.folder / word for word in program.command]
    else:
        settings, files = repr(sorted(program.options)), _sources(program)
    digest = hashlib.sha256(settings.encode())
    for file in filter(os.path.isfile, files):
        with suppress(OSError), file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


def _sources(program: PythonProgram) -> list[Path]:
    """Its file, and the modules beside it that it imports."""
    script, finder = program.folder / program.file, ModuleFinder(path=[str(program.folder)])
    try:
        finder.run_script(str(script))
    except (SyntaxError, ImportError, AttributeError, OSError):  # Such as at a package with no __init__.py.
        return [script, *sorted(program.folder.glob("*.py")), *sorted(program.folder.glob("*/*.py"))]
    return sorted(Path(file) for module in finder.modules.values() if (file := vars(module)["__file__"]))
