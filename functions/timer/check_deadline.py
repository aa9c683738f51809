"""Ends and settles a game that nobody is reading, and says when to look again.

A failure is raised, so that the state machine tries again.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from gamecore import monitoring, wiring
from gamecore.arena.arena import Arena
from gamecore.store.base import Unavailable
from gamecore.timers.timestamps import wait_timestamp


def handler(event: Mapping[str, Any], context: object = None, arena: Arena | None = None) -> dict[str, Any]:
    with monitoring.hiding_secrets("CheckDeadline", Unavailable):
        started_at = round(datetime.fromisoformat(event["StartedAt"]).timestamp() * 1000)
        wake_at = (arena or wiring.lambda_arena()).deadlines.check(event["GameId"], started_at)
    if wake_at is None:
        return {"Done": True}
    # The result is the state machine's whole state, so it carries the count of checks along.
    checks = event.get("Checks", 0) + 1
    return {"Done": False, "GameId": event["GameId"], "WakeAt": wait_timestamp(wake_at), "Checks": checks}
