"""What every part of the arena is given."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from random import Random

from gamecore.arena.storage.database import Database
from gamecore.clock import Clock
from gamecore.outages.memory import MemoryOutages
from gamecore.referee.house import HouseMove
from gamecore.timers.base import Timers

from .hand_ins.backend import Backend
from .settings import Settings

DAY_MS = 86_400_000

ARRIVAL = ContextVar[int]("arrival")  # When the call that is being answered reached the gateway.


@dataclass(frozen=True)
class Context:
    db: Database
    timers: Timers
    outages: MemoryOutages
    clock: Clock
    entropy: Random
    settings: Settings
    count: Callable[[str], None]  # Adds one to a metric.
    house_move: HouseMove
    backend: Backend  # For hand-ins.

    def hold_until(self, wait_ms: int) -> int:
        return self.clock.now() + min(wait_ms, self.settings.max_held_wait_ms)
