"""What lies round the handlers, with its faults: the network, Lambda's instances and slots, the store and timers."""

import json
import logging
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from math import inf
from random import Random
from unittest.mock import patch

from greenlet import getcurrent

from dev.emulator.virtual_time import Scheduler
from gamecore import monitoring
from gamecore.arena.arena import Arena
from gamecore.aws import RETRY_FOR_MS
from gamecore.outages.parameter_store import ParameterOutages
from gamecore.store.base import Outage, Unavailable
from gamecore.store.dynamodb import DynamoDbStore
from tests.simulation.memory_store import MemoryStore
from tests.support.world import event

INSTANCES = 3  # Each has caches of its own.


@dataclass(frozen=True)
class Conditions:
    """A duration is drawn evenly from its range. A fault's figure is its chance at each opportunity."""

    network_ms: tuple = (0, 20)  # Each way.
    handler_ms: tuple = (0, 2)
    read_ms: tuple = (0, 8)
    write_ms: tuple = (0, 16)
    start_timer_ms: tuple = (0, 30)
    resend_ms: tuple = (20, 200)
    cold_start_ms: tuple = (500, 2500)
    slots: float = inf
    failure: type = Outage  # Or Unavailable, as when callers keep getting in each other's way.

    dropped_request: float = 0
    repeated_request: float = 0
    lost_reply: float = 0
    cold_start: float = 0
    stall: float = 0
    outage: float = 0
    failed_read: float = 0
    failed_write: float = 0
    failure_after_write: float = 0
    crash_before_write: float = 0
    crash_after_write: float = 0
    early_timer: float = 0
    late_timer: float = 0
    doubled_timer: float = 0


@dataclass
class Call:
    """One run of a function. `reply` stays None if it crashes."""

    function: str
    sent: dict
    arrived_at: int
    status: int | None = None
    text: str = ""
    reply: dict | None = None
    ended_at: float = inf
    failure: type | None = None  # Of the store or the timers, if it met one.
    moves: list = field(default_factory=list)  # The ledger's note of those that this call committed.
    has_written: bool = False

    @property
    def met_outage(self):
        return self.failure is not None


class Crash(BaseException):
    """The function's process dies, so no handler can catch it."""


class Cloud:
    def __init__(self, seed, conditions, settings):
        self.conditions = conditions
        self.clock, self.luck, self.memory = Scheduler(), Random(seed), MemoryStore()
        self.seen = Counter()  # What happened, by name.
        self.on_commit = lambda writes, call: None
        self.on_call = lambda call: None
        self.calls = []  # Every one that Lambda has run, or is running.
        self.parameter = _Parameter(self)
        self.troubled_at = 0  # When the table last failed or stalled.
        self._down_until = 0
        self._settings = settings
        self._entropy = Random(f"arena {seed}")
        self._instances = [self.new_arena() for _ in range(INSTANCES)]
        self._running = {}

    def new_arena(self):
        outages = ParameterOutages(lambda: self.parameter, "outage", self.clock)
        return Arena(_Store(self), _Timers(self), self.clock, self._settings, entropy=self._entropy, outages=outages)

    def run(self, at_most_ms=3_600_000):
        with _unlogged():
            self.clock.run(at_most_ms)

    def ask(self, function, fields, **parts):
        """A client's request, sent again until it is answered. `function` is a module under functions/."""
        while True:
            call = self._send(function, fields, parts)
            if call and call.status not in (None, 503):
                return call.reply
            self.pause(self.conditions.resend_ms)

    def pause(self, range_ms):
        self.clock.sleep(self.luck.uniform(*range_ms))

    def strikes(self, fault):
        struck = self.luck.random() < getattr(self.conditions, fault)
        if struck:
            self.seen[fault] += 1
        return struck

    def in_a_slot(self, call, work):
        """Run `work(arena)` as Lambda would. False if there was no free slot."""
        if len(self._running) >= self.conditions.slots:
            self.seen["no_free_slot"] += 1
            return False
        instance = self.luck.randrange(INSTANCES)
        self._running[getcurrent()] = call
        self.calls.append(call)
        try:
            if self.is_cold(call):
                self.pause(self.conditions.cold_start_ms)
                self._instances[instance] = self.new_arena()
            self.pause(self.conditions.handler_ms)
            work(self._instances[instance])
        except Crash:
            self._instances[instance] = self.new_arena()
        del self._running[getcurrent()]
        call.ended_at = self.clock.now()
        return True

    def is_cold(self, call):
        return self.strikes("cold_start")

    def read(self, action):
        self._travel(self.conditions.read_ms)
        self._fail_at("failed_read")
        return action()

    def write(self, action, range_ms):
        self._travel(range_ms)
        self._fail_at("failed_write")
        if self.strikes("crash_before_write"):
            raise Crash
        result = action()
        if self.strikes("crash_after_write"):
            raise Crash
        self._fail_at("failure_after_write")
        return result

    def commit(self, writes):
        versions = self.memory.commit(writes)
        try:
            self.on_commit(writes, self._running.get(getcurrent()))
        except Exception as error:
            self.clock.abort(error)
        return versions

    def _travel(self, range_ms):
        if self.strikes("outage"):
            self._down_until = self.clock.now() + self.luck.uniform(1000, 15_000)
        if self.clock.now() < self._down_until:
            self.clock.sleep(RETRY_FOR_MS)
            self._fail(Outage)
        if self.strikes("stall"):
            self.pause((100, RETRY_FOR_MS))
            self.troubled_at = self.clock.now()
        self.pause(range_ms)

    def _fail_at(self, fault):
        if self.strikes(fault):
            self._fail(self.conditions.failure)

    def _fail(self, failure):
        if call := self._running.get(getcurrent()):
            call.failure = failure
        if failure is Outage:
            self.troubled_at = self.clock.now()
        raise failure

    def _send(self, function, fields, parts):
        self.pause(self.conditions.network_ms)
        if self.strikes("repeated_request"):
            delay = self.luck.choice((0, 10, 300, 5000)) * self.luck.random()
            self.clock.spawn(self._deliver, function, fields, parts, after_ms=delay)
        call = None if self.strikes("dropped_request") else self._deliver(function, fields, parts)
        self.pause(self.conditions.network_ms)
        return None if self.strikes("lost_reply") else call

    def _deliver(self, function, fields, parts):
        call = Call(function, fields or parts.get("path_parameters") or {}, self.clock.now())

        def work(arena):
            sent = event(fields, **parts)
            sent["requestContext"]["timeEpoch"] = call.arrived_at
            response = import_module(f"functions.{function}").handler(sent, None, arena)
            call.status, call.text = response["statusCode"], response["body"]
            call.reply = json.loads(call.text)

        if self.in_a_slot(call, work):
            self.seen["requests"] += 1
            self.on_call(call)
        return call


