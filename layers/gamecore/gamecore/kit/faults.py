"""An error from a game's own code, in words for its author."""

import sysconfig
import traceback
from pathlib import Path

_MOST_CHARACTERS = 300
_NOT_THE_AUTHORS = ("<", str(Path(__file__).parent), str(Path(__file__).parents[1] / "catalog.py"))


def in_one_line(error: BaseException) -> str:
    """With the last line of the game's own code that it passed through."""
    words = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".:")[:_MOST_CHARACTERS]
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_the_authors(frame.filename)]
    return f"{words}, at {Path(frames[-1].filename).name} line {frames[-1].lineno}" if frames else words


def _is_the_authors(file: str) -> bool:
    parts = Path(file).parts
    in_standard_library = file.startswith(sysconfig.get_path("stdlib")) and "site-packages" not in parts
    return not (file.startswith(_NOT_THE_AUTHORS) or in_standard_library or "pydantic" in parts)
