"""What a hand-in may use in one game. A bot that passes a limit loses that game."""

from dataclasses import dataclass

MAX_THREADS = 64
MAX_OPEN_FILES = 128


@dataclass(frozen=True)
class Limits:
    memory_mb: int = 512
    scratch_mb: int = 64  # Its /tmp, which is empty at the start of each game.
    output_kb: int = 1024  # All that it prints.
    game_time_s: int = 300  # All of a seat's moves together. A stack lowers it to fit every seat in a Lambda's 900 s.
