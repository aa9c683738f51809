"""Records from a server's public routes."""

import sys
import time
from collections.abc import Iterator
from typing import Any

import httpx
from pydantic import ValidationError

from croupier.text import printable
from gamecore.arena.accounts.bots import BOT_ID
from gamecore.arena.tournaments.model import TOURNAMENT_ID
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.protocols.public.lists import GamesPage
from gamecore.protocols.public.tournaments import TournamentStandings
from gamecore.referee.record import EndedRecord, Record

from .parsing import parse_record

_ATTEMPTS = 4
_BUSY = (429, 503)


class _NotFound(CroupierError):
    pass


def fetch_record(http: httpx.Client, server: str, game_id: int | str) -> Record:
    """With all of its moves, however many replies they take."""
    url = f"{server}/arena/games/{game_id}"
    record = parse_record(_get(http, url), url)
    while isinstance(record, EndedRecord) and len(record.moves) < record.move_count:
        rest = parse_record(_get(http, url, moves_from=len(record.moves)), url)
        if not isinstance(rest, EndedRecord) or not rest.moves:
            break
        record.moves.extend(rest.moves)
    return record


def fetch_bot_records(http: httpx.Client, server: str, bot_id: str) -> Iterator[Record]:
    """Every game that the bot has finished, latest first. A line says which kinds of game had to be left out."""
    if not BOT_ID.fullmatch(bot_id):
        raise CroupierError(f"{bot_id!r} is not a bot's id. Give the name that it was registered with.")
    url, after = f"{server}/arena/bots/{bot_id}/games", ""
    left_out: set[str] = set()
    while True:
        try:
            page = GamesPage.model_validate(_get(http, url, after=after))
        except ValidationError:
            raise _not_an_arena(url, 200) from None
        for game in page.games:
            try:
                if game.game not in GAMES:
                    raise _NotFound(f"The game {printable(game.game)} is not installed here.")
                yield fetch_record(http, server, game.game_id)
            except _NotFound as absence:
                if game.game not in left_out:
                    print(f"croupier: Leaving out games of {printable(game.game)}. {absence}", file=sys.stderr)
                left_out.add(game.game)
        if page.next is None:
            return
        after = page.next


def fetch_tournament(http: httpx.Client, server: str, tournament_id: str) -> TournamentStandings:
    if not TOURNAMENT_ID.fullmatch(tournament_id):
        raise CroupierError(f"{tournament_id!r} is not a tournament's id.")
    url = f"{server}/arena/tournaments/{tournament_id}"
    try:
        return TournamentStandings.model_validate(_get(http, url))
    except ValidationError:
        raise _not_an_arena(url, 200) from None


def _get(http: httpx.Client, url: str, **query: int | str) -> Any:
    for attempt in range(_ATTEMPTS):
        time.sleep(attempt)
        try:
            response = http.get(url, params=query)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = str(error) or type(error).__name__
            raise CroupierError(f"Can't reach {url}: {cause}. Check the address, and that the server runs.") from None
        if response.status_code not in _BUSY:
            break
    try:
        body = response.json()
    except ValueError:
        raise _not_an_arena(url, response.status_code) from None
    if response.is_success:
        return body
    if isinstance(body, dict) and "ErrorMessage" in body:
        cause = f"{url}: {printable(str(body['ErrorMessage']))}"
        raise (
            _NotFound(f"{cause} Check the id and the server.") if response.status_code == 404 else CroupierError(cause)
        )
    raise _not_an_arena(url, response.status_code)


def _not_an_arena(url: str, status: int) -> CroupierError:
    return CroupierError(f"{url} did not answer as an arena does (HTTP {status}). Check the address.")
