"""Names that people choose, for guests and teams."""

import unicodedata

from .secrets import digest

_AS_TYPED = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014", "-")
)


def same_name_form(name: str) -> str:
    """Names are the same if these are: case, outer spaces and the way that accents are encoded don't count."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name.strip()).casefold())


def same_team_form(name: str) -> str:
    """Teams are the same if these are. Their names come from spreadsheets and phones, which curl a typed quote."""
    return same_name_form(unicodedata.normalize("NFKC", name.translate(_AS_TYPED)))


def name_digest(name: str) -> str:
    """For a key, whatever the name holds."""
    return digest(same_name_form(name))
