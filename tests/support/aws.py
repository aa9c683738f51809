"""The DynamoDB store for tests, on moto."""

import uuid
from contextlib import contextmanager
from functools import cache

from moto.core.base_backend import BackendDict
from moto.server import ThreadedMotoServer

from croupier.server.template import create_table
from dev.emulator.credentials import dummy_credentials, mocked_aws
from dev.emulator.moto_lock import lock_dynamodb
from gamecore import aws
from gamecore.store.dynamodb import DynamoDbStore


@contextmanager
def dynamodb_store(clock):
    """A store on a fresh table. Its `client` is shared between tests, so unregister any hook that you add."""
    with mocked_aws():
        client, name = _dynamodb_client(), f"croupier-{uuid.uuid4()}"
        create_table(client, name)
        yield DynamoDbStore(client, name, clock)


@contextmanager
def moto_server():
    """Yields its URL. All of a process's servers share their data, so it leaves none."""
    lock_dynamodb()
    with dummy_credentials():
        moto = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
        moto.start()
        try:
            yield f"http://127.0.0.1:{moto.get_host_and_port()[1]}"
        finally:
            moto.stop()
            BackendDict.reset()


@cache
def _dynamodb_client():
    return aws.client("dynamodb")
