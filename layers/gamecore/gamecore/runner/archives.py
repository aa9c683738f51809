"""Unpacking a zip that anyone may have made."""

import re
import shutil
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from gamecore.errors import CroupierError

from .programs import BOT_FILE, LITTER, MANIFEST

ENVIRONMENT_MARK = "pyvenv.cfg"
_PROGRAM_MARKS = (b"\x7fELF", b"#!")
_MAX_DEPTH = 32
_INDEX_ENTRY = b"PK\x01\x02"
_CHUNK_BYTES = 1 << 20
_TRIM = "Leave out what the bot doesn't need."
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800


class UnzipLimits(NamedTuple):
    unpacked_bytes: int
    files: int  # Folders count too.


class _Refused(Exception):
    """The rest of a sentence that starts with the zip's name."""


def unzip(source: Path | IO[bytes], into: Path, limits: UnzipLimits, shown: str) -> None:
    """Makes the folder `into`, which must not exist. Raises CroupierError, and then leaves nothing.

    `shown` is what a message calls the zip.
    """
    with _explained(shown):
        if isinstance(source, Path):
            with source.open("rb") as file:
                _unzip(file, into, limits)
        else:
            _unzip(source, into, limits)


def check_zip(file: IO[bytes], limits: UnzipLimits, shown: str) -> None:
    """Refuses what `unzip` would refuse from the zip's index alone."""
    with _explained(shown):
        _refuse_a_huge_index(file, limits)
        with ZipFile(file) as archive:
            _checked(archive.infolist(), limits)


@contextmanager
def _explained(shown: str) -> Iterator[None]:
    try:
        yield
    except _Refused as refusal:
        raise CroupierError(f"{shown} {refusal}") from None
    except (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError):
        raise CroupierError(f"{shown} is damaged, or is not a zip. Zip the bot's folder again.") from None
    except OSError as error:
        raise CroupierError(f"Can't unpack {shown}: {error.strerror}.") from None


def _unzip(file: IO[bytes], into: Path, limits: UnzipLimits) -> None:
    _refuse_a_huge_index(file, limits)
    with ZipFile(file) as archive:
        files, folders = _checked(archive.infolist(), limits)
        into.mkdir()
        try:
            for folder in sorted(folders):
                (into / folder).mkdir(exist_ok=True)
            for path, entry in files.items():
                _write(archive, entry, into / path)
        except BaseException:
            shutil.rmtree(into)
            raise


def _refuse_a_huge_index(file: IO[bytes], limits: UnzipLimits) -> None:
    """`ZipFile` reads the whole index before it can be asked its length, which takes seconds for a million entries.

    This count is rough, since it takes in litter and the entries of any jar or zip inside.
    """
    file.seek(0)
    entries = 0
    while chunk := file.read(_CHUNK_BYTES):
        entries += chunk.count(_INDEX_ENTRY)
        if entries > max(4 * limits.files, 50_000):
            raise _too_many(limits)


def _checked(
    entries: Iterable[ZipInfo], limits: UnzipLimits
) -> tuple[dict[PurePosixPath, ZipInfo], set[PurePosixPath]]:
    files: dict[PurePosixPath, ZipInfo] = {}
    folders: set[PurePosixPath] = set()
    size = 0
    for entry, name, path in _wanted(entries):
        _require_plain(name, entry)
        folders.update(path.parents[:-1])
        if name.endswith("/"):
            folders.add(path)
        elif files.setdefault(path, entry) is not entry:
            raise _twice(path)
        size += entry.file_size  # `ZipFile` reads no more than an entry claims.
        if len(files) + len(folders) > limits.files:
            raise _too_many(limits)
        if size > limits.unpacked_bytes:
            raise _Refused(f"unpacks to over {limits.unpacked_bytes / 2**20:g} MB. {_TRIM}")
    if both := folders & files.keys():
        raise _twice(min(both))
    return files, folders


def _wanted(entries: Iterable[ZipInfo]) -> Iterator[tuple[ZipInfo, str, PurePosixPath]]:
    """Without litter, or the links and thousands of files that pip and npm put in a project's folder.

    An environment keeps its mark, so that packing the folder again can say that it was left out.
    """
    named = [(entry, name := _name_of(entry), _safe_path(name)) for entry in entries]
    environments = {path.parts[:-1] for *_, path in named if path.name == ENVIRONMENT_MARK}
    environments -= {path.parts[:-1] for *_, path in named if path.name.lower() in (BOT_FILE, MANIFEST)}
    for entry, name, path in named:
        parts = path.parts
        if not parts or LITTER.intersection(parts) or parts[-3:-1] == ("node_modules", ".bin"):
            continue
        depth = next((depth for depth in range(1, len(parts)) if parts[:depth] in environments), None)
        if depth is None or parts[depth:] == (ENVIRONMENT_MARK,):
            yield entry, name, path


def _name_of(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _NAMED_IN_UTF8:
        try:  # macOS and Info-ZIP write UTF-8 without saying so.
            name = name.encode("cp437").decode()
        except UnicodeError:
            name = entry.filename
    return name.replace("\\", "/")  # PowerShell 5 writes backslashes.


def _safe_path(name: str) -> PurePosixPath:
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts or any(re.match("[A-Za-z]:", part) for part in path.parts):
        raise _Refused(f"holds {name[:80]!r}, which points outside it. Zip the bot's folder by itself.")
    if len(path.parts) > _MAX_DEPTH:
        raise _Refused(f"has folders over {_MAX_DEPTH} deep. {_TRIM}")
    return path


def _require_plain(name: str, entry: ZipInfo) -> None:
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        raise _Refused(f"holds {name[:80]!r}, which is a link or a device. Put a copy of the file in its place.")
    if entry.flag_bits & _ENCRYPTED:
        raise _Refused("has a password. Zip it again without one.")
    # `ZipFile` unpacks a piece of bzip2 or LZMA whole, however large it turns out.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise _Refused("uses an unusual compression method. Zip it again with Deflate, which is the usual one.")


def _write(archive: ZipFile, entry: ZipInfo, path: Path) -> None:
    with archive.open(entry) as packed, path.open("xb") as file:
        start = packed.read(4)
        file.write(start)
        shutil.copyfileobj(packed, file)
    # A zip from Windows has no modes.
    is_program = entry.external_attr >> 16 & stat.S_IXUSR or start.startswith(_PROGRAM_MARKS)
    path.chmod(0o755 if is_program else 0o644)


def _too_many(limits: UnzipLimits) -> _Refused:
    return _Refused(f"holds over {limits.files:,} files and folders. {_TRIM}")


def _twice(path: PurePosixPath) -> _Refused:
    return _Refused(f"holds {str(path)[:80]!r} twice. Zip the bot's folder again.")
