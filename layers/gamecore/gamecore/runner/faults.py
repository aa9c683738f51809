"""The ways in which a bot loses a game without being beaten."""

from typing import Literal

FaultKind = Literal["crash", "timeout", "illegal_move"]


class Fault(Exception):
    """The message says what the bot did."""

    def __init__(self, kind: FaultKind, message: str) -> None:
        super().__init__(message)
        self.kind = kind
