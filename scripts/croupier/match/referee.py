"""Playing one game of a match, with the arena's own `Game` as the rules and the clocks."""

import hashlib
import json
import time
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from gamecore.catalog import GAMES
from gamecore.clock import SystemClock
from gamecore.kit.chance import block
from gamecore.kit.state import IllegalMove, Move
from gamecore.kit.style import Style
from gamecore.kit.wire import Unreadable
from gamecore.referee.game import GRACE_MS, Game, Seat, Terms
from gamecore.referee.house import house_move
from gamecore.referee.updates import Reason
from gamecore.referee.wire import game_state, read_move
from gamecore.runner.entrants import Entrant
from gamecore.runner.faults import Fault, FaultKind
from gamecore.runner.players import player_of

_CLOCK = SystemClock()


@dataclass(frozen=True)
class Match:
    entrants: tuple[Entrant, Entrant]
    style: Style
    seed: int


@dataclass(frozen=True)
class Incident:
    game_id: int
    side: int
    kind: FaultKind
    reason: str
    view: dict[str, Any] | None  # None if the bot failed before it was shown one.
    lost: bool  # False if the game had already ended.
    output: str


@dataclass
class Contestant:
    """One bot in one game."""

    entrant: Entrant
    unsent: list[dict[str, Any]] = field(default_factory=list)
    view: dict[str, Any] | None = None
    times_ms: list[float] = field(default_factory=list)
    output: str = ""
    incident: Incident | None = None


class Referee:
    """Games 1 and 2 share a seed, as do 3 and 4, and so on. A has the first seat in the odd ones."""

    def __init__(self, match: Match, game_id: int) -> None:
        style, spec = match.style, GAMES[match.style.game]
        self.seats = [Contestant(entrant) for entrant in match.entrants[:: 1 if game_id % 2 else -1]]
        seed = hashlib.sha256(f"croupier/match/{match.seed}/{(game_id + 1) // 2}".encode()).hexdigest()
        self.game = Game.start(
            game_id,
            Terms(style.move_time_ms, style.id),
            [Seat(seat.entrant.name, "house" if seat.entrant.kind == "house" else "bot") for seat in self.seats],
            spec.state_type.start(spec.rules_of(style.rules), seed),
            _CLOCK.now(),
        )
        self._outsiders = [index for index, seat in enumerate(self.seats) if seat.entrant.kind != "house"]
        self._shown = [-1, -1]

    def play(self) -> None:
        for index in self._outsiders:
            # One-way, so that the bot's luck tells it nothing of the cards.
            luck = int.from_bytes(block(self.game.state.seed, f"match/{index}", self.game.id)[:8])
            try:
                player_of(self.seats[index].entrant).begin(luck)
            except Fault as fault:
                self._blame(index, fault)
        while not self.game.ending:
            index = min(self.game.state.movers)
            try:
                self._take_turn(index)
            except Fault as fault:
                self._blame(index, fault)
        self._show()
        for index in self._outsiders:
            self._see_off(index)

    def _take_turn(self, index: int) -> None:
        now = self._show()
        seat, state = self.seats[index], self.game.state
        started = time.perf_counter()
        if index in self._outsiders:
            allowed_ms = self.game.deadline(index) - now + GRACE_MS
            fields = player_of(seat.entrant).ask(self._line(index), allowed_ms / 1000)
            ms = 1000 * (time.perf_counter() - started)
            move = self._legal_move(index, fields)
        else:
            move = house_move(seat.entrant.name, state, index, self.game.seats[index].moves + 1)
            ms = 1000 * (time.perf_counter() - started)
        seat.times_ms.append(ms)
        self.game = self.game.after_move(index, move, now + round(ms), now + round(ms))

    def _legal_move(self, index: int, fields: dict[str, Any]) -> Move:
        """Raises Fault."""
        try:
            move = read_move(self.game.state.game, fields)
            self.game.state.check(index, move)
        except (Unreadable, IllegalMove) as refusal:
            sent = json.dumps({name: value for name, value in fields.items() if value is not None})
            raise Fault("illegal_move", f"It sent {sent[:200]}. {refusal}") from None
        return move

    def _show(self) -> int:
        """Notes what each seat would see by polling. The bots are asked in turn, so no clock has been running."""
        now = _CLOCK.now()
        self.game = self.game.with_clocks_restarted(now)
        for index in self._outsiders:
            # In blackjack both seats may move. The one that waits is shown its turn when it is asked.
            if index in self.game.state.movers and index != min(self.game.state.movers):
                continue
            while (seat := self.game.seats[index]).interludes_due or seat.changes > self._shown[index]:
                if not seat.interludes_due:
                    self._shown[index] = seat.changes
                self.game, update = self.game.shown_to(index, now)
                self.seats[index].unsent.append(game_state(update).model_dump(mode="json"))
        return now

    def _line(self, index: int) -> bytes:
        """One line is one answer, so the states that need none travel inside the next that does."""
        seat = self.seats[index]
        *earlier, view = seat.unsent
        seat.unsent, seat.view = [], view
        return to_json(view | {"Earlier": earlier})

    def _see_off(self, index: int) -> None:
        seat = self.seats[index]
        if seat.incident:
            return
        try:
            player_of(seat.entrant).finish(self._line(index), self.game.terms.move_time_ms / 1000)
        except Fault as fault:
            self._blame(index, fault)
        else:
            seat.output = player_of(seat.entrant).release()

    def _blame(self, index: int, fault: Fault) -> None:
        seat, running = self.seats[index], not self.game.ending
        player = player_of(seat.entrant)
        seat.output = player.release()
        player.stop()
        seat.incident = Incident(
            self.game.id, seat.entrant.side, fault.kind, str(fault), seat.view, running, seat.output[-2000:]
        )
        if running:
            reason: Reason = "timeout" if fault.kind == "timeout" else "resigned"
            self.game = self.game.after_forfeit(frozenset({index}), reason, _CLOCK.now())
