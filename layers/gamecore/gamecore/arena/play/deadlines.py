"""Bringing a game up to date. Every reader does it, and the timer does it for games that nobody is reading.

A seat pays only for its own time. So a timeout waits for any move that may still be on its way to the store,
and a clock that ran through an outage starts again.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

from gamecore.arena.context import Context
from gamecore.arena.refusals import NotInstalled
from gamecore.arena.results.settlement import Settlement
from gamecore.arena.storage.database import Stored
from gamecore.referee.game import GRACE_MS, Game
from gamecore.store.base import Unavailable

from .game_store import GameStore

# A timer starts before its game is committed, and waits this long for the game to appear.
TIMER_PATIENCE_MS = 60_000
_REINSTALL_PAUSE_MS = 3_600_000
_LOOK_AGAIN_MS = 10_000
_JUDGE_AGAIN_MS = 250
_TIMERS_HOUSE_MS = 2000  # How long one call of the timer plays for the house.


class TooLate(Exception):
    """The move came after its deadline, though an earlier copy of it may yet land."""

    def __init__(self, stored: Stored[Game]) -> None:
        self.stored = stored


class Deadlines:
    def __init__(self, context: Context, games: GameStore, settlement: Settlement) -> None:
        self._context = context
        self._db = context.db
        self._clock = context.clock
        self._games = games
        self._settlement = settlement
        self._arrivals: dict[int, list[int]] = {}  # Of the moves that this process is working on, by game.

    def current(self, game_id: int, *, has_started: bool = False) -> Stored[Game]:
        """`has_started` is for a game that a ticket or a guests' game names."""
        get = self._games.get_started if has_started else self._games.get
        return self._db.retry(lambda: self.up_to_date(get(game_id), self._clock.now()))

    def up_to_date(self, stored: Stored[Game], at: int) -> Stored[Game]:
        """The game after any timeout that was due by `at`, some of the house's moves, and its settlement.

        Raises Conflict.
        """
        while not stored.value.ending and at >= self._timeout_at(stored.value) and not stored.value.awaits_house:
            self._clock.sleep(0)  # On the local server, this lets a move that is already in line go first.
            judged = self._judged(stored.value, at)
            if judged is stored.value:
                break
            stored = self._games.save(stored, judged)
        if stored.value.awaits_house and at >= _house_moves_at(stored.value):
            stored = self._games.save(stored, stored.value.after_house_moves(self._clock, self._context.house_move))
        if stored.value.ending and not stored.value.settled:
            return self.try_to_settle(stored.value.id, stored) or stored
        return stored

    def next_look_at(self, game: Game) -> int:
        """When a running game may next change with nobody moving."""
        timeout_at, now = self._timeout_at(game), self._clock.now()
        if game.awaits_house:
            return max(now, _house_moves_at(game))
        return timeout_at if timeout_at > now else now + _JUDGE_AGAIN_MS

    @contextmanager
    def move_under_way(self, game_id: int, arrived: int) -> Iterator[None]:
        """However long a move that came in time takes, this process writes no timeout ahead of it."""
        arrivals = self._arrivals.setdefault(game_id, [])
        arrivals.append(arrived)
        try:
            yield
        finally:
            arrivals.remove(arrived)
            if not arrivals:
                self._arrivals.pop(game_id, None)

    def own_arrival(self, stored: Stored[Game], index: int, arrived: int) -> int:
        """When a mover's move would have come, but for the arena's trouble. Raises TooLate."""
        seat, deadline = stored.value.seats[index], stored.value.deadline(index) + GRACE_MS
        if arrived <= deadline - seat.bank_ms:
            return arrived
        try:
            own = int(max(seat.since, arrived - self._context.outages.lost_ms(seat.since)))
        except Unavailable:
            own = arrived
        if own > deadline:
            raise TooLate(stored)
        return own

    def try_to_settle(self, game_id: int, known: Stored[Game] | None = None) -> Stored[Game] | None:
        """The settled game. A failure is no concern of the caller's: the next reader or the timer tries again."""

        def attempt() -> Stored[Game]:
            nonlocal known
            stored, known = known or self._games.get(game_id), None
            return stored if stored.value.settled else self._settlement.settle(stored)

        with suppress(Unavailable):
            return self._db.retry(attempt)
        return None

    def check(self, game_id: int, timer_started_at: int) -> int | None:
        """The timer's call. Returns when to call again, or None when there is no more to do."""
        clock = self._clock
        try:
            found = self._games.find(game_id)
        except NotInstalled:
            return clock.now() + _REINSTALL_PAUSE_MS
        if found is None:
            return clock.now() + _LOOK_AGAIN_MS if clock.now() < timer_started_at + TIMER_PATIENCE_MS else None
        game, until = self.current(game_id).value, clock.now() + _TIMERS_HOUSE_MS
        while game.awaits_house and _house_moves_at(game) <= clock.now() < until:
            game = self.current(game_id).value
        if game.settled:
            return None
        due = clock.now() + _LOOK_AGAIN_MS if game.ending else self.next_look_at(game)
        return max(due, clock.now() + 1000 * self._context.settings.timer_min_sleep_seconds)

    def restart(self, game_id: int, down_until: int) -> None:
        """Give a whole clock to every mover whose clock was running while the arena was down."""

        def attempt() -> None:
            stored = self._games.get(game_id)
            if not stored.value.ending and stored.value.clocks_started_at < down_until:
                self._games.save(stored, stored.value.with_clocks_restarted(self._clock.now()))

        with suppress(NotInstalled):  # It waits until its game is installed again.
            self._db.retry(attempt)

    def _timeout_at(self, game: Game) -> int:
        return game.overdue_at + self._context.settings.timeout_allowance_ms

    def _judged(self, game: Game, at: int) -> Game:
        """A game whose clock has run out: timed out, with its clocks restarted, or itself while that is in doubt."""
        try:
            lost_ms = self._context.outages.lost_ms(game.clocks_started_at)
        except Unavailable:
            return game
        if lost_ms == inf:
            return game.with_clocks_restarted(self._clock.now())
        earliest_move = min(self._arrivals.get(game.id, ()), default=inf)
        if at < self._timeout_at(game) + lost_ms or earliest_move < game.overdue_at + lost_ms:
            return game
        return game.after_timeout(self._clock.now())


def _house_moves_at(game: Game) -> int:
    """At once, but a bot gets a move time in which to see a showdown. It may be the one that knocked it out."""
    return game.overdue_at if game.interludes else 0
