import io
import os
import stat
import struct
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from gamecore.errors import CroupierError
from gamecore.runner.archives import UnzipLimits, unzip

LIMITS = UnzipLimits(unpacked_bytes=1 << 20, files=10)


def zipped(*entries, method=ZIP_DEFLATED):
    content = io.BytesIO()
    with ZipFile(content, "w", method) as archive:
        for name, data in [("bot.py", "first"), *entries]:
            archive.writestr(name, data)
    return content.getvalue()


def with_mode(name, mode):
    entry = ZipInfo(name)
    entry.external_attr = mode << 16
    return entry


def with_index_field(content, offset, packed):
    at = content.rindex(b"PK\x01\x02") + offset
    return content[:at] + packed + content[at + len(packed) :]


REFUSED = {
    "dots": (lambda: zipped(("a/../../out", "")), "points outside"),
    "dots from Windows": (lambda: zipped(("..\\out", "")), "points outside"),
    "absolute": (lambda: zipped(("/out", "")), "points outside"),
    "drive": (lambda: zipped(("C:/out", "")), "points outside"),
    "link": (lambda: zipped((with_mode("data", stat.S_IFLNK | 0o777), "..")), "is a link"),
    "dots in an environment": (lambda: zipped(("env/pyvenv.cfg", ""), ("env/../../out", "")), "points outside"),
    "linked mark": (lambda: zipped((with_mode("env/pyvenv.cfg", stat.S_IFLNK), "..")), "is a link"),
    "large": (lambda: zipped(("a", bytes(1 << 19)), ("b", bytes(1 << 19))), "unpacks to over 1 MB"),
    "many": (lambda: zipped(*((str(number), "") for number in range(10))), "over 10 files"),
    "many folders": (lambda: zipped(("a/" * 10 + "b", "")), "over 10 files"),
    "huge index": (lambda: b"PK\x01\x02" * 50_001, "over 10 files"),
    "deep": (lambda: zipped(("a/" * 2000, "")), "deep"),
    "twice": (lambda: zipped(("./bot.py", "")), "'bot.py' twice"),
    "file and folder": (lambda: zipped(("bot.py/a", "")), "'bot.py' twice"),
    "false size": (lambda: with_index_field(zipped(("a", bytes(2 << 20))), 24, struct.pack("<I", 9)), "is damaged"),
    "password": (lambda: with_index_field(zipped(), 8, b"\x01\x00"), "has a password"),
    "bzip2": (lambda: zipped(method=ZIP_BZIP2), "Deflate"),
    "long name": (lambda: zipped(("a" * 300, "")), "too long"),
    "cut short": (lambda: zipped()[:-9], "is damaged"),
    "empty file": (lambda: b"", "is not a zip"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refused_zip_leaves_nothing(tmp_path, case):
    make, cause = REFUSED[case]
    with pytest.raises(CroupierError, match=rf"team\.zip.*{cause}"):
        unzip(io.BytesIO(make()), tmp_path / "bot", LIMITS, "team.zip")
    assert not list(tmp_path.iterdir())


def test_zips_from_any_system_unpack_alike(tmp_path):
    content = zipped(
        ("__MACOSX/._bot.py", ""),
        ("data\\XX.txt", "1"),
        ("run", "#!/bin/sh"),
        (with_mode("tool", stat.S_IFREG | 0o4777), ""),
        ("empty/", ""),
    ).replace(b"XX", "é".encode())
    unzip(io.BytesIO(content), tmp_path / "bot", LIMITS, "team.zip")
    assert sorted(os.listdir(tmp_path / "bot")) == ["bot.py", "data", "empty", "run", "tool"]  # noqa: PTH208
    assert (tmp_path / "bot/data/é.txt").read_text() == "1"
    modes = [stat.S_IMODE((tmp_path / "bot" / name).stat().st_mode) for name in ("bot.py", "run", "tool")]
    assert modes == [0o644, 0o755, 0o755]


def test_an_environment_counts_towards_no_limit_unless_the_bot_is_in_it(tmp_path):
    libraries = [(f"venv\\Lib\\{number}.py", bytes(1 << 17)) for number in range(20)]
    own = [(f"own/{name}", "") for name in ("pyvenv.cfg", "bot.py", "lib/search.py")]
    unzip(io.BytesIO(zipped(*libraries, ("venv\\pyvenv.cfg", ""), *own)), tmp_path / "bot", LIMITS, "team.zip")
    written = {path.relative_to(tmp_path / "bot").as_posix() for path in tmp_path.rglob("*.*")}
    assert written == {"bot.py", "venv/pyvenv.cfg", *dict(own)}
