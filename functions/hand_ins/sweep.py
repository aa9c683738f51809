"""Sends the referee the checks and games that are due. A failure is raised, so that the state machine tries again."""

from gamecore import monitoring, wiring
from gamecore.aws_hand_ins.sweep import Sweep
from gamecore.store.base import Unavailable


def handler(event: object, context: object = None, sweep: Sweep | None = None) -> None:
    with monitoring.hiding_secrets("Sweep", Unavailable):
        (sweep or wiring.lambda_sweep()).run()
