"""A Step Functions client that runs the stack's own definition on the virtual clock, and counts its transitions."""

import json
from collections.abc import Callable
from datetime import datetime
from typing import Any

from dev.emulator.state_machine import definition
from dev.emulator.virtual_time import Scheduler
from gamecore.clock import timestamp

from .prices import Usage

START_MS = 30

Json = dict[str, Any]


class MeteredTimer:
    def __init__(self, clock: Scheduler, usage: Usage, check: Callable[[Json], Json]) -> None:
        self._clock = clock
        self._usage = usage
        self._check = check
        self._definition = definition()

    def start_execution(self, **request: str) -> None:
        self._clock.spawn(self._execute, json.loads(request["input"]))
        self._clock.sleep(START_MS)

    def _execute(self, data: Json) -> None:
        started_at = timestamp(self._clock.now())
        self._usage["transitions"] += 2  # AWS's examples count the start and the end, as well as each state.
        name = self._definition["StartAt"]
        while True:
            state = self._definition["States"][name]
            self._usage["transitions"] += 1
            match state:
                case {"Type": "Wait"}:
                    wake_at = datetime.fromisoformat(_at(state["TimestampPath"], data)).timestamp() * 1000
                    self._clock.sleep(max(0, wake_at - self._clock.now()))
                    name = state["Next"]
                case {"Type": "Task", "Resource": str(resource)} if ":function:" in resource:
                    data, name = self._check({**data, "StartedAt": started_at}), state["Next"]
                case {"Type": "Choice"}:
                    name = next((rule["Next"] for rule in state["Choices"] if _holds(rule, data)), state["Default"])
                case {"Type": "Succeed"}:
                    return
                case _:
                    raise NotImplementedError(f"The cost model can't run the timer's state {name}.")


def _at(path: str, data: Json) -> Any:
    return data[path.removeprefix("$.")]


def _holds(rule: Json, data: Json) -> bool:
    value = _at(rule["Variable"], data)
    return bool(
        value == rule["BooleanEquals"] if "BooleanEquals" in rule else value >= rule["NumericGreaterThanEquals"]
    )
