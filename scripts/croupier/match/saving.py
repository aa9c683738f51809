"""The folder that `--save` fills, from which a match can be resumed."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, BinaryIO

from gamecore.errors import CroupierError
from gamecore.kit.validation import adapter

from .entrants import SIDES
from .results import Match, PlayedGame

# A line of JSON that says what is played, then one for each game. Commands that read records pass over this name.
JOURNAL = "match.journal"
# For each side, the files that it wrote in the first round. Those, such as a log, may differ when the match resumes.
_WRITTEN = "match.written"


def record_path(folder: Path, game_id: int) -> Path:
    return folder / f"game-{game_id}.json"


class SavedGames:
    def __init__(self, folder: Path, journal: BinaryIO, match: Match, data: list[dict[str, str]]) -> None:
        self.folder = folder
        self.match = match
        self._data = data
        self._journal = journal

    def earlier(self) -> Iterator[PlayedGame]:
        """Those of an earlier run. Once they have all been read, `save` goes on from the last that is whole."""
        with _explained(self.folder):
            end = self._journal.tell()
            for game_id, line in enumerate(self._journal, start=1):
                if not (played := _read_game(line)) or not _is_whole(record_path(self.folder, game_id)):
                    break
                end += len(line)
                yield played
            self._journal.truncate(end)

    def save(self, played: PlayedGame) -> None:
        game_id = played.result.game_id
        path = record_path(self.folder, game_id)
        times_ms = [[float(f"{ms:.3g}") for ms in times] for times in played.times_ms]
        with _explained(self.folder):
            for side, output in zip(_log_names(self.match, game_id), played.outputs, strict=True):
                log = path.with_suffix(f".{side}.log")
                log.unlink(missing_ok=True)  # That of a game whose record was deleted.
                if output:
                    log.write_text(output, encoding="utf-8")
            # Renamed into place, so that an interruption leaves no half of a record.
            partial = self.folder / ".partial"
            partial.write_text(f"{played.record}\n", encoding="utf-8")
            partial.replace(path)
            if game_id == self.match.lineup.games_a_round:
                partial.write_text(json.dumps(list(map(_changed, self._data, _data_of(self.match)))), encoding="utf-8")
                partial.replace(self.folder / _WRITTEN)
            _write_line(self._journal, [played.result, times_ms, [], None])


@contextmanager
def saved_games(folder: Path, match: Match, *, any_seed: bool) -> Iterator[SavedGames]:
    """With `any_seed`, a match that is resumed keeps its own. Raises CroupierError for another match's folder."""
    import fcntl  # Windows has none, and must get as far as being told so.

    has_games = any(folder.glob("game-*.json"))
    if has_games and not (folder / JOURNAL).is_file():
        raise _taken(folder, "")
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        journal = (folder / JOURNAL).open("a+b")
    with journal:
        with _explained(folder):
            try:
                fcntl.flock(journal, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise CroupierError(f"Another match is saving in {folder}. Give --save another folder.") from None
            heading = _heading(match)
            if has_games:
                journal.seek(0)
                match = _resumed(folder, journal.readline(), heading, match, any_seed)
            else:
                (folder / _WRITTEN).unlink(missing_ok=True)
                journal.truncate(0)
                _write_line(journal, heading)
        yield SavedGames(folder, journal, match, heading["data"])


def _log_names(match: Match, game_id: int) -> list[str]:
    """For each place: its bot's letter, and its seat if the bot has several."""
    table = match.table_of(game_id)
    return [
        SIDES[side] + f".seat-{match.lineup.seat_of(game_id, place)}" * (table.count(side) > 1)
        for place, side in enumerate(table)
    ]


def _heading(match: Match) -> dict[str, Any]:
    from .digests import digest_of  # Only `--save` needs it.

    entrants = match.lineup.entrants
    return {
        "bots": [each.name for each in entrants],
        "digests": [digest_of(each.program) for each in entrants],
        "pairings": [list(table) for table in match.lineup.tables],
        "style": asdict(match.style),
        "seed": match.seed,
        "data": _data_of(match),
    }


def _data_of(match: Match) -> list[dict[str, str]]:
    from .digests import data_digests

    return [data_digests(each.program) for each in match.lineup.entrants]


def _changed(then: dict[str, str], now: dict[str, str]) -> list[str]:
    return sorted({name for name, _ in then.items() ^ now.items()})


def _resumed(folder: Path, line: bytes, heading: dict[str, Any], match: Match, any_seed: bool) -> Match:
    now = json.loads(json.dumps(heading))
    try:
        then = json.loads(line)
        bots, digests, pairings, style, seed, data = (then[key] for key in now)
        seats = style["seats"]
        written = json.loads((folder / _WRITTEN).read_bytes()) if (folder / _WRITTEN).exists() else [[]] * len(bots)
    except (ValueError, KeyError, TypeError):
        raise _taken(folder, "") from None
    if seats != match.style.seats:
        raise _taken(folder, f" of {seats} seats")
    if (bots, pairings) != (now["bots"], now["pairings"]):
        raise _taken(folder, " of other bots or pairings")
    for side, entrant in enumerate(match.lineup.entrants):
        if digests[side] != now["digests"][side]:
            raise _taken(folder, f" in which {entrant.label} had other code or options")
        for name in _changed(data[side], now["data"][side]):
            if name not in written[side]:
                raise _taken(folder, f", and {name!r}, which {entrant.label} uses, has changed since")
    if style != now["style"]:
        raise _taken(folder, " in another style")
    if seed != match.seed and not any_seed:
        raise _taken(folder, f" with --seed {seed}")
    return replace(match, seed=seed)


def _read_game(line: bytes) -> PlayedGame | None:
    try:
        return adapter(PlayedGame).validate_python(json.loads(line)) if line.endswith(b"\n") else None
    except ValueError:
        return None


def _is_whole(record: Path) -> bool:
    """A power cut can leave one empty."""
    return record.is_file() and record.stat().st_size > 0


def _write_line(journal: BinaryIO, value: object) -> None:
    journal.write(f"{json.dumps(value, separators=(',', ':'))}\n".encode())
    journal.flush()


def _taken(folder: Path, which: str) -> CroupierError:
    return CroupierError(f"{folder} already holds saved games{which}. Delete them, or give --save another folder.")


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CroupierError(f"Can't save games in {folder}: {error.strerror}. Give --save another folder.") from None
