"""Restoring to a data folder. The new database is built aside, and takes the old one's place in one step."""

import sqlite3
from contextlib import closing
from pathlib import Path

from croupier.admin.target import Target, host_arena
from croupier.disk import scratch_in, sync
from croupier.server import data_folder
from croupier.server.hand_ins.files import FolderFiles
from croupier.server.sqlite_store import SqliteStore
from gamecore.errors import CroupierError

from .database import connect, write_database
from .source import Backup
from .zips import copy_zips


def restore_folder(target: Target, backup: Backup, *, replace: bool) -> None:
    database = target.data / data_folder.DATABASE
    try:
        with target.explaining(), data_folder.claim(target.data), scratch_in(target.data) as scratch:
            if not replace and _has_data(database):
                raise target.not_empty()
            new = scratch / data_folder.DATABASE
            copy_zips(backup.hand_ins, backup.open_zip, FolderFiles(target.data).keep)
            write_database(new, backup.rows())
            with closing(SqliteStore(new)) as store:
                host_arena(store).host.resume_after_downtime()
            sync(new)
            _drop_logs(database)
            new.replace(database)
            sync(target.data)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise CroupierError(f"Can't restore to {target.data}: {cause}.") from None


def _has_data(database: Path) -> bool:
    if not (database.exists() and database.stat().st_size):
        return False
    try:
        with connect(database) as db:
            return db.execute("SELECT 1 FROM items").fetchone() is not None
    except sqlite3.Error:
        return True  # A damaged arena may yet be rescued.


def _drop_logs(database: Path) -> None:
    """SQLite would apply the log that a crash left to the new file, and ruin it."""
    try:
        # Folded in first, so that the old arena is whole if the restore stops here.
        with connect(database) as db:
            db.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CroupierError(f"Another program has {database} open. Close it, and restore again.") from None
    for ending in ("-wal", "-shm", "-journal"):
        Path(f"{database}{ending}").unlink(missing_ok=True)
    sync(database.parent)
