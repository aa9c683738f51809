"""Playing one whole game between bots, with the referee's own `Game` as the rules and the clocks."""

import json
import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from gamecore.clock import SystemClock
from gamecore.kit.spec import GameSpec
from gamecore.kit.state import AnyState, IllegalMove, Move
from gamecore.kit.wire import Unreadable
from gamecore.referee.game import GRACE_MS, Game, Seat, Terms
from gamecore.referee.house import house_move
from gamecore.referee.updates import Reason
from gamecore.referee.wire import game_state_json, read_move

from .faults import ArenaFault, Fault, FaultKind, refused_move
from .players import Player, luck_of, with_luck

_CLOCK = SystemClock()
# A player gives up on its bot at the deadline. If it comes back this much later, the referee was itself held up.
STALL_S = 5


class Contestant(NamedTuple):
    name: str
    player: Player | None  # None for the house bot of that name.


class SeatFault(NamedTuple):
    kind: FaultKind
    reason: str
    view: dict[str, Any] | None  # None if the bot failed before it was shown one.
    lost: bool  # False if the game had already ended.


@dataclass(slots=True)
class Conduct:
    """What one seat did, beside its moves."""

    times_ms: list[float] = field(default_factory=list)
    output: str = ""
    fault: SeatFault | None = None


class WholeGame(NamedTuple):
    game: Game  # It has ended, and `recent_moves` holds every move: `record_of(game, game.recent_moves)`.
    conduct: tuple[Conduct, ...]  # By seat.


def play_whole_game(
    game_id: int,
    contestants: Sequence[Contestant],
    terms: Terms,
    spec: GameSpec,
    rules: Any,
    seed: str,
    *,
    game_time_ms: int | None = None,
    time_bank_ms: int = 0,
    watch: Callable[[AnyState], object] | None = None,
) -> WholeGame:
    """The bots are asked one at a time, so none thinks on another's clock. A player that faults is stopped.

    `game_time_ms` limits all of a bot's moves together, beside the clock of each. Only a player's Fault costs its seat
    the game. Any other exception, such as ArenaFault, stops every player and is raised here: play the game again.
    `watch` is given the state in which each move was played.
    """
    seats = [Seat(name, "bot" if player else "house", bank_ms=time_bank_ms) for name, player in contestants]
    game = Game.start(game_id, terms, seats, spec.state_type.start(rules, seed, len(seats)), _CLOCK.now())
    try:
        return _Table(game, contestants, game_time_ms, watch).play()
    except BaseException:
        for _, player in contestants:
            if player:
                player.stop()
        raise


@dataclass(slots=True)
class _Correspondence:
    """With one seat's player."""

    player: Player
    spent_ms: float = 0
    changes_shown: int = -1
    unsent: list[bytes] = field(default_factory=list)
    last_sent: bytes | None = None

    def next_line(self) -> bytes:
        """One line is one answer, so the states that need none travel inside the next that does."""
        self.last_sent = state = self.unsent.pop()
        line = b'%b,"Earlier":[%b]}' % (state[:-1], b",".join(self.unsent))
        self.unsent.clear()
        return line


