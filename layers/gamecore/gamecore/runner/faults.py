"""The ways in which a bot loses a game without being beaten."""

from typing import Literal

from gamecore.errors import CroupierError

FaultKind = Literal["crash", "timeout", "illegal_move"]


class Fault(Exception):
    """The message says what the bot did."""

    def __init__(self, kind: FaultKind, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class ArenaFault(CroupierError):
    """The trouble is not the bot's, so its game has no result and should be played again."""
