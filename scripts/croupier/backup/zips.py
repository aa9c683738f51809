"""The hand-ins that a backup's items name. A zip is kept before any item names it, and never changes."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import IO

from croupier.admin.output import note
from croupier.text import counted
from gamecore.arena.hand_ins.backend import LostZip
from gamecore.arena.hand_ins.versions import Version
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode

from .rows import Row

OpenZip = Callable[[str], AbstractContextManager[IO[bytes]]]  # By its SHA-256. Raises LostZip.

_VERSIONS = keys.version("")


def zip_named_by(row: Row) -> str | None:
    is_version = row.key.partition.startswith(_VERSIONS.partition) and row.key.sort.startswith(_VERSIONS.sort)
    return decode(Version, row.data).sha256 if is_version else None


def copy_zips(hashes: Iterable[str], open_zip: OpenZip, keep: Callable[[str, IO[bytes]], None]) -> int:
    """Returns how many it copied. One that is lost is no reason to lose the rest of the arena."""
    copied, lost = 0, []
    for sha256 in sorted(hashes):
        try:
            with open_zip(sha256) as archive:
                keep(sha256, archive)
            copied += 1
        except LostZip as error:
            lost.append(error)
    if lost:
        note(f"Could not copy {counted(len(lost), 'hand-in')}, whose teams may have to hand in again. {lost[0]}")
    return copied
