"""The one place that reads a Lambda function's settings and builds its arena."""

import gc
import os
from collections.abc import Mapping
from dataclasses import fields
from functools import cache

from gamecore.arena.accounts.bots import Bot
from gamecore.arena.lobby.offers import Ticket
from gamecore.kit.validation import adapter
from gamecore.referee.game import Game

from . import IN_LAMBDA, monitoring
from .arena.arena import Arena
from .arena.settings import Settings
from .clock import SystemClock


def read_settings(environment: Mapping[str, str]) -> Settings:
    """Each setting comes from CROUPIER_<ITS_NAME>, where that is set and not empty."""
    values = {setting.name: environment.get(f"CROUPIER_{setting.name.upper()}") for setting in fields(Settings)}
    settings: Settings = adapter(Settings).validate_python({name: value for name, value in values.items() if value})
    return settings


def aws_arena(environment: Mapping[str, str]) -> Arena:
    """An arena on DynamoDB and Step Functions, or on an emulator of both at CROUPIER_ENDPOINT."""
    # The local server runs the same handlers with an arena of its own, and needs no botocore.
    from . import aws
    from .outages.parameter_store import ParameterOutages
    from .store.dynamodb import DynamoDbStore
    from .timers.step_functions import StepFunctionsTimers

    endpoint = environment.get("CROUPIER_ENDPOINT")
    if environment.get("AWS_SAM_LOCAL") and not endpoint:
        raise RuntimeError("Without CROUPIER_ENDPOINT, `sam local` would use real AWS. See `scripts/sam-local --help`.")
    clock, settings = SystemClock(), read_settings(environment)
    store = DynamoDbStore(aws.client("dynamodb", endpoint), environment["CROUPIER_TABLE"], clock)
    timers = StepFunctionsTimers(
        lambda: aws.client("stepfunctions", endpoint),
        environment["CROUPIER_STATE_MACHINE"],
        clock,
        min_sleep_ms=1000 * settings.timer_min_sleep_seconds,
    )
    outages = ParameterOutages(lambda: aws.client("ssm", endpoint), environment["CROUPIER_OUTAGE_PARAMETER"], clock)
    return Arena(store, timers, clock, settings, count=monitoring.count, outages=outages)


@cache
def lambda_arena() -> Arena:
    return aws_arena(os.environ)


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
