"""Having the sweep run at a given time.

Each sweep is one short Step Functions execution, named for its time, and it asks for the next if there is more to do.
A name can be used only once, so however many callers ask for about the same time, there is one sweep.
"""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from botocore.exceptions import ClientError

from gamecore.arena.context import DAY_MS
from gamecore.aws import error_code, retrying
from gamecore.clock import Clock
from gamecore.timers.timestamps import wait_timestamp

_LONGEST_WAIT_MS = 300 * DAY_MS  # An execution may last a year.


class Schedule:
    def __init__(self, connect: Callable[[], Any], state_machine_arn: str, clock: Clock) -> None:
        self._client = cache(connect)
        self._state_machine_arn = state_machine_arn
        self._clock = clock

    def wake(self, at: int) -> None:
        """The work is yet to be committed. If that is slow, and the first sweep misses it, the second finds it."""
        at = max(at, self._clock.now())
        self.plan(at + 1000, 5000)
        self.plan(at + 40_000, 60_000)

    def plan(self, at: int, step_ms: int) -> None:
        """A sweep at the first multiple of `step_ms` from that time on."""
        now = self._clock.now()
        at = -(-min(max(at, now + 1000), now + _LONGEST_WAIT_MS) // step_ms) * step_ms
        payload = json.dumps({"WakeAt": wait_timestamp(at)})

        def attempt(in_doubt: bool) -> None:
            try:
                self._client().start_execution(stateMachineArn=self._state_machine_arn, name=f"at-{at}", input=payload)
            except ClientError as error:
                if error_code(error) != "ExecutionAlreadyExists":
                    raise

        retrying(self._clock, "Step Functions", attempt)
