"""Calls that are safe to repeat, sent until the arena answers. A slow request stays open beside its copies."""

from collections.abc import Callable
from math import inf
from threading import Lock
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from croupier.text import printable
from gamecore.clock import Clock
from gamecore.errors import CroupierError

from .pacing import Pacing, Urgency, pause_ms
from .transport import NoAnswer, Request, Transport

# Not the server's reply models: those refuse a Result that a later server has added.
Reply = dict[str, Any]

# A server that has never answered is more likely a wrong URL than an outage, though it may be starting cold.
_FIRST_PATIENCE_MS = 2000
_FIRST_FAILURES = 6  # One slow failure can use up that patience.
_FIRST_SILENCE_MS = 30_000
_NOTICE_AFTER_MS = 10_000
_ASK_FOR_A_TURN_MS = 100
# These are refused for a limit that lasts, such as a full arena, which is for their callers to deal with.
_NOT_RESENT_WHEN_REFUSED = ("/Api/OfferGame", "/Api/RegisterBot", "/Api/StartSubmission", "/Api/FinishSubmission")


class Unreachable(CroupierError):
    """The arena may or may not have acted on the call."""


class Call(NamedTuple):
    path: str
    fields: dict[str, Any] | None = None  # None for a public route.
    hold_ms: int = 0  # Only the first request is held, so that a second loss shows sooner.
    urgency: Urgency = Urgency()
    patience_ms: float = inf


class _Sent(NamedTuple):
    at: int
    hold_ms: int


class Caller:
    """One for each server. Games in several threads share it."""

    def __init__(self, server: str, transport: Transport, clock: Clock) -> None:
        self.notify: Callable[[str], None] = lambda notice: None
        self._server = server
        self._transport = transport
        self._clock = clock
        self._pacing = Pacing(clock)
        self._is_an_arena = False
        self._lock = Lock()
        self._stuck_calls = 0

    def ask(self, call: Call) -> Reply:
        """Raises Unreachable."""
        copies = _Copies(call, self._transport, self._clock, self._pacing)
        started, is_stuck = self._clock.now(), False
        try:
            while (reply := copies.step()) is None:
                self._is_an_arena |= copies.met_arena
                waited = self._clock.now() - started
                is_hopeless = not copies.open and copies.failures >= _FIRST_FAILURES
                first_patience_ms = _FIRST_PATIENCE_MS if is_hopeless else _FIRST_SILENCE_MS
                if waited >= min(call.patience_ms, inf if self._is_an_arena else first_patience_ms):
                    raise Unreachable(f"{self._no_answer(copies)} Check --server, or start one with `croupier serve`.")
                if not is_stuck and waited >= call.hold_ms + _NOTICE_AFTER_MS:
                    is_stuck = True
                    if self._count_stuck(+1) == 1:
                        self.notify(f"{self._no_answer(copies)} Waiting for it. Ctrl-C stops.")
        finally:
            was_last_stuck = is_stuck and self._count_stuck(-1) == 0
        if was_last_stuck:
            self.notify(f"{self._server} is answering again.")
        self._is_an_arena = True
        return reply

    def _count_stuck(self, change: int) -> int:
        with self._lock:
            self._stuck_calls += change
            return self._stuck_calls

    def _no_answer(self, copies: "_Copies") -> str:
        return f"No answer from {self._server} ({printable(copies.trouble).rstrip('.')})."


class _Copies:
    """The requests of one call."""

    def __init__(self, call: Call, transport: Transport, clock: Clock, pacing: Pacing) -> None:
        self.open: dict[Request, _Sent] = {}
        self.trouble = "timed out"
        self.met_arena = False
        self.failures = 0
        self._call = call
        self._transport = transport
        self._clock = clock
        self._pacing = pacing
        self._silences = 0
        self._started = clock.now()
        self._give_up_at = self._started + call.patience_ms
        self._send(call.hold_ms)

    def step(self) -> Reply | None:
        """Sends a copy if one is due, and waits until there is news or another may be."""
        if not self.open:
            self._clock.sleep(pause_ms(self._call.urgency, self.failures - 1))
            self._send(0)
        elif self._is_due() and self._pacing.take_turn(self._last.at, self._call.urgency, self._hurried_ms()):
            self._silences += 1
            self._send(0)
        ms = min(self._due_at(), self._give_up_at) - self._clock.now()
        self._transport.wait(self.open, ms if ms > 0 else _ASK_FOR_A_TURN_MS)

        for request in [request for request in self.open if request.done()]:
            sent = self.open.pop(request)
            try:
                reply = self._read(*request.result())
            except NoAnswer as trouble:
                self.trouble = str(trouble)
                self.failures += 1
            else:
                overtook = any(other.at < sent.at for other in self.open.values())
                self._pacing.note_answer(sent.at, sent.hold_ms, overtook_a_copy=overtook)
                return reply
        return None

    def _due_at(self) -> int:
        """Worked out afresh, since another game may have found meanwhile that the server is slow."""
        wait_ms = min(self._pacing.wait_ms(self._call.urgency, self._silences), self._hurried_ms())
        return self._last.at + self._last.hold_ms + int(wait_ms)

    def _hurried_ms(self) -> float:
        return self._call.urgency.hurried_ms(self._last.at - self._started, self._silences)

    def _is_due(self) -> bool:
        return not any(request.done() for request in self.open) and self._clock.now() >= self._due_at()

    def _send(self, hold_ms: int) -> None:
        fields = self._call.fields
        self._last = _Sent(self._clock.now(), hold_ms)
        body = None if fields is None else to_json({**fields, "MaximumWaitTime": hold_ms})
        self.open[self._transport.start(self._call.path, body)] = self._last

    def _read(self, status: int, body: bytes) -> Reply:
        """Raises NoAnswer, also for a reply that is a gateway's or another program's."""
        try:
            reply = from_json(body)
        except ValueError:
            reply = None
        marks = ("Result", "TournamentId", "BotId") if self._call.fields is None else ("Result",)
        if not (isinstance(reply, dict) and any(isinstance(reply.get(mark), str) for mark in marks)):
            raise NoAnswer(f"HTTP {status}, and not an arena's reply")
        self.met_arena = True
        result = reply.get("Result")
        if result == "TRY_AGAIN" or (result == "TOO_MANY_REQUESTS" and self._call.path not in _NOT_RESENT_WHEN_REFUSED):
            raise NoAnswer(reason(reply))
        return reply


def reason(reply: Reply) -> str:
    return printable(str(reply.get("ErrorMessage") or reply["Result"]))
