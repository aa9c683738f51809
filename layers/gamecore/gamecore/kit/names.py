"""Games' names as people type them."""

import re
from collections.abc import Iterable

GAME_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")


def name_among(typed: str, names: Iterable[str]) -> str | None:
    """Forgives case, spaces and punctuation."""
    letters = re.sub(r"[\W_]", "", typed.lower())
    return next((name for name in names if name.replace("_", "") == letters), None)
