"""Logs and metrics. Nothing that a client sent, and no error's message, goes into either: they may hold secrets.

Most calls write neither, so Powertools is imported only by one that does.
"""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aws_lambda_powertools import Logger

# Powertools wraps this logger. Until then it has the root logger's level, which Lambda sets to the stack's.
_PLAIN_LOGGER = logging.getLogger("croupier")


@cache
def logger() -> "Logger":
    from aws_lambda_powertools import Logger

    # Or a line that can't be written would put the error being handled, message and all, on standard error.
    logging.raiseExceptions = False
    # Lambda's filter reads a line's level only if its time is in this form.
    return Logger(service=_PLAIN_LOGGER.name, use_rfc3339=True)


def log_answer(call: str, status: int) -> None:
    if _PLAIN_LOGGER.isEnabledFor(logging.DEBUG):
        logger().debug("Answered", extra={"call": call, "status": status})


def log_failure(call: str, error: Exception) -> None:
    frames = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in traceback.extract_tb(error.__traceback__)]
    logger().error("Unexpected failure", extra={"call": call, "error": type(error).__name__, "frames": frames})


class Failed(Exception):
    """Stands in for an error whose message may quote a running game."""


@contextmanager
def hiding_secrets(call: str, *harmless: type[Exception]) -> Iterator[None]:
    """For a function that fails by raising, as Lambda logs what is raised. Only a harmless error keeps its message."""
    try:
        yield
    except harmless as error:
        raise error from None
    except Exception as error:
        log_failure(call, error)
        raise Failed(type(error).__name__) from None


def count(metric: str) -> None:
    from aws_lambda_powertools.metrics import MetricUnit, single_metric

    with single_metric(name=metric, unit=MetricUnit.Count, value=1, namespace="Croupier"):
        pass
