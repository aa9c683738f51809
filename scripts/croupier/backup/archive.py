"""The backup file: a zip of `manifest.json` and `items.jsonl`. Zip's own checksums show any damage."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import BaseModel, ConfigDict, TypeAdapter

from gamecore.store.base import Key
from gamecore.store.limits import MAX_ITEM_BYTES

from .rows import Row

FORMAT = 1  # A member that a restore must not pass over, such as an uploaded file, needs the next number.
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


def write_archive(path: Path, rows: Iterable[Row]) -> int:
    """Returns how many items it holds."""
    path.touch(0o600, exist_ok=False)  # It holds the seeds of running games.
    count = 0
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        with archive.open(_ITEMS, "w", force_zip64=True) as lines:
            for row in rows:
                lines.write(_LINE.dump_json((*row.key, row.keep_until, row.data)) + b"\n")
                count += 1
        archive.writestr(_MANIFEST, _Manifest(croupier_backup=FORMAT, items=count).model_dump_json())
    return count


def read_archive(path: Path) -> Iterator[Row]:
    """Damage may show only after the last row."""
    with ZipFile(path) as archive:
        with archive.open(_MANIFEST) as text:
            manifest = _Manifest.model_validate_json(text.read(_LONGEST_LINE))
        if manifest.croupier_backup > FORMAT:
            raise NewerBackup
        count = 0
        with archive.open(_ITEMS) as lines:
            while line := lines.readline(_LONGEST_LINE):
                partition, sort, keep_until, data = _LINE.validate_json(line)
                yield Row(Key(partition, sort), data, keep_until)
                count += 1
        if count != manifest.items:
            raise BadZipFile("Items are missing.")
