"""What a bot did wrong, in words for its author."""

import os
import sys
from pathlib import Path
from types import TracebackType

from gamecore.errors import CroupierError

_OWN_FOLDER = str(Path(__file__).parent)
_PACKAGES = {"bs4": "beautifulsoup4", "cv2": "opencv-python", "PIL": "pillow", "sklearn": "scikit-learn"}


class BotError(CroupierError):
    """A bot raised, or returned no move. What it raised, if anything, is the `__cause__`."""


def describe(error: BaseException, path: Path, shown: str) -> str:
    """One line for what a bot's code raised, with the last line that ran of its file, and of a module of its own."""
    from traceback import walk_tb

    place, module_place = shown, ""
    for frame, line in walk_tb(error.__traceback__):
        if (file := Path(frame.f_code.co_filename)) == path:
            place, module_place = f"{shown}, line {line}", ""
        elif _is_imported_from(path.parent, file, str(frame.f_globals.get("__name__"))):
            module_place = f" ({file.relative_to(path.parent).as_posix()}, line {line})"
    # An error of Croupier's own is a sentence already.
    cause = str(error) if isinstance(error, CroupierError) else f"{type(error).__name__}: {error}".removesuffix(": ")
    return f"{place}: {' '.join(cause.split())}{module_place}{_advice(error, path.parent)}"


def traceback_of(error: BaseException) -> str:
    """From the bot's own code on."""
    from traceback import format_exception

    frames: TracebackType | None = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(_OWN_FOLDER):
        frames = frames.tb_next
    return "".join(format_exception(type(error), error, frames))


def _is_imported_from(folder: Path, file: Path, module_name: str) -> bool:
    """Lying below it is not enough, as a virtual environment often does."""
    module = folder.joinpath(*module_name.split("."))
    return file in (Path(f"{module}.py"), module / "__init__.py")


def _advice(error: BaseException, folder: Path) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        return f". {_how_to_install(_PACKAGES.get(error.name, error.name))}"
    if isinstance(error, FileNotFoundError) and isinstance(error.filename, str) and Path.cwd() == folder:
        return "" if Path(error.filename).is_absolute() else ". A bot runs in its own folder, so put its files there."
    return ""


def _how_to_install(package: str) -> str:
    from importlib.util import find_spec
    from shlex import quote

    if sys.platform != "win32" and os.statvfs(__file__).f_flag & os.ST_RDONLY:
        return "Nothing can be installed where this bot runs, so put that library in the bot's folder."
    python = f'"{sys.executable}"' if sys.platform == "win32" else quote(sys.executable)
    if find_spec("pip"):
        command = f"{python} -m pip install {package}"
    elif Path(sys.prefix, "pipx_metadata.json").exists():
        command = f"pipx inject croupier {package}"
    else:  # It is uv that makes environments with no pip.
        command = f"uv pip install --python {python} {package}"
    return f"Install it into the Python that runs Croupier: {command}"
