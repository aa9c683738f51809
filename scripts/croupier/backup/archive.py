"""The backup file: a zip of `manifest.json`, `items.jsonl` and `hand-ins/`. Zip's own checksums show any damage."""

import hashlib
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel, ConfigDict, TypeAdapter

from gamecore.arena.hand_ins.backend import LostZip
from gamecore.store.base import Key
from gamecore.store.limits import MAX_ITEM_BYTES

from .rows import Row
from .zips import OpenZip, copy_zips, zip_named_by

FORMAT = 2  # A new kind of member that a restore must not pass over needs the next number.
_MANIFEST, _ITEMS = "manifest.json", "items.jsonl"
_LONGEST_LINE = 2 * MAX_ITEM_BYTES

DAMAGE = (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error)  # What reading a bad file raises.

_LINE = TypeAdapter(
    tuple[str, str, int | None, bytes], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
)


class NewerBackup(Exception):
    pass


class _Manifest(BaseModel):
    croupier_backup: int
    items: int = 0
    hand_ins: int = 0


def write_archive(path: Path, rows: Iterable[Row], open_zip: OpenZip) -> tuple[int, int]:
    """Returns how many items and hand-ins it holds."""
    path.touch(0o600, exist_ok=False)  # It holds the seeds of running games.
    count, named = 0, set()
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        with archive.open(_ITEMS, "w", force_zip64=True) as lines:
            for row in rows:
                lines.write(_LINE.dump_json((*row.key, row.keep_until, row.data)) + b"\n")
                count += 1
                if sha256 := zip_named_by(row):
                    named.add(sha256)

        def keep(sha256: str, hand_in: IO[bytes]) -> None:
            with archive.open(ZipInfo(_member(sha256)), "w") as member:  # Stored, as it is compressed already.
                shutil.copyfileobj(hand_in, member)

        manifest = _Manifest(croupier_backup=FORMAT, items=count, hand_ins=copy_zips(named, open_zip, keep))
        archive.writestr(_MANIFEST, manifest.model_dump_json())
    return count, manifest.hand_ins


def read_archive(path: Path) -> Iterator[Row]:
    """Damage may show only after the last row."""
    with ZipFile(path) as archive:
        manifest, count = _manifest_of(archive), 0
        with archive.open(_ITEMS) as lines:
            while line := lines.readline(_LONGEST_LINE):
                partition, sort, keep_until, data = _LINE.validate_json(line)
                yield Row(Key(partition, sort), data, keep_until)
                count += 1
        if count != manifest.items:
            raise BadZipFile("Items are missing.")


@contextmanager
def open_hand_ins(path: Path) -> Iterator[OpenZip]:
    """They have all been checked before this yields."""
    with ZipFile(path) as archive:
        members = set(archive.namelist()) - {_MANIFEST, _ITEMS}
        if len(members) != _manifest_of(archive).hand_ins:
            raise BadZipFile("Hand-ins are missing.")
        for name in members:
            with archive.open(name) as member:
                if name != _member(hashlib.file_digest(member, "sha256").hexdigest()):  # type: ignore[call-overload]
                    raise BadZipFile("A hand-in has been changed.")

        def open_zip(sha256: str) -> IO[bytes]:
            if _member(sha256) not in members:
                raise LostZip(f"{sha256}.zip was missing when the backup was made.")
            return archive.open(_member(sha256))

        yield open_zip


def _member(sha256: str) -> str:
    return f"hand-ins/{sha256}.zip"


def _manifest_of(archive: ZipFile) -> _Manifest:
    with archive.open(_MANIFEST) as text:
        manifest = _Manifest.model_validate_json(text.read(_LONGEST_LINE))
    if manifest.croupier_backup > FORMAT:
        raise NewerBackup
    return manifest
