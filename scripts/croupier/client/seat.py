"""Playing one game to its end."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from croupier.text import ordinal, printable
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.kit.game_wire import GameState, TableState
from gamecore.protocols.bot_api.requests import MAX_WAIT_MS
from gamecore.referee.game import GRACE_MS
from gamecore.runner.faults import Fault, refused_move
from gamecore.runner.players import Player

from .api import Api
from .bots import Bots
from .caller import Reply, reason
from .pacing import Urgency

_SLOWEST_PACE_MS = 250
_NO_CLOCK = {"ResponseDeadline": None, "TimeLeftMs": None}


class Failure(CroupierError):
    """A bot raised, exited, hung or made no legal move."""

    def __init__(self, reason: str, view: GameState, traceback: str) -> None:
        super().__init__(f"{printable(reason)}\nThe view was: {view!r}\n{traceback}".rstrip())
        self.view = view


@dataclass(frozen=True)
class Finished:
    view: GameState
    score: str | None
    error: Failure | None = None  # The game was resigned for it, unless it had already ended.

    @property
    def summary(self) -> str:
        view = self.view
        outcome = view.game_status.lower().replace("_", " ")
        if view.end_reason == "VOID":
            outcome = "voided by the host"
        elif view.end_reason == "DISQUALIFIED":
            outcome += " by disqualification"
        line = f"Game {view.game_id} against {printable(view.opponent_id)}: {outcome}"
        if isinstance(view, TableState) and len(view.seats) > 2:
            place = ordinal(view.rank) if view.rank else "knocked out"
            line = f"Game {view.game_id} at a table of {len(view.seats)}: {place}"
            line += " by timeout" if view.game_status.endswith("TIMEOUT") else ""
        if self.error:
            return f"{line}, and the bot failed"
        return f"{line}, {self.score}" if self.score and view.end_reason != "VOID" else line


class Seat:
    def __init__(self, api: Api, bots: Bots, player: Player, player_key: str, move_time_ms: int) -> None:
        self._api = api
        self._bots = bots
        self._player = player
        self._player_key = player_key
        self._move_time_ms = move_time_ms
        # A lost request looks like a held one until it is overdue, so several copies must fit in the rest of a clock.
        self._hold_ms = min(move_time_ms // 5, MAX_WAIT_MS)
        self._urgency = Urgency.in_game(move_time_ms)
        self._earlier: list[Reply] = []  # States that needed no answer, which go inside the next line.
        self._is_out = False  # As the last of those shows. The rest of the game could be too long for one line.
        self._idle_polls = 0  # In a row.

    def play(self, reply: Reply | None = None) -> Finished:
        """`reply` is the one that announced the game, if there was one. A player that faults is stopped."""
        self._note(reply or self._call("PollForGameState"))
        error = None
        try:
            while (asked := self._view).game_status == "RUNNING":
                if asked.is_mover:
                    self._move()
                else:
                    self._poll()
            self._player.finish(self._next_line(), self._move_time_ms / 1000)
        except Fault as fault:
            self._player.stop()
            if self._view.game_status == "RUNNING":
                self._note(self._call("Resign"))
            error = Failure(fault.naming(self._bots.shown), asked, fault.traceback)
        return Finished(self._view, GAMES[self._bots.game].wire.score_in_words(self._view), error)

    def _next_line(self) -> bytes:
        earlier, self._earlier = self._earlier, []
        return to_json(self._state | {"Earlier": earlier})

    def _move(self) -> None:
        """At a larger table, another seat's leaving can end the turn that the bot was asked about. It is asked anew."""
        asked, number, fields = self._state, self._view.move_number, self._ask()
        if not _is_the_same(asked, self._state):
            return
        left_ms = self._deadline - self._api.clock.now()
        urgency = self._urgency._replace(
            first_most_ms=(left_ms - self._hold_ms) / 2, clock_ms=min(left_ms, self._move_time_ms)
        )
        reply = self._call("MakeMove", self._hold_ms, urgency, Move=fields, MoveNumber=number)
        if reply["Result"] in ("INVALID_MOVE", "INVALID_REQUEST") and _is_the_same(
            asked, reply.get("GameState") or asked
        ):
            raise refused_move(fields, reason(reply))
        self._note(reply)

    def _ask(self) -> dict[str, Any]:
        """Only the server can say that time has run out, since it gives the clocks back after an outage."""
        attempt: Callable[[float], dict[str, Any]] = partial(self._player.ask, self._next_line())
        while True:
            try:
                return attempt((self._view.time_left_ms + GRACE_MS) / 1000)
            except Fault as fault:
                if fault.kind != "timeout":
                    raise
                self._note(self._call("PollForGameState"))
                if self._view.game_status != "RUNNING":
                    raise
            attempt = self._player.wait

    def _poll(self) -> None:
        before, clock = self._state, self._api.clock
        if not (self._is_out or (self._earlier and _is_the_same(self._earlier[-1], before))):
            self._earlier.append(before)
            self._is_out = GAMES[self._bots.game].wire.is_out(self._view)
        # A server may cut holds short, and then the waiting is done here. After news, its own turn may be next.
        next_poll_at = clock.now() + min(25 * self._idle_polls, _SLOWEST_PACE_MS)
        self._note(self._call("PollForGameState", self._hold_ms))
        is_waiting = self._view.game_status == "RUNNING" and not self._view.is_mover
        if is_waiting and (self._is_out or _is_the_same(before, self._state)):
            self._idle_polls += 1
            clock.sleep(max(0, next_poll_at - clock.now()))
        else:
            self._idle_polls = 0

    def _call(self, name: str, hold_ms: int = 0, urgency: Urgency | None = None, **fields: Any) -> Reply:
        fields["PlayerKey"] = self._player_key
        return self._api.call(name, fields, hold_ms=hold_ms, urgency=urgency or self._urgency)

    def _note(self, reply: Reply) -> None:
        """A refusal that comes with the state, such as NOT_YOUR_MOVE, only means that the game has moved on."""
        if not reply.get("GameState"):
            raise self._api.refusal(reply)
        spec = GAMES[self._bots.game]
        self._state: Reply = reply["GameState"]
        try:
            self._view: GameState = spec.wire.state.model_validate(self._state)
        except ValidationError:
            raise CroupierError(
                f"{self._bots.shown} plays {spec.title}, and this game is another. Resume it with a bot for that game."
            ) from None
        self._deadline = self._api.clock.now() + self._view.time_left_ms


def _is_the_same(state: Reply, other: Reply) -> bool:
    return state | _NO_CLOCK == other | _NO_CLOCK
