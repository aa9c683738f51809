"""Playing one game to its end."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from croupier.bots import BotError, BotFile, Driver
from croupier.text import printable
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.kit.game_wire import GameState
from gamecore.protocols.bot_api.requests import MAX_WAIT_MS

from .api import Api
from .caller import Reply, reason
from .pacing import Urgency

_SLOWEST_PACE_MS = 250


@dataclass(frozen=True)
class Finished:
    view: GameState
    score: str | None
    error: BotError | None = None  # The game was resigned for it, unless it had already ended.

    @property
    def summary(self) -> str:
        view = self.view
        outcome = view.game_status.lower().replace("_", " ")
        if view.end_reason == "VOID":
            outcome = "voided by the host"
        elif view.end_reason == "DISQUALIFIED":
            outcome += " by disqualification"
        line = f"Game {view.game_id} against {printable(view.opponent_id)}: {outcome}"
        if self.error:
            return f"{line}, and the bot failed"
        return f"{line}, {self.score}" if self.score and view.end_reason != "VOID" else line


class Seat:
    def __init__(self, api: Api, file: BotFile, driver: Driver, player_key: str, move_time_ms: int) -> None:
        self._api = api
        self._file = file
        self._driver = driver
        self._player_key = player_key
        # A lost request looks like a held one until it is overdue, so several copies must fit in the rest of a clock.
        self._hold_ms = min(move_time_ms // 5, MAX_WAIT_MS)
        self._urgency = Urgency.in_game(move_time_ms)

    def play(self, reply: Reply | None = None) -> Finished:
        """`reply` is the one that announced the game, if there was one."""
        view = self._view(reply or self._call("PollForGameState"))
        idle_polls = 0
        try:
            while True:
                deadline = self._api.clock.now() + view.time_left_ms
                self._driver.see(view)
                if view.game_status != "RUNNING":
                    return self._finished(view)
                if view.is_mover:
                    view, idle_polls = self._move(view, deadline), 0
                else:
                    view, idle_polls = self._poll(idle_polls), idle_polls + 1
        except BotError as error:
            if view.game_status == "RUNNING":
                view = self._view(self._call("Resign"))
            with suppress(BotError):  # The first failure is the one to report.
                self._driver.see(view)
            return self._finished(view, error)

    def _finished(self, view: GameState, error: BotError | None = None) -> Finished:
        return Finished(view, GAMES[self._file.game].wire.score_in_words(view), error)

    def _move(self, view: GameState, deadline: int) -> GameState:
        move = self._driver.move(view)
        fields = move.model_dump(exclude_none=True)
        spare_ms = deadline - self._api.clock.now() - self._hold_ms
        urgency = self._urgency._replace(first_most_ms=spare_ms / 2)
        reply = self._call("MakeMove", self._hold_ms, urgency, Move=fields, MoveNumber=view.move_number)
        if reply["Result"] in ("INVALID_MOVE", "INVALID_REQUEST"):
            raise BotError(f"{self._file.path}: {move!r} is illegal. {reason(reply)}", view)
        return self._view(reply)

    def _poll(self, idle_polls: int) -> GameState:
        clock = self._api.clock
        # A server may cut holds short, and then the waiting is done here.
        next_poll_at = clock.now() + min(25 * idle_polls, _SLOWEST_PACE_MS)
        view = self._view(self._call("PollForGameState", self._hold_ms))
        if view.game_status == "RUNNING" and not view.is_mover:
            clock.sleep(max(0, next_poll_at - clock.now()))
        return view

    def _call(self, name: str, hold_ms: int = 0, urgency: Urgency | None = None, **fields: Any) -> Reply:
        fields["PlayerKey"] = self._player_key
        return self._api.call(name, fields, hold_ms=hold_ms, urgency=urgency or self._urgency)

    def _view(self, reply: Reply) -> GameState:
        """A refusal that comes with the state, such as NOT_YOUR_MOVE, only means that the game has moved on."""
        if not reply.get("GameState"):
            raise self._api.refusal(reply)
        spec = GAMES[self._file.game]
        try:
            return spec.wire.state.model_validate(reply["GameState"])
        except ValidationError:
            raise CroupierError(
                f"{self._file.path} plays {spec.title}, and this game is another. Resume it with a bot for that game."
            ) from None
