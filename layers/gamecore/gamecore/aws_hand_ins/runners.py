"""Calling the runner function."""

import json
from concurrent.futures import Future
from threading import Thread
from typing import Any

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from gamecore.aws import error_code
from gamecore.runner.faults import ArenaFault
from gamecore.runner.remote.player import NoAnswer, Throttled

RUNNER_CONFIG = Config(connect_timeout=5, read_timeout=400)  # `call` has a time limit of its own.


class Runners:
    def __init__(self, client: Any, function: str) -> None:
        self._client = client
        self._function = function

    def call(self, tenant: str, request: dict[str, Any], wait_s: float) -> bytes:
        """Raises Throttled, NoAnswer or ArenaFault."""
        reply: Future[bytes] = Future()

        def invoke() -> None:
            try:
                reply.set_result(self._invoke(tenant, json.dumps(request)))
            except Exception as error:
                reply.set_exception(error)

        Thread(target=invoke, daemon=True).start()  # Botocore's time limits are a client's, not a call's.
        try:
            return reply.result(wait_s)
        except TimeoutError:
            raise NoAnswer from None

    def _invoke(self, tenant: str, payload: str) -> bytes:
        try:
            response = self._client.invoke(FunctionName=self._function, TenantId=tenant, Payload=payload)
            body: bytes = response["Payload"].read()
        except ClientError as error:
            status = error.response["ResponseMetadata"]["HTTPStatusCode"]
            if status in (403, 404):
                raise ArenaFault(f"Lambda refused to run a bot: {error_code(error)}.") from None
            # What Lambda says at its cap on tenants is not documented. Like a network that is waking, it will pass.
            raise (Throttled if status == 429 else NoAnswer) from None
        except BotoCoreError:
            raise NoAnswer from None
        if "FunctionError" in response:
            raise NoAnswer
        return body
