"""House bots think in a worker, unless they answer sooner than it could."""

import time
from collections import defaultdict
from contextlib import suppress

from gamecore.kit.state import AnyState, Move
from gamecore.referee.house import house_move

from .worker import NoAnswer, Worker

QUICK_S = 0.001
_LATEST_WEIGHT = 0.1


class HouseMoves:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._usual_s: defaultdict[tuple[str, str], float] = defaultdict(float)  # Of each bot at each game.

    def __call__(self, name: str, state: AnyState, seat: int, move_number: int) -> Move:
        bot, found = (name, state.game), None
        if self._usual_s[bot] > QUICK_S:
            with suppress(NoAnswer):  # The game must go on, even if that holds up the others.
                found = self._worker.call(_timed_move, name, state, seat, move_number)
        move, took_s = found or _timed_move(name, state, seat, move_number)
        self._usual_s[bot] += _LATEST_WEIGHT * (took_s - self._usual_s[bot])
        return move


def _timed_move(name: str, state: AnyState, seat: int, move_number: int) -> tuple[Move, float]:
    began = time.thread_time()
    return house_move(name, state, seat, move_number), time.thread_time() - began
