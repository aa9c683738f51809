"""The zips in a data folder. Any process may use them, beside the server."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from croupier.disk import sync
from gamecore.arena.hand_ins.backend import LostZip, UploadForm
from gamecore.arena.hand_ins.uploads import UPLOAD_MS
from gamecore.store.base import Unavailable

KEPT = "hand-ins"
UPLOADS = "uploads"
UPLOAD_PATH = "/uploads"
KEY_FIELD = "key"
_KEY = re.compile(r"(\d{1,12})-([\w-]{1,100})", re.ASCII)


class FolderFiles:
    def __init__(self, data: Path) -> None:
        self._kept = data / KEPT
        self._uploads = data / UPLOADS

    def upload_form(self, upload_id: str, max_bytes: int, expires_at: int) -> UploadForm:
        """The id is a secret, and an empty file with the key in its name is what lets the form in."""
        key = f"{max_bytes}-{upload_id}"
        with _as_unavailable():
            self._uploads.mkdir(0o700, exist_ok=True)
            (self._uploads / f"{key}.form").touch()
        return UploadForm(UPLOAD_PATH, {KEY_FIELD: key})

    def place_for(self, key: str, now: int) -> tuple[Path, int] | None:
        """Where a form's zip goes, and the most that it may hold. None if there is no such form, or it has expired."""
        if found := _KEY.fullmatch(key):
            with suppress(FileNotFoundError):
                if not _has_expired(self._uploads / f"{key}.form", now):
                    return self._uploads / f"{found[2]}.zip", int(found[1])
        return None

    @contextmanager
    def open_upload(self, upload_id: str) -> Iterator[IO[bytes] | None]:
        with _as_unavailable(), ExitStack() as opened:
            archive = None
            with suppress(FileNotFoundError):
                archive = opened.enter_context((self._uploads / f"{upload_id}.zip").open("rb"))
            yield archive

    def discard_upload(self, upload_id: str) -> None:
        with _as_unavailable():
            for path in self._uploads.glob(f"*{upload_id}.*"):
                path.unlink(missing_ok=True)

    def clear_leftovers(self, now: int) -> None:
        """Uploads that were never finished, and copies that a crash cut short."""
        for path in self._uploads.glob("*"):
            with suppress(OSError):
                if _has_expired(path, now):
                    path.unlink()

    def keep(self, sha256: str, archive: IO[bytes]) -> None:
        with _as_unavailable():
            for folder in self._kept, self._uploads:
                folder.mkdir(0o700, exist_ok=True)
            archive.seek(0)
            with NamedTemporaryFile(dir=self._uploads, delete=False) as copy:
                try:
                    shutil.copyfileobj(archive, copy)
                    copy.flush()
                    os.fsync(copy.fileno())
                    Path(copy.name).replace(self._path_of(sha256))
                except BaseException:
                    Path(copy.name).unlink(missing_ok=True)
                    raise
            sync(self._kept)
            sync(self._kept.parent)

    @contextmanager
    def open(self, sha256: str) -> Iterator[IO[bytes]]:
        with ExitStack() as opened:
            path, found = self._path_of(sha256), None
            with _as_unavailable(), suppress(FileNotFoundError):
                archive = opened.enter_context(path.open("rb"))
                found = hashlib.file_digest(archive, "sha256").hexdigest()
            if found != sha256:
                raise LostZip(f"{path} is missing or damaged.")
            archive.seek(0)
            yield archive

    def _path_of(self, sha256: str) -> Path:
        return self._kept / f"{sha256}.zip"


def _has_expired(path: Path, now: int) -> bool:
    return 1000 * path.stat().st_mtime + UPLOAD_MS < now


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(f"Can't use {error.filename or 'the hand-ins'}: {error.strerror}.") from error
