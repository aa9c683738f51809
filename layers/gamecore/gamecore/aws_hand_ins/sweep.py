"""Sending the referee what is due. It remembers nothing: a job that nobody has claimed is simply sent again."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from botocore.exceptions import ClientError

from gamecore.arena.arena import Arena
from gamecore.arena.hand_ins.claims import Claim
from gamecore.arena.hand_ins.versions import Check
from gamecore.aws import error_code, retrying

from .backend import StackBackend
from .messages import PROBE, message_of

BUSY_STEP_MS, STALLED_STEP_MS = 15_000, 60_000
ROUNDS_QUEUED = 10  # The queue is filled with this many games for each that may run at once.
_BATCH = 10


def checks_at_once(games_at_once: int) -> int:
    return max(1, games_at_once // 4)


@dataclass(frozen=True)
class Sweep:
    arena: Arena
    backend: StackBackend
    sqs: Any
    lambdas: Any
    queue_url: str
    trigger_id: str  # Of the queue's event source mapping.
    referee: str
    games_at_once: int

    def run(self) -> None:
        """Raises Unavailable, and may then be run again."""
        jobs, again_at = self.arena.jobs.due()
        claims, now = self.arena.claims.all(), self.arena.clock.now()
        checks = [message_of(job) for job in jobs if isinstance(job, Check)]
        games = [message_of(job) for job in jobs if not isinstance(job, Check)]
        if self.backend.verdict.objection():
            checks, games = [PROBE], []

        def unclaimed(messages: Sequence[str]) -> list[str]:
            return [message for message in messages if claims.get(message, Claim()).until <= now]

        running = {message for message, claim in claims.items() if claim.is_running and claim.until > now}
        room = checks_at_once(self.games_at_once) - len(running.intersection(checks))
        for message in unclaimed(checks)[: max(0, room)]:
            payload = json.dumps({"Records": [{"body": message}]})
            self._call(self.lambdas.invoke, FunctionName=self.referee, InvocationType="Event", Payload=payload)
        if not self._has_trigger(on=bool(games)):
            again_at = now
        self._fill_queue(unclaimed(games))
        if again_at is not None:
            # It is stalled while the arena is paused, or while all that is due has failed and waits for its next try.
            is_busy = bool(running) or bool(unclaimed(checks + games))
            self.backend.schedule.plan(again_at, BUSY_STEP_MS if is_busy else STALLED_STEP_MS)

    def _fill_queue(self, messages: Sequence[str]) -> None:
        """Only once it is empty, as a game that is still in it looks the same as one that was lost."""
        if not messages:
            return
        count = "ApproximateNumberOfMessages"
        found = self._call(self.sqs.get_queue_attributes, QueueUrl=self.queue_url, AttributeNames=[count])
        if not int(found["Attributes"][count]):
            messages = messages[: ROUNDS_QUEUED * self.games_at_once]
            for start in range(0, len(messages), _BATCH):
                entries = [{"Id": str(at), "MessageBody": body} for at, body in enumerate(messages[start:][:_BATCH])]
                self._call(self.sqs.send_message_batch, QueueUrl=self.queue_url, Entries=entries)

    def _has_trigger(self, *, on: bool) -> bool:
        """If it is not yet so, this sets about it. A trigger that is on polls its queue, and each poll is billed."""
        state = self._call(self.lambdas.get_event_source_mapping, UUID=self.trigger_id)["State"]
        if state == ("Disabled" if on else "Enabled"):
            self._call(self.lambdas.update_event_source_mapping, UUID=self.trigger_id, Enabled=on)
        return bool(state == ("Enabled" if on else "Disabled"))

    def _call(self, operation: Any, **request: object) -> Mapping[str, Any]:
        def attempt(in_doubt: bool) -> Mapping[str, Any]:
            try:
                reply: Mapping[str, Any] = operation(**request)
            except ClientError as error:
                if error_code(error) != "ResourceInUseException":  # Another sweep is changing the trigger.
                    raise
                return {}
            return reply

        return retrying(self.arena.clock, operation.__name__, attempt)
