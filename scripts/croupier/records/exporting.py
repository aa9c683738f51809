"""Writing records out."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count
from pathlib import Path

from croupier.text import printable
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.referee.record import Record

from .replaying import SeedKeptBack, replay_record


def once_each(records: Iterable[Record]) -> Iterator[Record]:
    """Sources may overlap, as a folder does with an earlier export in it. An id won't do: every match has a game 1."""
    seen = set()
    for record in records:
        if (digest := sha256(record.model_dump_json().encode()).digest()) not in seen:
            seen.add(digest)
            yield record


def json_lines(records: Iterable[Record]) -> Iterator[str]:
    return (f"{record.model_dump_json()}\n" for record in records)


def phh_tables(records: Iterable[Record], left_out: Counter[str]) -> Iterator[str]:
    """Counts in `left_out`, by cause, what PHH can't hold."""
    numbers = count(1)
    for record in records:
        phh = GAMES[record.game].optional_part("phh")
        if phh is None:
            left_out["games that are not poker"] += 1
            continue
        try:
            names = list(map(printable, record.players))
            for hand in phh.hand_histories(list(replay_record(record)), record.game_id, names, left_out):
                yield f"[{next(numbers)}]\n{hand}\n"
        except SeedKeptBack:
            left_out["games that are running or sealed"] += 1


def write(pieces: Iterable[str], path: Path | None) -> None:
    """As UTF-8, to standard output or to a file. A file that is there stays as it was unless all goes well."""
    encoded = (piece.encode() for piece in pieces)
    if path is None:
        sys.stdout.buffer.writelines(encoded)
        sys.stdout.buffer.flush()
        return
    try:
        if path.exists() and not path.is_file():
            raise CroupierError(f"{path} is not a file. Give --output a file's name.")
        partial = Path(f"{path}.{os.getpid()}.partial")
        try:
            with partial.open("wb") as file:
                file.writelines(encoded)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise CroupierError(f"Can't write {path}: {error.strerror}.") from None
