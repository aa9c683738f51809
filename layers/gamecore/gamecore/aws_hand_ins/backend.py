"""The arena's backend on a stack."""

from collections.abc import Callable
from typing import Any

from botocore.config import Config

from gamecore.arena.refusals import HandInsOff
from gamecore.clock import Clock

from .files import S3_CONFIG, S3Files
from .schedule import Schedule
from .verdict import Verdict

Connect = Callable[[str, Config | None], Any]  # Makes a client for a service, with these changes to its settings.

_OFF = "This arena does not take hand-ins. Its host can deploy it with HandIns=on."


class StackBackend:
    """With no sweeps, hand-ins are off. The zips that it took while they were on can still be read."""

    def __init__(self, connect: Connect, bucket: str, sweeps_arn: str | None, parameter: str, clock: Clock) -> None:
        self.files = S3Files(lambda: connect("s3", S3_CONFIG), bucket, clock)
        self.schedule = Schedule(lambda: connect("stepfunctions", None), sweeps_arn or "", clock)
        self.verdict = Verdict(lambda: connect("ssm", None), parameter, clock)
        self._is_on = bool(sweeps_arn)
        self._clock = clock

    def require_sandbox(self) -> None:
        if not self._is_on:
            raise HandInsOff(_OFF)
        if objection := self.verdict.objection():
            self.wake(self._clock.now())  # The sweep has the probe run.
            raise HandInsOff(objection)

    def wake(self, at: int) -> None:
        if not self._is_on:
            raise HandInsOff(_OFF)
        self.schedule.wake(at)
