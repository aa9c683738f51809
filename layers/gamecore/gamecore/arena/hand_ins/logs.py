"""What each hand-in printed in a game. Only its own team may read it."""

from dataclasses import dataclass
from typing import NamedTuple

from gamecore.arena.accounts.bots import Accounts, Bot
from gamecore.arena.context import Context
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.refusals import NoLog
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import create

_MOST_KEPT = 65_536  # An item holds 400 KB, and a character can take six bytes of JSON.


@dataclass(frozen=True)
class _Kept:
    output: str = ""
    fault: str | None = None


class Log(NamedTuple):
    seat: int
    sha256: str
    output: str
    fault: str | None


class Logs:
    def __init__(self, context: Context, accounts: Accounts, games: GameStore) -> None:
        self._db = context.db
        self._accounts = accounts
        self._games = games

    def write(self, game_id: int, seat: int, output: str, fault: str | None) -> None:
        """Before the game itself is stored. Raises Conflict if another game has that id."""
        if output or fault:
            self._db.commit([create(keys.log(game_id, seat), _Kept(output[-_MOST_KEPT:], fault))])

    def read(self, bot: Bot, game_id: int) -> Log:
        stored = self._games.find(game_id)
        if stored is None:
            raise NoLog("There is no game with that id.")
        for index, seat in enumerate(stored.value.seats):
            if seat.version and self._accounts.get(seat.name).user_id == bot.user_id:
                kept = self._db.get_or(_Kept(), keys.log(game_id, index)).value
                return Log(index, seat.version, kept.output, kept.fault)
        raise NoLog(f"No hand-in of {bot.id}'s team played in that game.")
