"""The stack's own store, on a stand-in for DynamoDB."""

import os
from contextlib import suppress

from botocore.exceptions import BotoCoreError, ClientError

from gamecore import aws
from gamecore.clock import Clock
from gamecore.errors import CroupierError
from gamecore.store.dynamodb import DynamoDbStore

from .dummy_aws import DUMMY_KEYS, NO_METADATA
from .template import create_table

TABLE = "croupier"


def open_store(endpoint: str, clock: Clock) -> DynamoDbStore:
    """Makes the table if it is not there."""
    if not endpoint.startswith(("http://", "https://")):
        raise CroupierError(f"--dynamodb-endpoint takes a URL like http://127.0.0.1:5000, not {endpoint!r}.")
    os.environ.update(NO_METADATA)
    if not all(map(os.environ.get, DUMMY_KEYS)):
        os.environ.update(DUMMY_KEYS)
    try:
        client = aws.client("dynamodb", endpoint)
        with suppress(client.exceptions.ResourceInUseException):
            create_table(client, TABLE)
    except (BotoCoreError, ClientError, ValueError) as error:
        raise _unusable(endpoint, error) from None
    return DynamoDbStore(client, TABLE, clock)


def has_partitions(endpoint: str, prefix: str) -> bool:
    """For a table that `open_store` has opened."""
    scan = aws.client("dynamodb", endpoint).get_paginator("scan")
    try:
        return any(
            item["pk"]["S"].startswith(prefix)
            for page in scan.paginate(TableName=TABLE, ProjectionExpression="pk")
            for item in page["Items"]
        )
    except (BotoCoreError, ClientError) as error:
        raise _unusable(endpoint, error) from None


def _unusable(endpoint: str, error: Exception) -> CroupierError:
    return CroupierError(f"Can't use DynamoDB at {endpoint}: {str(error).splitlines()[0]}")
