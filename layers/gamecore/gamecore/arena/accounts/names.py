"""Names that people choose, for guests and teams."""

import unicodedata

from .secrets import digest


def same_name_form(name: str) -> str:
    """Names are the same if these are: case, outer spaces and the way that accents are encoded don't count."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name.strip()).casefold())


def name_digest(name: str) -> str:
    """For a key, whatever the name holds."""
    return digest(same_name_form(name))
