"""Games' names as people type them."""

import re
from collections.abc import Iterable


def name_among(typed: str, names: Iterable[str]) -> str | None:
    """Forgives case, spaces and punctuation."""
    letters = re.sub(r"[\W_]", "", typed.lower())
    return next((name for name in names if name.replace("_", "") == letters), None)
