from threading import Event
from types import SimpleNamespace

import pytest

from gamecore.aws_hand_ins.runners import Runners
from gamecore.runner.remote.player import NoAnswer


def test_a_runner_that_hangs_is_not_waited_for():
    released = Event()
    runners = Runners(SimpleNamespace(invoke=lambda **_: released.wait()), "runner")
    try:
        with pytest.raises(NoAnswer):
            runners.call("tenant", {}, 0.01)
    finally:
        released.set()
