"""The file that a restore reads: our own backup, or a data folder's database, with the hand-ins beside it."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from croupier.server.hand_ins.files import FolderFiles
from croupier.server.sqlite_store import SCHEMA_VERSION
from gamecore.arena.lobby.offers import Offer
from gamecore.arena.storage.codec import FORMAT, decode
from gamecore.errors import CroupierError
from gamecore.referee.game import Game
from gamecore.referee.listing import Listing
from gamecore.store.base import Expect, Put
from gamecore.store.limits import check_writes

from .archive import DAMAGE, NewerBackup, open_hand_ins, read_archive
from .database import connect, read_database
from .rows import Row
from .zips import OpenZip, zip_named_by

Rows = Callable[[], Iterator[Row]]  # Each call reads the file again, so that none of it need stay in memory.

_SQLITE_HEADER = b"SQLite format 3\0"
# By then a table has been erased, so these are tried first.
_READ_WHILE_RESTORING: dict[str, type] = {"game": Game, "live": Listing, "queue": Offer}


class Backup(NamedTuple):
    rows: Rows
    hand_ins: set[str]  # The SHA-256 of each that its items name.
    open_zip: OpenZip


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    """The whole file has been checked before this yields."""
    with ExitStack() as resources:
        try:
            with path.open("rb") as file:
                is_database = file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
            if is_database:
                scratch = Path(resources.enter_context(TemporaryDirectory()))
                rows = partial(read_database, _checked_copy(path, scratch))
                open_zip: OpenZip = FolderFiles(path.parent).open
            else:
                rows = partial(read_archive, path)
                open_zip = resources.enter_context(open_hand_ins(path))
            hand_ins = _check(rows())
        except OSError as error:
            raise CroupierError(f"Can't read {path}: {error.strerror}.") from None
        except NewerBackup:
            raise CroupierError(f"{path} was made by a newer Croupier. Upgrade Croupier to restore it.") from None
        except (*DAMAGE, sqlite3.Error):
            raise CroupierError(
                f"{path} is not a backup of an arena, or is empty, cut short or damaged. Nothing was changed."
            ) from None
        yield Backup(rows, hand_ins, open_zip)


def _checked_copy(path: Path, scratch: Path) -> Path:
    """Opening a database writes beside it, and folds in the log that a crash left."""
    copy = scratch / "copy"
    shutil.copyfile(path, copy)
    if (log := Path(f"{path}-wal")).exists():
        shutil.copyfile(log, f"{copy}-wal")
    with connect(copy) as db:
        if db.execute("PRAGMA user_version").fetchone()[0] > SCHEMA_VERSION:
            raise NewerBackup
        [(pages,)], [(page_bytes,)] = db.execute("PRAGMA page_count"), db.execute("PRAGMA page_size")
        # SQLite reads the missing end of a last page as zeros.
        is_cut_short = not log.exists() and copy.stat().st_size < pages * page_bytes
        if is_cut_short or db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise ValueError("The database is damaged.")
    return copy


def _check(rows: Iterator[Row]) -> set[str]:
    """Returns the hand-ins that they name."""
    last, hand_ins = None, set()
    for row in rows:
        check_writes([Put(row.key, row.data, Expect.ANYTHING)])
        if not row.data or (last and row.key <= last):
            raise ValueError("An item is empty, repeated or out of order.")
        if row.data[0] > FORMAT:
            raise NewerBackup
        if kind := _READ_WHILE_RESTORING.get("game" if row.key.sort == "game" == row.kind else row.key.partition):
            decode(kind, row.data)
        last = row.key
        if sha256 := zip_named_by(row):
            hand_ins.add(sha256)
    if last is None:
        raise ValueError("There are no items.")
    return hand_ins
