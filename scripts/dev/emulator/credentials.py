"""moto in this process, and credentials that open nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from moto import mock_aws

from .moto_lock import lock_dynamodb

DUMMY_ENVIRONMENT = {
    "AWS_ACCESS_KEY_ID": "testing",
    "AWS_SECRET_ACCESS_KEY": "testing",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "AWS_EC2_METADATA_DISABLED": "true",
    "SAM_CLI_TELEMETRY": "0",
}


@contextmanager
def dummy_credentials() -> Iterator[None]:
    """Hides the developer's own AWS settings too: AWS_ENDPOINT_URL, for one, would lead past moto."""
    others = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
    with patch.dict(os.environ, others | DUMMY_ENVIRONMENT, clear=True):
        yield


@contextmanager
def mocked_aws(config: Any = None) -> Iterator[None]:
    lock_dynamodb()
    with dummy_credentials(), mock_aws(config=config):
        yield
