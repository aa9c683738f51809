"""Where a run gets its players: one for each game that it plays at once."""

import os
import secrets
from collections.abc import Callable
from math import inf
from threading import Lock, Semaphore
from typing import Self

from gamecore.catalog import GAMES, game_named
from gamecore.errors import CroupierError
from gamecore.runner.players import Player, begin_or_refuse, player_for
from gamecore.runner.programs import Program
from gamecore.runner.terminal import launch_at_terminal


class Bots:
    """Threads share it. Players that are still in a game when the command ends are killed after it has gone."""

    def __init__(self, shown: str, new_player: Callable[[], Player], game: str | None = None) -> None:
        """Starts the first player, to learn its game. `game` is the user's word for that. Raises CroupierError."""
        self.shown = shown
        self._new_player = new_player
        self._lock = Lock()
        self._starting = Semaphore(os.cpu_count() or 1)  # A hundred at once would starve the games that are running.
        self._idle: list[Player] = []
        wanted, first = game and game_named(game).name, new_player()
        named = self._begin(first)
        self._ready = [first]
        if wanted and named and wanted != named:
            self.close()
            raise CroupierError(f"--game is for {wanted}, but {shown} is for {named}. Change one of them.")
        if not (agreed := named or wanted):
            self.close()
            raise CroupierError(f"Say which game to play: add --game with one of {', '.join(GAMES)}.")
        self.game = agreed

    @classmethod
    def of(cls, program: Program, game: str | None = None) -> Self:
        return cls(program.shown, lambda: player_for(program, launch_at_terminal, load_time_s=inf), game)

    def take(self) -> Player:
        """One that has begun a game. Raises CroupierError."""
        with self._lock:
            if self._ready:
                return self._ready.pop()
            player = self._idle.pop() if self._idle else self._new_player()
        self._begin(player)
        return player

    def give_back(self, player: Player) -> None:
        player.release()
        with self._lock:
            self._idle.append(player)

    def close(self) -> None:
        with self._lock:
            for player in *self._ready, *self._idle:
                player.stop()
            self._ready, self._idle = [], []

    def _begin(self, player: Player) -> str | None:
        with self._starting:
            # Not from anything that the opponent knows.
            return begin_or_refuse(player, secrets.randbits(64), self.shown)
