"""What the clients of both servers share: how a seat chooses, and how its moves are counted and timed."""

import asyncio
import time
from collections.abc import Coroutine, Iterable, Sequence
from random import Random
from typing import Any, Protocol, TypeVar

from gamecore.errors import CroupierError
from gamecore.games.four_in_a_row.state import COLUMNS, EMPTY

T = TypeVar("T")


class Play:
    """One table's play. Tables with the same seed play the same games, on any server."""

    def __init__(self, seed: int, think_s: float = 0) -> None:
        self._random = Random(seed)
        self._think_s = think_s
        self._sent_at: float | None = None
        self.moves = 0
        self.delays_s: list[float] = []  # From each move being sent until the opponent had it.

    async def choose(self, board: Sequence[str]) -> int:
        """Called as soon as a seat has its turn. The column is to be sent at once."""
        if self._sent_at is not None:
            self.delays_s.append(time.perf_counter() - self._sent_at)
        if self._think_s:
            await asyncio.sleep(self._think_s)
        column = self._random.choice([column for column in range(COLUMNS) if board[column] == EMPTY])
        self.moves += 1
        self._sent_at = time.perf_counter()
        return column

    def end_game(self) -> None:
        self._sent_at = None


class Table(Protocol):
    """Two seats, with their connections to a server."""

    async def play_game(self, play: Play) -> None:
        """Starts a game, and returns when both seats have seen it end on the board."""

    def close(self) -> None: ...


async def together(jobs: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    return await asyncio.gather(*jobs)


def run(job: Coroutine[Any, Any, T], timeout_s: float) -> T:
    try:
        return asyncio.run(asyncio.wait_for(job, timeout_s))
    except TimeoutError:
        raise CroupierError(f"A step took over {timeout_s:g} s. Is the machine busy with something else?") from None
