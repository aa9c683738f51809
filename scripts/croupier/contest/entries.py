"""A folder of teams' bots, as a course site or a host leaves it. Reading runs none of them."""

import hashlib
import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from croupier.admin.sheets import tidied
from croupier.hand_ins.packing import is_left_out, pack
from gamecore.arena.accounts.names import same_team_form
from gamecore.arena.hand_ins.policy import MB, Policy
from gamecore.arena.tournaments.director import MAX_NAME_LENGTH, MAX_TEAMS
from gamecore.errors import CroupierError
from gamecore.runner.archives import UnzipLimits, unzip
from gamecore.runner.forms import MOST_BYTES, MOST_FILES
from gamecore.runner.programs import BOT_FILE, MANIFEST

_DOCUMENTS = {
    *(".txt", ".md", ".rst", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".html", ".htm", ".png", ".jpg", ".jpeg"),
    *(".csv", ".tsv", ".xls", ".xlsx", ".ods", ".json", ".yml", ".yaml", ".toml", ".ini", ".log", ".out", ".sh"),
}
_PAPERWORK = {"readme", "license", "licence", "makefile"}
_SCRIPTS = (".js", ".mjs", ".cjs")
_BOT_SUFFIXES = (".py", ".zip", *_SCRIPTS)
_NAMES_A_GAME = re.compile(rb"(?m)^(\xef\xbb\xbf)?GAME *[:=]")
_DEFINES_MOVE = re.compile(rb"\bdef move\(")
_MOODLE_SUFFIX = re.compile(r"_\d+_assignsubmission_file_?$")


class Entry(NamedTuple):
    team: str
    archive: Path | None = None
    sha256: str | None = None
    trouble: str | None = None  # Why it has no archive.


class Found(NamedTuple):
    paths: dict[str, Path]  # By team, in order of name.
    left_out: list[str]


def find_entries(folder: Path, data: Path, scratch: Path, baselines: Collection[Path] = ()) -> Found:
    """`folder` may be a zip of one. A baseline that lies in it is no entry. Raises CroupierError."""
    root = folder
    try:
        if folder.is_file() and folder.suffix.lower() == ".zip":
            unzip(folder, root := scratch / "download", UnzipLimits(MOST_BYTES, MOST_FILES), str(folder))
        elif folder.resolve() == data.resolve():
            raise CroupierError(f"The arena's data can't lie among the entries. Give --data {data / 'croupier-data'}.")
        paths, left_out = _contents(root, data)
        while len(paths) == 1 and paths[0].is_dir() and not paths[0].is_symlink() and not _is_a_bot(paths[0]):
            paths, left_out = _contents(paths[0], data)
        paths = [path for path in paths if not any(_holds_only(path, each.resolve()) for each in baselines)]
    except OSError as error:
        raise CroupierError(f"Can't read the folder {folder}: {error.strerror}.") from None
    if not 2 <= len(paths) <= MAX_TEAMS:
        raise CroupierError(
            f"A contest has 2 to {MAX_TEAMS} teams, and {folder} holds {len(paths):,}."
            " Give a folder with one file, zip or subfolder for each team."
        )
    return Found(dict(_named(paths)), left_out)


def pack_entry(team: str, path: Path, game: str, policy: Policy, into: Path) -> Entry:
    with TemporaryDirectory(dir=into.parent) as scratch, into.open("w+b") as archive:
        bot = path
        try:
            bot = _bot_in(path, game, policy, Path(scratch))
            pack(bot, archive)
        except (CroupierError, OSError) as error:
            trouble = f"Can't read it: {error.strerror}." if isinstance(error, OSError) else str(error)
            return Entry(team, trouble=trouble.replace(str(bot), path.name))
        archive.seek(0)
        return Entry(team, into, hashlib.file_digest(archive, "sha256").hexdigest())


def _contents(folder: Path, data: Path) -> tuple[list[Path], list[str]]:
    """What may be bots, and the names of the documents beside them."""
    paths, documents = [], []
    for path in sorted(folder.iterdir(), key=lambda path: (same_team_form(path.name), path.name)):
        if path.name.startswith(".") or is_left_out(path) or _holds_only(path, data.resolve()):
            continue
        # Notepad adds its ending to a bot's name.
        is_document = path.suffix.lower() in _DOCUMENTS and not path.name.lower().endswith(".py.txt")
        if path.is_file() and (is_document or path.name.lower() in _PAPERWORK):
            documents.append(path.name)
        else:
            paths.append(path)
    return paths, documents


