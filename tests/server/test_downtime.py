from contextlib import suppress
from math import inf
from types import SimpleNamespace

import pytest

from croupier.server.downtime import RESUME_EVERY_MS, TICK_MS, Downtime
from gamecore.outages.watched_store import WatchedStore
from gamecore.store.base import Outage, Unavailable
from tests.support.clock import FakeClock

START = 1_000_000


class Machine:
    """Only its wall clock moves, as when a lid is closed."""

    def __init__(self):
        self.clock, self.cpu_s, self.resumes = FakeClock(START), 0, 0
        self.while_resuming = lambda: None
        self.downtime = Downtime(self.clock, lambda: self.cpu_s)
        self.downtime.resume = self._resume

    def _resume(self, since):
        self.while_resuming()
        self.down_since = since
        self.resumes += 1

    def run(self, ms):
        for _ in range(ms // TICK_MS):
            self.clock.sleep(TICK_MS)
            self.downtime.tick()

    def freeze(self, ms):
        self.clock.sleep(ms)
        self.downtime.check()

    def use_store(self, get):
        with suppress(Unavailable):
            WatchedStore(SimpleNamespace(get=get), self.downtime, self.clock).get(None)

    @property
    def outcome(self):
        return self.downtime.lost_ms(START), self.resumes


@pytest.fixture
def machine():
    return Machine()


def fail(*_, kind=Outage):
    raise kind("The disk is full.")


@pytest.mark.parametrize(("ms", "outcome"), [(100, (0, 0)), (400, (400, 0)), (1000, (inf, 1)), (-5000, (0, 0))])
def test_a_freeze_is_made_good_by_its_length(machine, ms, outcome):
    machine.run(1000)
    machine.freeze(ms)
    assert machine.outcome == outcome
    machine.run(5000)
    assert machine.outcome == outcome


def test_the_resume_learns_when_a_freeze_began(machine):
    machine.run(1000)
    machine.freeze(12_000)
    assert machine.down_since == START + 1000


def test_a_heavy_request_buys_no_time(machine):
    machine.cpu_s += 3
    machine.freeze(3000)
    assert machine.outcome == (0, 0)


@pytest.mark.parametrize("trouble", ["a long line", "contention"])
def test_a_crowd_at_the_store_buys_no_time(machine, trouble):
    machine.use_store(lambda _: machine.run(3000) if trouble == "a long line" else fail(kind=Unavailable))
    machine.run(1000)
    assert machine.outcome == (0, 0)


def test_an_outage_lasts_until_the_store_takes_the_resume(machine):
    machine.while_resuming = fail
    machine.run(100)
    machine.use_store(fail)
    machine.run(5000)
    assert (machine.downtime.store_failure, machine.resumes) == ("The disk is full.", 0)
    assert machine.downtime.lost_ms(machine.clock.now() - 2 * RESUME_EVERY_MS) == inf
    machine.while_resuming = lambda: None
    machine.run(RESUME_EVERY_MS)
    recovered_at = machine.clock.now()
    machine.run(5000)
    assert (machine.downtime.store_failure, machine.resumes, machine.downtime.lost_ms(recovered_at)) == (None, 1, 0)
    assert machine.down_since == START + 100


def test_a_slow_resume_calls_for_no_other(machine):
    machine.while_resuming = lambda: machine.clock.sleep(3000)
    machine.freeze(2000)
    machine.run(5000)
    assert machine.resumes == 1
