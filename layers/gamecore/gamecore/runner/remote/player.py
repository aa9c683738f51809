"""The referee's side of the calls."""

import json
import random
import secrets
import time
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import IO, Any, get_args

from pydantic_core import from_json

from gamecore.clock import Clock

from ..faults import ArenaFault, Fault, FaultKind
from ..limits import Limits
from ..players import LOAD_TIME_S, START_TIME_S, Player
from ..process import OUTPUT_KEPT_BYTES

PIECE_BYTES = 4_000_000  # A call takes 6 MB, and base64 adds a third.
FINISH_S = 10
MAX_SETBACKS = 8  # For one seat in one game.
MAX_SETBACK_S = 60  # For all of them together.
LOST_OUTPUT = "The machine that held this bot's output was lost before it could be read.\n"
_SET_UP_S = 60  # For a call that runs none of the bot's code. It may include a cold start.
_SET_UP_TRIES = 8  # Each may leave a machine behind, and their number is capped.
_REPORT_S = 3  # After a deadline, for the runner to end the bot and say so.
_PINGS = 3
_MAX_REPLY_BYTES = 8 * OUTPUT_KEPT_BYTES
_MAX_REASON = 2000
_FIRST_PAUSE_MS, _LONGEST_PAUSE_MS = 100, 10_000

Json = dict[str, Any]


class Throttled(Exception):
    """The call was turned away, and did not reach the machine."""


class NoAnswer(Exception):
    """What became of the call, and of the machine, is not known."""


class Unsteady(ArenaFault):
    """One seat's machines kept failing. That may be chance, or its bot's way of getting out of a game."""

    def __init__(self, name: str) -> None:
        super().__init__(f"The machines that ran {name} kept failing.")
        self.name = name


@dataclass(frozen=True)
class Tenants:
    # With a tenant, a request and the seconds to wait. Raises Throttled, NoAnswer or ArenaFault.
    call: Callable[[str, Json, float], bytes]
    clock: Clock
    give_up_at: int