class _Table:
    def __init__(
        self,
        game: Game,
        contestants: Sequence[Contestant],
        game_time_ms: int | None,
        watch: Callable[[AnyState], object] | None,
    ) -> None:
        self._game = game
        self._watch = watch
        self._game_time_ms = math.inf if game_time_ms is None else game_time_ms
        self._conduct = tuple(Conduct() for _ in contestants)
        # A seat leaves this at its fault.
        self._bots = {index: _Correspondence(player) for index, (_, player) in enumerate(contestants) if player}

    def play(self) -> WholeGame:
        faults = {}
        for index, bot in self._bots.items():
            try:
                luck = luck_of(self._game.state, self._game.id, index)
                if (named := bot.player.begin(luck)) and named != self._game.state.game:
                    raise Fault("crash", f"It plays {named[:40]}, and this game is {self._game.state.game}.")
            except Fault as fault:
                faults[index] = fault
        # Together, so that no broken bot beats another by sitting later.
        now = self._blame(faults) if faults else _CLOCK.now()
        self._game = self._game.with_clocks_restarted(now)
        while not self._game.ending:
            now = self._take_turn(now)
        self._show(None, now)
        for index, bot in list(self._bots.items()):
            try:
                bot.player.finish(bot.next_line(), self._game.terms.move_time_ms / 1000)
            except Fault as fault:
                self._blame({index: fault})
            else:
                self._conduct[index].output = bot.player.release()
        return WholeGame(self._game, self._conduct)

    def _take_turn(self, now: int) -> int:
        """Returns the time at which the turn ended."""
        index = min(self._game.state.movers)
        if self._game.seats[index].since != now:  # It could have moved earlier, but was not asked.
            self._game = self._game.with_seat(index, since=now)
        bot = self._bots.get(index)
        is_short = bot is not None and self._game_time_ms < math.inf and self._shorten_clock(index, bot, now)
        self._show(index, now)
        game = self._game
        if not bot:
            seat, started = game.seats[index], time.perf_counter()
            move = house_move(seat.name, game.state, index, seat.moves + 1)
            return self._play(index, move, now, time.perf_counter() - started)
        line = with_luck(bot.next_line(), game.state, index)
        allowed_s, started = (game.deadline(index) - now + GRACE_MS) / 1000, time.perf_counter()
        try:
            fields = bot.player.ask(line, allowed_s)
            seconds = time.perf_counter() - started - bot.player.excused_s
            bot.spent_ms += 1000 * seconds
            if bot.spent_ms > self._game_time_ms + GRACE_MS:
                return self._blame({index: self._out_of_game_time()})
            return self._play(index, _move_of(game.state.game, fields), now, seconds)
        except Fault as fault:
            if fault.kind == "timeout" and time.perf_counter() - started - bot.player.excused_s > allowed_s + STALL_S:
                raise ArenaFault("The machine stalled while a bot's clock was running.") from None
            return self._blame({index: self._out_of_game_time() if is_short and fault.kind == "timeout" else fault})
        except (Unreadable, IllegalMove) as refusal:
            return self._blame({index: refused_move(fields, str(refusal))})

    def _shorten_clock(self, index: int, bot: _Correspondence, now: int) -> bool:
        """To what is left of its time for the game, if that is less, so that its view shows the true deadline."""
        excess = self._game.deadline(index) - now - (self._game_time_ms - bot.spent_ms)
        if excess > 0:
            self._game = self._game.with_seat(index, extra_ms=self._game.seats[index].extra_ms - round(excess))
        return excess > 0

    def _out_of_game_time(self) -> Fault:
        return Fault("timeout", f"It passed the limit of {self._game_time_ms / 1000:g} s for all its moves in a game.")

    def _play(self, index: int, move: Move, asked_at: int, seconds: float) -> int:
        """Raises IllegalMove."""
        now, ms, before = _CLOCK.now(), 1000 * seconds, self._game.state
        self._game = self._game.after_move(index, move, asked_at + round(ms), now)
        self._conduct[index].times_ms.append(ms)
        if self._watch:
            self._watch(before)
        return now

    def _show(self, asked: int | None, now: int) -> None:
        """Notes what each seat would see by polling."""
        game, movers = self._game, self._game.state.movers
        for index, bot in self._bots.items():
            if index != asked and index in movers:  # It is shown its turn when it is asked.
                continue
            seat = game.seats[index]
            if not bot.player.reads_earlier:
                if seat.interludes_due:
                    game = game.with_seat(index, interludes_due=0)
                if index == asked or game.ending:
                    bot.unsent.append(game_state_json(game.update_for(index, now)))
                continue
            for _ in range(seat.interludes_due):
                game, update = game.shown_to(index, now)
                bot.unsent.append(game_state_json(update))
            # A seat that is out is not shown the rest of the game, which could be too long for its last line.
            if seat.changes > bot.changes_shown and (game.ending or not game.state.is_out(index)):
                bot.changes_shown = seat.changes
                bot.unsent.append(game_state_json(game.update_for(index, now)))
        self._game = game

    def _blame(self, faults: Mapping[int, Fault]) -> int:
        """Returns the time."""
        running = not self._game.ending
        for index, fault in faults.items():
            bot, conduct = self._bots.pop(index), self._conduct[index]
            conduct.output = bot.player.release()
            bot.player.stop()
            view = json.loads(bot.last_sent) if bot.last_sent else None
            conduct.fault = SeatFault(fault.kind, str(fault), view, running)
        now = _CLOCK.now()
        if running:
            # In a record only a mover can time out, though any bot may be too slow to load.
            seats, kinds = frozenset(faults), {fault.kind for fault in faults.values()}
            reason: Reason = "timeout" if kinds == {"timeout"} and seats <= self._game.state.movers else "resigned"
            self._game = self._game.after_forfeit(seats, reason, now)
        return now


def _move_of(game: str, fields: dict[str, Any]) -> Move:
    """Raises Unreadable."""
    try:
        return _remembered_move(game, **fields)
    except TypeError:  # A list or an object among the values has no hash.
        return read_move(game, fields)


@lru_cache(256, typed=True)  # Bots send the same few moves again and again. Typed, as true is no way to write 1.
def _remembered_move(game: str, /, **fields: object) -> Move:
    return read_move(game, fields)
