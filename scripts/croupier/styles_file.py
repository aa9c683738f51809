"""A host's file of styles, read from disk."""

from pathlib import Path

from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.kit.style import Style
from gamecore.kit.style_file import MAX_FILE_BYTES, BadStyles, parse_styles


def read_styles(path: Path) -> list[Style]:
    try:
        with path.open("rb") as file:
            return parse_styles(file.read(MAX_FILE_BYTES + 1), GAMES)
    except OSError as error:
        raise CroupierError(f"Can't read {path}: {error.strerror}.") from None
    except BadStyles as error:
        raise CroupierError(f"{path}: {error}") from None
