"""What a seat can do in a game that has started."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from gamecore.arena.context import ARRIVAL, Context
from gamecore.arena.refusals import AlreadyAcknowledged, BadMove, GameEnded, LostRace, NotYourMove, UnknownTicket
from gamecore.arena.storage.database import Stored
from gamecore.catalog import GAMES
from gamecore.kit.state import IllegalMove, Move
from gamecore.referee.game import Game, fingerprint
from gamecore.referee.updates import SeatUpdate
from gamecore.store.base import Unavailable

from .deadlines import Deadlines, TooLate
from .game_store import GameStore

_PACE_MS = 50  # An opponent rarely answers sooner.
_LONGEST_HOLD_MS = 5000

T = TypeVar("T")


class Undecided(Exception):
    """The arena can't yet say what became of a move. Asking again is safe."""


class Place(NamedTuple):
    """A seat whose holder has been checked."""

    game_id: int
    seat: int
    game: str


class Play:
    def __init__(self, context: Context, games: GameStore, deadlines: Deadlines) -> None:
        self._context = context
        self._db = context.db
        self._clock = context.clock
        self._games = games
        self._deadlines = deadlines

    def require_installed(self, place: Place) -> None:
        if place.game not in GAMES:
            self._games.get_started(place.game_id)  # It raises NotInstalled, once it has stopped the clocks.

    def look(self, place: Place) -> SeatUpdate:
        """The game as it stands. It does not count as seeing an interlude or the ending."""
        return self._update(place, lambda game, now: (game, game.update_for(place.seat, now)))

    def look_and_mark_seen(self, place: Place) -> SeatUpdate:
        """As `look`, but the seat's next poll waits for something newer."""

        def change(game: Game, now: int) -> tuple[Game, SeatUpdate]:
            game = game.with_view_seen_by(place.seat)
            return game, game.update_for(place.seat, now)

        return self._update(place, change)

    def poll(self, place: Place, wait_ms: int = 0) -> SeatUpdate:
        """The next thing that the seat should see, as soon as there is one or the wait is over."""
        until = self._context.hold_until(wait_ms)
        return self._poll(place, self._db.retry(lambda: self._load(place, self._clock.now())), until)

    def move(
        self,
        place: Place,
        move: Move,
        *,
        number: int | None = None,
        wait_ms: int = 0,
        precondition: Callable[[Any], None] | None = None,
    ) -> SeatUpdate:
        """Play a move, unless `number` shows that it has been played, and then wait as a poll does.

        `precondition` gets the seat's view once it is known to be the seat's turn, and may raise to refuse the move.
        """
        index, arrived = place.seat, ARRIVAL.get(self._clock.now())
        moves_at_first_read: int | None = None

        def attempt() -> tuple[Stored[Game], SeatUpdate, bool]:
            nonlocal moves_at_first_read
            # Timeliness is judged on arrival, so that a cold start or a slow store costs the seat nothing.
            stored = self._load(place, arrived)
            game, seat, now = stored.value, stored.value.seats[index], self._clock.now()
            if seat.moves and number == seat.move_number - 1 and fingerprint(move) == seat.last_move:
                return stored, game.update_for(index, now), True
            if moves_at_first_read is None:
                moves_at_first_read = seat.moves
            elif moves_at_first_read != seat.moves:
                raise LostRace("Another call made this seat's move first.", game.update_for(index, now))
            _require_turn(game, index, number, now)
            if seat.interrupted:
                game = self._games.save(stored, game.with_view_seen_by(index)).value
                raise NotYourMove("A seat has left since you were asked. Choose again.", game.update_for(index, now))
            own_arrival = self._deadlines.own_arrival(stored, index, arrived)
            if precondition:
                precondition(game.state.view(index))
            try:
                game = game.after_move(index, move, own_arrival, now)
            except IllegalMove as error:
                raise BadMove(str(error), stored.value.update_for(index, now)) from error
            if not game.state.is_out(index):  # A seat that is knocked out is first shown how.
                game = game.after_house_moves(self._clock, self._context.house_move)
            now = self._clock.now()
            # A guest reads the result with a call of its own.
            shown, update = game.shown_to(index, now) if seat.kind == "bot" else (game, game.update_for(index, now))
            saved = self._games.save(stored, shown)
            if game.ending:
                self._deadlines.try_to_settle(game.id, saved)
            has_news = game.has_news_for(index, seen=game.seats[index].changes) or game.state.is_out(index)
            return saved, update, not has_news

        stored, update, may_wait = self._try_until_judged(place, arrived, attempt)
        until = self._context.hold_until(wait_ms)
        if may_wait and until > self._clock.now():
            # The move stands, so the seat must hear that whatever happens now.
            with suppress(Unavailable):
                return self._poll(place, stored, until)
        return update

    def resign(self, place: Place) -> SeatUpdate:
        def change(game: Game, now: int) -> tuple[Game, SeatUpdate]:
            _require_running(game, place.seat, now)
            if game.is_out(place.seat):  # It has nothing left to give up.
                return game, game.update_for(place.seat, now)
            game = game.after_forfeit(frozenset({place.seat}), "resigned", now)
            return game.with_seat(place.seat, saw_end=True, interludes_due=0), game.update_for(place.seat, now)

        return self._update(place, change)

    def leave(self, place: Place) -> None:
        """A guest gives up its ticket, and the game too if that is still running."""

        def change(game: Game, now: int) -> tuple[Game, SeatUpdate]:
            if not game.ending:
                game = game.after_forfeit(frozenset({place.seat}), "resigned", now)
            return game.with_seat(place.seat, gone=True), game.update_for(place.seat, now)

        self._update(place, change)

    def acknowledge(self, place: Place, stage_of: Callable[[Any], int]) -> SeatUpdate:
        """For something that a seat may do once in each stage of a game. `stage_of` numbers a view's stage from 1."""

        def change(game: Game, now: int) -> tuple[Game, SeatUpdate]:
            _require_running(game, place.seat, now)
            update = game.update_for(place.seat, now)
            stage = stage_of(update.view)
            if game.seats[place.seat].acknowledged == stage:
                raise AlreadyAcknowledged("This seat has already done that.", update)
            return game.with_seat(place.seat, acknowledged=stage), update

        return self._update(place, change)

    def _try_until_judged(self, place: Place, arrived: int, attempt: Callable[[], T]) -> T:
        """A late move may be a resend of one that came in time, so it waits to learn which of them decides the game."""
        until = self._context.hold_until(_LONGEST_HOLD_MS)
        while True:
            try:
                with self._deadlines.move_under_way(place.game_id, arrived):
                    return self._db.retry(attempt)
            except TooLate as late:
                if self._wait(late.stored, until).version == late.stored.version and self._clock.now() >= until:
                    raise Undecided("This move is late, unless an earlier copy lands. Send it again.") from None

    def _wait(self, stored: Stored[Game], until: int) -> Stored[Game]:
        """For a running game to change, by a move or by its deadline."""
        look_at = self._deadlines.next_look_at(stored.value)
        timeout_ms = min(until, look_at) - self._clock.now()
        if timeout_ms > 0:
            stored = self._db.wait(stored, timeout_ms, _PACE_MS) or self._games.get(stored.value.id)
        if not stored.value.ending and self._clock.now() >= look_at:
            return self._deadlines.current(stored.value.id)
        return stored

    def _poll(self, place: Place, stored: Stored[Game], until: int) -> SeatUpdate:
        # Kept from the start, so that each of two overlapping polls gets the news.
        seen = stored.value.last_seen_by(place.seat)
        while not stored.value.has_news_for(place.seat, seen):
            stored = self._wait(stored, until)
            if self._clock.now() >= until:
                break
        return self._update(place, lambda game, now: game.shown_to(place.seat, now), stored)

    def _update(
        self,
        place: Place,
        change: Callable[[Game, int], tuple[Game, SeatUpdate]],
        just_read: Stored[Game] | None = None,
    ) -> SeatUpdate:
        def attempt() -> SeatUpdate:
            nonlocal just_read
            known, just_read = just_read, None
            stored = self._load(place, self._clock.now(), known)
            game, update = change(stored.value, self._clock.now())
            saved = self._games.save(stored, game)
            if game.ending and not stored.value.ending:
                self._deadlines.try_to_settle(game.id, saved)
            return update

        return self._db.retry(attempt)

    def _load(self, place: Place, at: int, just_read: Stored[Game] | None = None) -> Stored[Game]:
        stored = self._deadlines.up_to_date(just_read or self._games.get_started(place.game_id), at)
        if stored.value.has_forgotten(place.seat):
            raise UnknownTicket("That game is over, and its result has been read.")
        return stored


def _require_running(game: Game, index: int, now: int) -> None:
    if game.ending_for(index):
        raise GameEnded("The game has ended.", game.update_for(index, now))


def _require_turn(game: Game, index: int, number: int | None, now: int) -> None:
    _require_running(game, index, now)
    if index not in game.state.movers:
        raise NotYourMove("It is not your turn.", game.update_for(index, now))
    expected = game.seats[index].move_number
    if number not in (None, expected):
        raise NotYourMove(f"That is not the next move: the next is number {expected}.", game.update_for(index, now))
