"""A bot pays for its own time, and not for the machine's."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from gamecore.runner.sandbox.launcher import Sandbox
from tests.support.hand_in_games import play

pytestmark = pytest.mark.slow

THINKS = """
import time
def first_move():
    until = time.process_time() + {}
    while time.process_time() < until: pass
"""
THINKS_IN_THREADS = """
import hashlib, threading
def work():
    while True: hashlib.sha256(bytes(1 << 20))
def first_move():
    for _ in range(8): threading.Thread(target=work, daemon=True).start()
    work()
"""


@pytest.fixture(scope="module")
def busy_sandbox():
    """Its bots get a sixth of a core at most."""
    cores = os.sched_getaffinity(0)
    with ExitStack() as undo:
        sandbox = undo.enter_context(Sandbox())
        undo.callback(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {min(cores)})
        for _ in range(5):
            hog = subprocess.Popen([sys.executable, "-Sc", "while True: pass"], start_new_session=True)
            undo.callback(undo.enter_context(hog).kill)
        yield sandbox


def test_a_busy_machine_costs_no_game(busy_sandbox, new_bot):
    _, (thinker, _) = play([new_bot(THINKS.format(0.5)), new_bot()], busy_sandbox.launch, game_time_s=1)
    assert thinker.fault is None
    assert 450 < thinker.times_ms[0] < 1250


@pytest.mark.parametrize("code", [THINKS.format(5), THINKS_IN_THREADS, "import time\ndef first_move(): time.sleep(99)"])
def test_it_excuses_none_of_a_bots_own_time(busy_sandbox, new_bot, code):
    _, (slow, _) = play([new_bot(code), new_bot()], busy_sandbox.launch, game_time_s=1)
    assert "limit of 1 s" in slow.fault.reason