def _holds_only(path: Path, data: Path) -> bool:
    path = path.resolve()
    return path == data or (path in data.parents and all(_holds_only(inner, data) for inner in path.iterdir()))


def _is_a_bot(folder: Path) -> bool:
    return any(path.name.lower() in (BOT_FILE, MANIFEST) for path in folder.iterdir())


def _named(paths: list[Path]) -> Iterator[tuple[str, Path]]:
    """Names that would be the same keep their files' endings, and if that is not enough, are numbered."""
    short = [as_name(path.stem if path.is_file() else _MOODLE_SUFFIX.sub("", path.name)) for path in paths]
    uses = Counter(map(same_team_form, short))
    taken = {form for form, times in uses.items() if times == 1}
    for path, name in zip(paths, short, strict=True):
        if uses[same_team_form(name)] > 1:
            choices = (as_name(path.name, f" ({number})" if number > 1 else "") for number in count(1))
            name = next(choice for choice in choices if same_team_form(choice) not in taken)
            taken.add(same_team_form(name))
        yield name, path


def as_name(text: str, ending: str = "") -> str:
    text = "".join("\ufffd" if unicodedata.category(char) in ("Cc", "Cs") else char for char in tidied(text))
    return (text[: MAX_NAME_LENGTH - len(ending)].strip() or "team") + ending


def _bot_in(path: Path, game: str, policy: Policy, scratch: Path) -> Path:
    """What to pack. A site wraps each team's file in a folder, and leaves it whatever name the team gave it."""
    for zips in count():
        while path.is_dir() and not _is_a_bot(path):
            inner, documents = _contents(path, scratch / "none")
            if (file := _only_python_bot(inner)) and (documents or len(inner) > 1):  # It may read the others.
                copy = shutil.copytree(path, scratch / "renamed", symlinks=True)
                (copy / file.name).rename(copy / BOT_FILE)
                return copy
            if len(inner) != 1 or inner[0].is_symlink():
                return path
            path = inner[0]
        if path.is_dir() or path.suffix.lower() != ".zip" or zips == 2:
            break
        unzip(path, scratch / str(zips), UnzipLimits(policy.unpacked_mb * MB, policy.files), path.name)
        path = scratch / str(zips)
    if path.is_dir() or path.suffix.lower() == ".py":
        return path
    return _with_manifest(path, game, scratch / "wrapped")


def _only_python_bot(paths: list[Path]) -> Path | None:
    """If nothing beside it could be the bot. Of several Python files, only one with GAME and `move` could."""
    bots = [path for path in paths if (_is_a_bot(path) if path.is_dir() else path.suffix.lower() in _BOT_SUFFIXES)]
    if len(bots) > 1 and all(path.suffix.lower() == ".py" and path.is_file() for path in bots):
        bots = list(filter(_looks_like_a_bot, bots))
    is_sole = len(bots) == 1 and bots[0].suffix.lower() == ".py" and bots[0].is_file() and not bots[0].is_symlink()
    return bots[0] if is_sole else None


def _looks_like_a_bot(file: Path) -> bool:
    with file.open("rb") as source:
        code = source.read(MB)
    return bool(_NAMES_A_GAME.search(code) and _DEFINES_MOVE.search(code))


def _with_manifest(path: Path, game: str, folder: Path) -> Path:
    """For a lone script or program, as the contest says all that its manifest would."""
    start = b""
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(4)
    if (suffix := path.suffix.lower()) in _SCRIPTS:
        name, command = f"bot{suffix}", f"node bot{suffix}"
    elif start == b"\x7fELF":
        name, command = "bot", "./bot"
    else:
        raise CroupierError(f"{path.name} is not a folder, a Linux program, or a {', '.join(_BOT_SUFFIXES)} file.")
    folder.mkdir()
    shutil.copyfile(path, folder / name).chmod(0o755)
    (folder / MANIFEST).write_text(f'game = "{game}"\ncommand = "{command}"\n', encoding="utf-8")
    return folder
