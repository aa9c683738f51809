"""The promises that every game keeps. `croupier check-game` tries them, with no development tool installed."""

from .checks import SPECTATOR, Checks, Viewer
from .playout import Action, Playout
from .suite import PROMISES, broken_promises, each_promise, try_promise
from .trial import Trial

__all__ = [
    "PROMISES",
    "SPECTATOR",
    "Action",
    "Checks",
    "Playout",
    "Trial",
    "Viewer",
    "broken_promises",
    "each_promise",
    "try_promise",
]
