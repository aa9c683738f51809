"""Teams that handed in the same bot."""

import hashlib
from codecs import BOM_UTF8
from collections import defaultdict
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZipFile

from gamecore.arena.arena import Arena
from gamecore.arena.tournaments.model import Team, Tournament
from gamecore.errors import CroupierError
from gamecore.runner.programs import LITTER

_NOT_THE_BOT = {*LITTER, "__pycache__", ".git"}
_SPACING = b" \t\r\n"
_CHUNK_BYTES = 1 << 20


def identical_teams(arena: Arena, tournament: Tournament) -> list[list[Team]]:
    """In groups of two or more, by the versions that play in it, or that would if it started now."""
    if not tournament.contest:
        raise CroupierError(f"{tournament.id} is played online, so it has no hand-ins to compare.")
    teams = tournament.teams if tournament.contest.has_started else arena.contests.line_up(tournament)
    groups: defaultdict[frozenset[bytes], list[Team]] = defaultdict(list)
    for team in sorted(teams, key=lambda team: team.name):
        if team.version and not team.removed:
            with arena.backend.files.open(team.version.sha256) as archive:
                groups[_contents(archive)].append(team)
    return [group for group in groups.values() if len(group) > 1]


def _contents(archive: IO[bytes]) -> frozenset[bytes]:
    """The zip's own hash won't do: it changes with the files' names and dates, and with an editor's line ends."""
    digests = set()
    with ZipFile(archive) as zipped:
        for entry in zipped.infolist():
            if _NOT_THE_BOT.isdisjoint(PurePosixPath(entry.filename.replace("\\", "/")).parts):
                digest = hashlib.sha256()
                with zipped.open(entry) as file:
                    while chunk := file.read(_CHUNK_BYTES):
                        digest.update(chunk.removeprefix(BOM_UTF8).translate(None, _SPACING))
                digests.add(digest.digest())
    return frozenset(digests - {hashlib.sha256().digest()})  # Folders and empty files.
