"""moto in this process, and credentials that open nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from croupier.server.dummy_aws import DUMMY_KEYS, NO_METADATA

DUMMY_ENVIRONMENT = {
    **DUMMY_KEYS,
    **NO_METADATA,
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "SAM_CLI_TELEMETRY": "0",
}


def hide_aws_account() -> None:
    """All the developer's own AWS settings go: AWS_ENDPOINT_URL, for one, would lead past moto."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update(DUMMY_ENVIRONMENT)


@contextmanager
def dummy_credentials() -> Iterator[None]:
    with patch.dict(os.environ):
        hide_aws_account()
        yield


@contextmanager
def mocked_aws(config: Any = None) -> Iterator[None]:
    from moto import mock_aws  # It takes a second to import.

    from .moto_lock import lock_dynamodb

    lock_dynamodb()
    with dummy_credentials(), mock_aws(config=config):
        yield
