"""The one place that reads a Lambda function's settings and builds its arena."""

import gc
import os
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING

from gamecore.arena.accounts.bots import Bot
from gamecore.arena.lobby.offers import Ticket
from gamecore.kit.validation import adapter
from gamecore.referee.game import Game

from . import IN_LAMBDA, monitoring
from .arena.arena import Arena
from .arena.settings import Settings
from .clock import Clock, SystemClock

if TYPE_CHECKING:
    from .aws_hand_ins.backend import Connect, StackBackend
    from .aws_hand_ins.referee import Referee
    from .aws_hand_ins.sweep import Sweep


def read_settings(environment: Mapping[str, str]) -> Settings:
    """Each setting comes from CROUPIER_<ITS_NAME>, where that is set and not empty."""
    values = {setting.name: environment.get(f"CROUPIER_{setting.name.upper()}") for setting in fields(Settings)}
    settings: Settings = adapter(Settings).validate_python({name: value for name, value in values.items() if value})
    return settings


def connector(environment: Mapping[str, str]) -> "Connect":
    """For AWS, or for an emulator of it at CROUPIER_ENDPOINT."""
    # The local server runs the same handlers with an arena of its own, and needs no botocore.
    from . import aws

    endpoint = environment.get("CROUPIER_ENDPOINT")
    if environment.get("AWS_SAM_LOCAL") and not endpoint:
        raise RuntimeError("Without CROUPIER_ENDPOINT, `sam local` would use real AWS. See `scripts/sam-local --help`.")
    return lambda service, changes: aws.client(service, endpoint, changes)


def aws_arena(environment: Mapping[str, str], connect: "Connect | None" = None, clock: Clock | None = None) -> Arena:
    """An arena on DynamoDB and Step Functions."""
    from .outages.parameter_store import ParameterOutages
    from .store.dynamodb import DynamoDbStore
    from .timers.step_functions import StepFunctionsTimers

    connect, clock, settings = connect or connector(environment), clock or SystemClock(), read_settings(environment)
    store = DynamoDbStore(connect("dynamodb", None), environment["CROUPIER_TABLE"], clock)
    timers = StepFunctionsTimers(
        lambda: connect("stepfunctions", None),
        environment["CROUPIER_STATE_MACHINE"],
        clock,
        min_sleep_ms=1000 * settings.timer_min_sleep_seconds,
    )
    outages = ParameterOutages(lambda: connect("ssm", None), environment["CROUPIER_OUTAGE_PARAMETER"], clock)
    # Only the functions that need a backend are told of the bucket.
    backend = _backend(environment, connect, clock) if environment.get("CROUPIER_BUCKET") else None
    return Arena(store, timers, clock, settings, count=monitoring.count, outages=outages, backend=backend)


def aws_sweep(environment: Mapping[str, str], connect: "Connect", arena: Arena) -> "Sweep":
    from .aws_hand_ins.sweep import Sweep

    return Sweep(
        arena,
        _backend(environment, connect, arena.clock),
        connect("sqs", None),
        connect("lambda", None),
        environment["CROUPIER_QUEUE"],
        environment["CROUPIER_TRIGGER"],
        environment["CROUPIER_REFEREE"],
        int(environment["CROUPIER_MAX_HAND_IN_GAMES"]),
    )


def aws_referee(environment: Mapping[str, str], connect: "Connect", arena: Arena) -> "Referee":
    from .aws_hand_ins.referee import Referee
    from .aws_hand_ins.runners import RUNNER_CONFIG, Runners

    return Referee(
        arena,
        _backend(environment, connect, arena.clock),
        Runners(connect("lambda", RUNNER_CONFIG), environment["CROUPIER_RUNNER"]),
        int(environment["CROUPIER_RUNNER_MEMORY_MB"]),
        {"the API": environment["CROUPIER_API_URL"], "the table": environment["CROUPIER_TABLE_URL"]},
    )


def _backend(environment: Mapping[str, str], connect: "Connect", clock: Clock) -> "StackBackend":
    from .aws_hand_ins.backend import StackBackend

    bucket, sweeps, verdict = (environment[f"CROUPIER_{name}"] for name in ("BUCKET", "SWEEPS", "VERDICT"))
    return StackBackend(connect, bucket, sweeps, verdict, clock)


@cache
def lambda_arena() -> Arena:
    return aws_arena(os.environ)


@cache
def lambda_sweep() -> "Sweep":
    return aws_sweep(os.environ, connector(os.environ), lambda_arena())


@cache
def lambda_referee() -> "Referee":
    return aws_referee(os.environ, connector(os.environ), lambda_arena())


def _start_up() -> None:
    """Before Lambda's first call, so that a wrong setting stops the function with its cause in the log."""
    lambda_arena()
    # Nearly every call reads these, and a call gets only the processor share that its memory buys.
    for kind in (Bot, Ticket, Game):
        adapter(kind)
    gc.freeze()
    gc.set_threshold(2000)  # Python 3.13's own.


if IN_LAMBDA:
    _start_up()
