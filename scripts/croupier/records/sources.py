"""What a command takes for a game: its id, its record's URL, a saved file or a folder of them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from croupier.http_client import http_client
from croupier.server_url import clean_url
from gamecore.errors import CroupierError
from gamecore.protocols.public.brackets import SetAsideGame
from gamecore.protocols.public.tournaments import PairingGame, TournamentStandings
from gamecore.referee.record import Record

from .fetching import fetch_bot_records, fetch_record, fetch_tournament
from .parsing import read_records

# The record's own, or that of the game on the web page, which may go on to name a frame.
_GAME_URL = re.compile(r"(.+?)/(?:arena|#)/games/([0-9]+)(?:/[0-9]*)?([?#].*)?")
_http = cache(http_client)


class Located(NamedTuple):
    record: Record
    arguments: tuple[str, ...]  # Those that name it to `croupier replay`.


class ServedGame(NamedTuple):
    server: str
    game_id: str


def find_records(sources: Iterable[str], server: str, bot_id: str | None = None) -> Iterator[Record]:
    return (located.record for located in locate_records(sources, server, bot_id))


def locate_records(sources: Iterable[str], server: str, bot_id: str | None = None) -> Iterator[Located]:
    """Those of the sources, and then all of the bot's."""
    for source in sources:
        yield from _records_at(source, server)
    if bot_id is not None:
        for record in fetch_bot_records(_http(server), server, bot_id.strip()):
            yield _served(record, server, record.game_id)


def find_record(source: str, server: str, game_id: int | None = None) -> Record:
    """`game_id` chooses among several."""
    records = (record for record, _ in _records_at(source, server) if game_id in (None, record.game_id))
    first = next(records, None)
    if first is None:
        raise CroupierError(f"{source} has no game {game_id}. `croupier verify` lists the games that it has.")
    if game_id is None and next(records, None):
        raise CroupierError(f"{source} has several games. Choose one with --id, such as --id {first.game_id}.")
    return first


def find_tournament(server: str, tournament_id: str) -> TournamentStandings:
    return fetch_tournament(_http(server), server, tournament_id.strip())


def game_ids_of(tournament: TournamentStandings, *, running: bool = True) -> list[str]:
    """Those that have started, but for the voided."""
    games: list[PairingGame | SetAsideGame] = [game for row in tournament.standings for game in row.games]
    if tournament.bracket:
        games += tournament.bracket.set_aside
    ids = (str(game.game_id) for game in games if game.game_id and (running or game.status != "RUNNING"))
    at_tables = (str(game_id) for table in tournament.tables or () for game_id in table.game_ids)
    return list(dict.fromkeys((*ids, *at_tables)))


def game_on_server(source: str, server: str) -> ServedGame | None:
    """None unless it is an id or a game's URL."""
    typed = source.strip()
    if re.fullmatch("[0-9]+", typed):
        return ServedGame(server, typed)
    url = _GAME_URL.fullmatch(typed)
    return ServedGame(clean_url(url[1]), url[2]) if url else None


def _served(record: Record, server: str, game_id: int | str) -> Located:
    return Located(record, (f"{server}/arena/games/{game_id}",))


def _records_at(source: str, server: str) -> Iterator[Located]:
    typed, path = source.strip(), Path(source)
    if served := game_on_server(source, server):
        yield _served(fetch_record(_http(served.server), *served), *served)
    elif "://" in typed or not typed:
        raise CroupierError(f"{source!r} is not a record's URL, which ends like /arena/games/1234, nor an id or file.")
    else:
        for file in _files_at(path):
            # A name that would be taken for an option or an id.
            name = f"./{file}" if re.match(r"-|\d+$", str(file)) else str(file)
            for record in read_records(file):
                is_named_for_it = file.name == f"game-{record.game_id}.json"
                yield Located(record, (name,) if is_named_for_it else (name, "--id", str(record.game_id)))


def _files_at(path: Path) -> list[Path]:
    try:
        files = [file for file in path.iterdir() if file.suffix.lower() in (".json", ".jsonl")]
    except OSError:
        return [path]  # No folder. Reading it says what is wrong, if anything is.
    if not files:
        raise CroupierError(f"{path} has no .json or .jsonl files. Give a folder of saved records.")
    # Numbers are padded, so that game-2 comes before game-10.
    return sorted(files, key=lambda file: re.sub("[0-9]+", lambda digits: digits[0].zfill(20), file.name))
