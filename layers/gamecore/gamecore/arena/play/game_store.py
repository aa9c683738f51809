"""Storing games. A game's item stays small: its older moves go to chunks that never change."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from gamecore.arena.context import Context
from gamecore.arena.refusals import NotInstalled, UnknownGame, require_installed
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored, create, overwrite
from gamecore.catalog import GAMES
from gamecore.referee.game import Game, Played, Seat, Terms
from gamecore.store.base import Conflict, Unavailable, Write
from gamecore.store.limits import MAX_WRITES

from .history import CHUNK_MOVES, Chunk, History, chunks_of
from .listings import OUTLAST_GAME_MS, RETENTION_MS, list_as_live

MAX_GAME_ID = 2**31 - 1
_APPEAR_PAUSES_MS = (20, 80, 200)


@dataclass(frozen=True)
class MovesHash:
    value: str


class GameStore:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._db = context.db

    def new_id(self, *, for_guest_game: bool = False) -> int:
        # A guests' game has its id before it starts, so those take the odd ids and matches the even.
        return 2 * self._context.entropy.randint(1, MAX_GAME_ID // 2) + for_guest_game

    def begin(
        self, game_id: int, name: str, rules: Any, terms: Terms, seats: Sequence[Seat], *, has_timer: bool = False
    ) -> Game:
        """A game that is about to be committed, with its timer running: no stored game is ever without one."""
        clock = self._context.clock
        if not has_timer:
            self._context.timers.start(game_id, clock.now() + terms.move_time_ms)
        state = GAMES[name].state_type.start(rules, self._context.entropy.randbytes(32).hex(), len(seats))
        return Game.start(game_id, terms, seats, state, clock.now()).after_house_moves(clock, self._context.house_move)

    def create(self, game: Game, alongside: Sequence[Write]) -> None:
        self._db.commit([create(keys.game(game.id), game, self.keep_until(game)), list_as_live(game), *alongside])
        self._context.count("GamesStarted")

    def find(self, game_id: int) -> Stored[Game] | None:
        """Raises NotInstalled."""
        stored = self._db.retry(lambda: self._find(game_id)) if 0 < game_id <= MAX_GAME_ID else None
        if stored and not stored.value.is_installed:
            name = stored.value.state.game
            require_installed(name)
            raise NotInstalled(f"The game {name} has been changed, and can't read this game of an earlier version.")
        return stored

    def _find(self, game_id: int) -> Stored[Game] | None:
        """A stack has no start-up at which to restart clocks, so whoever first misses the package notes that."""
        stored = self._db.get_to_change(Game, keys.game(game_id))
        if stored is None or stored.value.ending:
            return stored
        game = stored.value
        if not game.is_installed:
            return stored if game.stranded else self.commit(stored, replace(game, stranded=True))
        if game.stranded:
            return self.commit(stored, replace(game.with_clocks_restarted(self._context.clock.now()), stranded=False))
        return stored

    def get(self, game_id: int) -> Stored[Game]:
        stored = self.find(game_id)
        if stored is None:
            raise UnknownGame("There is no game with that id.")
        return stored

    def get_started(self, game_id: int) -> Stored[Game]:
        """For a game that another item names. DynamoDB can show one write of a transaction before another."""
        for pause_ms in _APPEAR_PAUSES_MS:
            if stored := self.find(game_id):
                return stored
            self._context.clock.sleep(pause_ms)
        return self.get(game_id)

    def save(self, stored: Stored[Game], game: Game) -> Stored[Game]:
        """One conditional write. Raises Conflict."""
        if game is stored.value:
            return stored
        # Only moves that are already committed are archived, so the chunk is right whether or not this write lands.
        committed = stored.value
        while len(committed.recent_moves) >= CHUNK_MOVES:
            self._archive(committed)
            committed, game = _without_chunk(committed), _without_chunk(game)
        return self.commit(stored, game)

    def commit(self, stored: Stored[Game], game: Game, alongside: Sequence[Write] = ()) -> Stored[Game]:
        """The game as it is now stored. Raises Conflict."""
        return self._db.replace(stored, game, self.keep_until(game), alongside)

    def archive_whole(self, game: Game) -> Game:
        """For an ended game that holds all its moves and is not yet stored. Raises Conflict if its id is taken."""
        chunks = list(chunks_of(game))
        for start in range(0, len(chunks), MAX_WRITES):
            batch = enumerate(chunks[start : start + MAX_WRITES], start)
            self._db.commit([create(keys.moves(game.id, number * CHUNK_MOVES), chunk) for number, chunk in batch])
        archived = len(chunks) * CHUNK_MOVES
        return replace(game, archived_moves=archived, recent_moves=game.recent_moves[archived:])

    def moves(self, game: Game) -> list[Played]:
        return self.history(game).moves(0, game.move_count)

    def history(self, game: Game) -> History:
        return History(self._db, game)

    def moves_hash(self, game: Game, hash_of: Callable[[Sequence[Played]], str]) -> str:
        """Of an ended game. It takes every move, so the first to ask for it stores it."""
        key = keys.moves_hash(game.id)
        if stored := self._db.get(MovesHash, key):
            return stored.value.value
        made = MovesHash(hash_of(self.moves(game)))
        with suppress(Conflict, Unavailable):
            self._db.commit([create(key, made, self.keep_until(game))])
        return made.value

    def keep_until(self, game: Game, *, outlast_game: bool = False) -> int | None:
        """Games among guests expire. What is written only once has to outlast the game's own last write."""
        if any(seat.kind == "bot" for seat in game.seats):
            return None
        return self._context.clock.now() + (OUTLAST_GAME_MS if outlast_game else RETENTION_MS)

    def _archive(self, game: Game) -> None:
        chunk = Chunk.next_of(game)
        keep_until = self.keep_until(game, outlast_game=True)
        # What is there is this same chunk, or was left by a hand-ins' game with this id that was never stored.
        self._db.commit([overwrite(keys.moves(game.id, game.archived_moves), chunk, keep_until)])


def _without_chunk(game: Game) -> Game:
    return replace(game, archived_moves=game.archived_moves + CHUNK_MOVES, recent_moves=game.recent_moves[CHUNK_MOVES:])