class _Store:
    """Every call takes time, so other tasks get in between any two."""

    def __init__(self, cloud):
        self._cloud, self._clock, self._memory = cloud, cloud.clock, cloud.memory

    def get(self, key):
        return self._cloud.read(lambda: self._memory.get(key))

    def query(self, *args, **options):
        return self._cloud.read(lambda: self._memory.query(*args, **options))

    def count(self, *args):
        return self._cloud.read(lambda: self._memory.count(*args))

    def commit(self, writes):
        return self._cloud.write(lambda: self._cloud.commit(writes), self._cloud.conditions.write_ms)

    wait = DynamoDbStore.wait  # It polls through `get`, at the deployed pace.


class _Parameter:
    """Systems Manager's client, for the one parameter."""

    def __init__(self, cloud):
        self._cloud, self.last_outage = cloud, 0

    def put_parameter(self, **request):
        self._cloud.pause((10, 60))
        self.last_outage = int(request["Value"])

    def get_parameter(self, **_):
        self._cloud.pause((10, 60))
        return {"Parameter": {"Value": str(self.last_outage)}}


class _Timers:
    """The state machine: wait, check, and go round again until the check says that there is no more to do."""

    def __init__(self, cloud):
        self._cloud, self._clock = cloud, cloud.clock

    def start(self, game_id, wake_at):
        def begin():
            self._cloud.seen["timers"] += 1
            for _ in range(1 + self._cloud.strikes("doubled_timer")):
                self._clock.spawn(self._execute, game_id, wake_at, self._clock.now())

        self._cloud.write(begin, self._cloud.conditions.start_timer_ms)

    def _execute(self, game_id, wake_at, started_at):
        cloud = self._cloud

        def check(arena):
            nonlocal wake_at
            try:
                wake_at = arena.deadlines.check(game_id, started_at)
            except Unavailable:
                cloud.seen["failed_check"] += 1

        # A check that fails, crashes or finds no slot leaves `wake_at` as it was, and so is retried.
        while wake_at is not None:
            wait = max(wake_at - self._clock.now(), 100)
            if cloud.strikes("early_timer"):
                wait *= cloud.luck.random()
            elif cloud.strikes("late_timer"):
                wait += cloud.luck.uniform(0, 20_000)
            self._clock.sleep(wait)
            cloud.in_a_slot(Call("timer", {}, self._clock.now()), check)


@contextmanager
def _unlogged():
    """Outages are expected, and what would be a 500 ends the run with its own traceback."""

    def raise_again(call, error):
        raise error

    silent = logging.Logger("simulation", logging.CRITICAL)
    with patch.object(monitoring, "logger", lambda: silent), patch.object(monitoring, "log_failure", raise_again):
        yield
