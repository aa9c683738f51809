"""Which names a player may have."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator

MAX_NAME_LENGTH = 40
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # Persian, Sinhala and some emoji need them.


def _is_spacing(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character) == "Zs"


def _checked(typed: str) -> str:
    name = typed.strip()
    visible = "".join(character for character in name if not _is_spacing(character))
    # An accent counts with its letter, however the keyboard encoded it.
    length = min(len(name), len(unicodedata.normalize("NFC", name[: 4 * MAX_NAME_LENGTH + 1])))
    if not (visible and visible.isprintable() and length <= MAX_NAME_LENGTH):
        raise ValueError(f"A name has 1 to {MAX_NAME_LENGTH} printable characters")
    return name


Name = Annotated[str, AfterValidator(_checked)]
