"""What a policy is given and what it answers, alike in training and in play."""

from collections.abc import Sequence
from operator import index
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from gamecore.kit.state import IllegalMove, Move

Observation = dict[str, NDArray[Any]]


def observed(numbers: Sequence[float], moves: Sequence[Move | None]) -> Observation:
    return {
        "observation": np.array(memoryview(numbers) if isinstance(numbers, bytes) else numbers, np.float32),
        "action_mask": np.array([move is not None for move in moves], np.int8),
    }


def chosen_move(moves: Sequence[Move | None], action: SupportsIndex) -> Move:
    try:
        number = index(action)
    except TypeError:
        raise TypeError(f"An action is one whole number, not {action!r:.80}.") from None
    if not 0 <= number < len(moves) or (move := moves[number]) is None:
        allowed = [place for place, each in enumerate(moves) if each is not None]
        raise IllegalMove(f"Action {number} is not legal now. The action mask allows {allowed}.")
    return move
