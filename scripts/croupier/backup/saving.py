"""`croupier admin backup`."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from croupier.admin.target import Target
from croupier.disk import publish, scratch_in
from croupier.server import data_folder
from gamecore.arena.hand_ins.backend import Backend
from gamecore.errors import CroupierError

from .archive import write_archive
from .database import read_database
from .rows import Row


def back_up(target: Target, path: Path) -> tuple[int, int]:
    """Returns how many items and hand-ins it saved."""
    try:
        if os.path.lexists(path):
            raise FileExistsError
        with scratch_in(path.parent) as scratch, _one_moment(target, scratch) as (rows, backend):
            count, hand_ins = write_archive(scratch / "backup", rows, lambda sha256: backend.files.open(sha256))
            if not count:
                raise CroupierError(f"There is nothing in {target.description}, so no backup was made.")
            publish(scratch / "backup", path)
    except FileExistsError:
        raise CroupierError(f"{path} is already there. Choose another name, or delete it first.") from None
    except OSError as error:
        raise CroupierError(f"Can't write {path}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise CroupierError(f"Can't copy {target.description}: {error}. No backup was made.") from None
    return count, hand_ins


@contextmanager
def _one_moment(target: Target, scratch: Path) -> Iterator[tuple[Iterator[Row], Backend]]:
    if target.is_folder:
        with target.open() as arena:
            yield read_database(target.data / data_folder.DATABASE), arena.backend
        return
    # botocore is slow to import, and a data folder needs none of it.
    from .mirror import Mirror
    from .snapshot import snapshot
    from .table import Table

    with target.open_table() as (store, arena), closing(Mirror(scratch / "mirror")) as mirror:
        target.require_whole(store)
        rows = snapshot(Table(store, arena.clock), mirror, arena.clock)
        target.require_whole(store)
        yield rows, arena.backend
