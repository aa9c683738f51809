"""The ways in which a bot loses a game without being beaten."""

import json
from collections.abc import Mapping
from typing import Literal

from gamecore.errors import CroupierError

FaultKind = Literal["crash", "timeout", "illegal_move"]


class Fault(Exception):
    """The message says what the bot did."""

    def __init__(self, kind: FaultKind, message: str, traceback: str = "") -> None:
        super().__init__(message)
        self.kind = kind
        self.traceback = traceback  # Only from a bot at a terminal. Any other's is in its output.

    def naming(self, bot: str) -> str:
        return str(self) if bot in str(self) else f"{bot}: {self}"


def refused_move(fields: Mapping[str, object], why: str) -> Fault:
    sent = json.dumps({name: value for name, value in fields.items() if value is not None})
    return Fault("illegal_move", f"It sent {sent[:200]}. {why}")


class ArenaFault(CroupierError):
    """The trouble is not the bot's, so its game has no result and should be played again."""