class RemotePlayer(Player):
    """After a setback it moves to a new tenant and shows the bot its game again, so no thought can carry over."""

    def __init__(
        self, name: str, archive: IO[bytes], limits: Limits, tenants: Tenants, *, is_suspect: bool, share: float = 1
    ) -> None:
        """A suspect has been Unsteady too often for it to be chance. If it is so again, that is its Fault.

        It has `share` of the usual times for loading, setbacks and finishing.
        """
        self._load_s, self._max_setback_s, self._finish_s = share * LOAD_TIME_S, share * MAX_SETBACK_S, share * FINISH_S
        self._name, self._archive, self._limits, self._tenants = name, archive, limits, tenants
        self._is_suspect = is_suspect
        self._tenant: str | None = None  # None unless it has been shown all of the history.
        self._step = 0
        self._history: list[Json] = []  # The requests that it has answered.
        self._transit_s = self._setback_s = self._taken_s = 0.0
        self._setbacks = 0
        self._output: str | None = None

    def begin(self, luck: int) -> str | None:
        reply = self._insist({"Begin": luck}, self._load_s)
        game, self.reads_earlier = reply.get("Game"), reply.get("Earlier") is not False
        return game if isinstance(game, str) else None

    def ask(self, line: bytes, seconds: float) -> Json:
        started, allowed_s = time.perf_counter(), seconds + START_TIME_S * (len(self._history) == 1)
        try:
            move: Json = self._insist({"Ask": line.decode(), "Seconds": seconds}, allowed_s)["Move"]
        finally:
            self.excused_s = time.perf_counter() - started - self._taken_s
        return move

    def finish(self, line: bytes, seconds: float) -> None:
        seconds = min(seconds, self._finish_s)
        self._take_leave({"Finish": line.decode(), "Seconds": seconds}, seconds)

    def release(self) -> str:
        with suppress(Fault):
            self._take_leave({"Release": True}, 0)
        return self._output or ""

    def _take_leave(self, request: Json, seconds: float) -> None:
        """The game has its result, which no trouble may now undo."""
        if self._output is None:
            self._output = LOST_OUTPUT
            if self._tenant:
                with suppress(NoAnswer, ArenaFault):
                    self._note_ending(self._call(self._tenant, request, seconds + FINISH_S))

    def _note_ending(self, reply: Mapping[str, Any]) -> None:
        """Raises the Fault that it reports, if any. A bot may always blame itself."""
        output = reply.get("Output")
        self._output = output[-OUTPUT_KEPT_BYTES:] if isinstance(output, str) else ""
        if "Fault" in reply:
            kind: FaultKind = reply["Fault"] if reply["Fault"] in get_args(FaultKind) else "crash"
            raise Fault(kind, str(reply.get("Reason"))[:_MAX_REASON])

    def _insist(self, request: Json, allowed_s: float) -> Json:
        """The reply, from as many machines as it takes. Raises Fault or ArenaFault."""
        while True:
            tenant, self._tenant = self._tenant, None
            try:
                tenant = tenant or self._catch_up(self._new_tenant())
                reply = self._timely(tenant, request, allowed_s)
            except NoAnswer:
                self._setbacks += 1
                self._spend(self._taken_s)
                continue
            if "Fault" in reply:
                self._note_ending(reply)
            self._tenant = tenant
            self._history.append(request)
            return reply

    def _timely(self, tenant: str, request: Json, allowed_s: float) -> Json:
        reply = self._call(tenant, request, allowed_s + _REPORT_S)
        # The runner ends a bot that is late. So a late answer means a slow network, or a bot that has changed it.
        is_sound = self._taken_s <= allowed_s and ("Ask" not in request or isinstance(reply.get("Move"), dict))
        if not (is_sound or "Fault" in reply):
            raise NoAnswer
        return reply

    def _catch_up(self, tenant: str) -> str:
        """Its moves are not needed again. A fault now is not held against it, as it had none the first time."""
        for requests in _batches(self._history):
            if "Fault" in self._timely(tenant, {"Again": requests}, self._max_setback_s - self._setback_s):
                raise NoAnswer
            self._spend(self._taken_s)
        return tenant

    def _spend(self, seconds: float) -> None:
        self._setback_s += seconds
        if self._setbacks > MAX_SETBACKS or self._setback_s > self._max_setback_s:
            if self._is_suspect:
                raise Fault("crash", "It kept stopping the machine that it ran on, each time that the game was played.")
            raise Unsteady(self._name)

    def _new_tenant(self) -> str:
        """One that has the code. None of it has run, so any trouble is the arena's."""
        for failures in range(_SET_UP_TRIES):
            tenant, self._step, self._transit_s = secrets.token_hex(16), 0, 0
            try:
                self._archive.seek(0)
                while piece := self._archive.read(PIECE_BYTES):
                    self._call(tenant, {"Piece": b64encode(piece).decode()}, _SET_UP_S)
                unpack = {"Unpack": self._name, "Limits": asdict(self._limits), "LoadSeconds": self._load_s}
                reply = self._call(tenant, unpack, _SET_UP_S)
                self._transit_s = min(self._ping(tenant) for _ in range(_PINGS))
            except NoAnswer:
                self._pause(failures)
                continue
            self._taken_s = 0
            if "Fault" in reply:
                self._note_ending(reply)
            return tenant
        raise ArenaFault("No machine could be started for a bot.")

    def _ping(self, tenant: str) -> float:
        self._call(tenant, {}, _SET_UP_S)
        return self._taken_s

    def _call(self, tenant: str, request: Json, wait_s: float) -> Json:
        """It notes how long the call took, less the time that any call takes. Raises NoAnswer or ArenaFault."""
        tenants, throttles = self._tenants, 0
        while True:
            started = time.perf_counter()
            try:
                payload = tenants.call(tenant, {"Step": self._step, **request}, min(wait_s, self._seconds_left()))
                break
            except Throttled:
                self._pause(throttles)
                throttles += 1
            except NoAnswer:
                self._taken_s = time.perf_counter() - started
                self._seconds_left()
                raise
        self._taken_s = max(0, time.perf_counter() - started - self._transit_s)
        self._step += 1
        try:
            reply = from_json(payload, allow_inf_nan=False) if len(payload) <= _MAX_REPLY_BYTES else None
        except ValueError:
            raise NoAnswer from None
        if not isinstance(reply, dict) or "Lost" in reply:
            raise NoAnswer
        return reply

    def _pause(self, earlier: int) -> None:
        longest_ms = min(_FIRST_PAUSE_MS << min(earlier, 10), _LONGEST_PAUSE_MS, 1000 * self._seconds_left())
        self._tenants.clock.sleep(max(1, longest_ms * random.uniform(0.5, 1)))

    def _seconds_left(self) -> float:
        """Raises ArenaFault if there are none."""
        if (left_ms := self._tenants.give_up_at - self._tenants.clock.now()) <= 0:
            raise ArenaFault("Time ran out while waiting for machines to run the bots on.")
        return left_ms / 1000


def _batches(requests: list[Json]) -> Iterator[list[Json]]:
    """As few as fit in a call each."""
    batch: list[Json] = []
    room = PIECE_BYTES
    for request in requests:
        size = len(json.dumps(request))
        if batch and size > room:
            yield batch
            batch, room = [], PIECE_BYTES
        batch.append(request)
        room -= size
    if batch:
        yield batch
