"""Makes moto's DynamoDB safe for threads.

Left alone it loses updates, and a failed transaction rolls back other writers' items. Races between calls stay real.
"""

import threading
from functools import cache
from typing import Any

from moto.dynamodb.responses import DynamoHandler


@cache
def lock_dynamodb() -> None:
    """From now on moto serves one DynamoDB call at a time in this process, whether as a mock or as a server."""
    lock = threading.Lock()
    call_action = DynamoHandler.call_action

    def call_action_alone(handler: DynamoHandler) -> Any:
        with lock:
            return call_action(handler)

    DynamoHandler.call_action = call_action_alone  # type: ignore[method-assign]
