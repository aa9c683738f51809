"""The DynamoDB store for tests, on moto."""

import uuid
from contextlib import contextmanager
from functools import cache

from croupier.server.template import create_table
from dev.emulator.credentials import mocked_aws
from gamecore import aws
from gamecore.store.dynamodb import DynamoDbStore


@contextmanager
def dynamodb_store(clock):
    """A store on a fresh table. Its `client` is shared between tests, so unregister any hook that you add."""
    with mocked_aws():
        client, name = _dynamodb_client(), f"croupier-{uuid.uuid4()}"
        create_table(client, name)
        yield DynamoDbStore(client, name, clock)


@cache
def _dynamodb_client():
    return aws.client("dynamodb")
