"""Clients for AWS, and the one policy for retrying their calls. Importing this module imports botocore."""

import logging
import random
from collections.abc import Callable
from typing import Any, TypeVar

import botocore.session
from botocore import exceptions
from botocore.config import Config
from botocore.loaders import Loader

from gamecore.clock import Clock
from gamecore.store.base import Outage, Unavailable

T = TypeVar("T")

RETRY_FOR_MS = 2500
MAX_ATTEMPTS = 12
FIRST_PAUSE_MS = 20
LONGEST_PAUSE_MS = 400

# The service turned the request away for now, and did nothing. Names with no "Exception" include the reasons
# that a transaction was cancelled.
_CONTENDED = frozenset({"TransactionConflictException", "TransactionConflict", "TooManyUpdates"})
_THROTTLED = frozenset(
    {
        "ProvisionedThroughputExceededException",
        "ProvisionedThroughputExceeded",
        "RequestLimitExceeded",
        "ThrottlingException",
        "ThrottlingError",
        "TooManyRequestsException",
    }
)


class _OneServiceLoader(Loader):
    """Botocore looks in the folders of its 400 services before it loads one, twice for each client."""

    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def list_available_services(self, type_name: str) -> list[str]:
        return [self._service]


def client(service: str, endpoint_url: str | None = None, changes: Config | None = None) -> Any:
    """A low-level client, made without boto3, which would lengthen every cold start.

    It sends each request once. `retrying` does the resending, as a caller has to know when a reply was lost.
    """
    # Lambda gives the root logger the stack's log level, and at DEBUG botocore logs every item, seeds included.
    for library in ("botocore", "urllib3"):
        logging.getLogger(library).setLevel(logging.WARNING)
    session = botocore.session.get_session()
    session.register_component("data_loader", _OneServiceLoader(service))
    region = session.get_config_variable("region")
    config = Config(
        # A stalled request leaves time for a second try within a 3 s move clock. Emulators are slow, not stalled.
        connect_timeout=1,
        read_timeout=5 if endpoint_url else 1,
        retries={"mode": "standard", "total_max_attempts": 1},
        tcp_keepalive=True,
        region_name=region or ("us-east-1" if endpoint_url else None),
    )
    return session.create_client(service, endpoint_url=endpoint_url or None, config=config.merge(changes or Config()))


def error_code(error: exceptions.ClientError) -> str:
    return error.response.get("Error", {}).get("Code", "")


def is_busy(error: exceptions.ClientError) -> bool:
    return _has_code(error, _CONTENDED | _THROTTLED)


def _has_code(error: exceptions.ClientError, codes: frozenset[str]) -> bool:
    reasons = error.response.get("CancellationReasons", [])
    return error_code(error) in codes or any(reason.get("Code") in codes for reason in reasons)


def retrying(clock: Clock, service: str, attempt: Callable[[bool], T]) -> T:
    """Call `attempt` until the service answers it, or raise Unavailable.

    Its argument says whether an earlier attempt may have been carried out, its reply being lost.
    """
    give_up_at = clock.now() + RETRY_FOR_MS
    in_doubt = False
    for number in range(MAX_ATTEMPTS):
        failure: type[Unavailable] = Outage
        # Only an error's name is kept: its message and its response may quote an item.
        try:
            return attempt(in_doubt)
        except (exceptions.ConnectionError, exceptions.HTTPClientError) as error:
            fault = type(error).__name__
            in_doubt = True
        except exceptions.BotoCoreError as error:
            fault = type(error).__name__
            break
        except exceptions.ClientError as error:
            fault = error_code(error)
            if _has_code(error, _CONTENDED):
                failure = Unavailable
            if error.response["ResponseMetadata"]["HTTPStatusCode"] >= 500 or fault == "TransactionInProgressException":
                in_doubt = True
            elif not is_busy(error):
                break
        pause = min(FIRST_PAUSE_MS * 2**number, LONGEST_PAUSE_MS) * random.uniform(0.5, 1)
        if clock.now() + pause > give_up_at:
            break
        clock.sleep(pause)
    raise failure(f"{service} failed with {fault}.")
