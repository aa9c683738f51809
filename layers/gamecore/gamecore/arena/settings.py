"""What a host can choose. The defaults suit a laptop; the stack sets its own."""

from dataclasses import dataclass
from typing import Literal

NEVER = 10**15  # A timeout allowance for a process that can't know whether the arena was down.


@dataclass(frozen=True)
class Settings:
    registration: Literal["open", "invite"] = "open"
    max_sign_ups_per_hour: int = 2000
    max_live_games: int = 1000
    # Guests' games, started or not. 0 turns guests off; None leaves them two fifths of the live games.
    max_guest_games: int | None = None
    require_dice_secrets: bool = False
    max_held_wait_ms: int = 5000
    # For every bot's first move. Where functions are scarce, their cold starts turn away a crowd's first calls.
    min_start_grace_ms: int = 0
    account_cache_ms: int = 0
    timer_min_sleep_seconds: int = 0
    # How long a timeout waits for a move that arrived in time, and that another process has yet to write.
    timeout_allowance_ms: int = 0

    @property
    def guest_cap(self) -> int:
        return max(1, self.max_live_games * 2 // 5) if self.max_guest_games is None else self.max_guest_games
