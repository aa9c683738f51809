"""Runs one check or game. A failure is raised, so that a game's message goes to the dead-letter queue."""

from collections.abc import Mapping
from typing import Any, Protocol

from gamecore import monitoring, wiring
from gamecore.aws_hand_ins.referee import Referee
from gamecore.runner.faults import ArenaFault
from gamecore.store.base import Unavailable


class _Context(Protocol):
    def get_remaining_time_in_millis(self) -> int: ...


def handler(event: Mapping[str, Any], context: _Context, referee: Referee | None = None) -> None:
    with monitoring.hiding_secrets("Referee", Unavailable, ArenaFault):
        [record] = event["Records"]
        (referee or wiring.lambda_referee()).run(record["body"], context.get_remaining_time_in_millis())
