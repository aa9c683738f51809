"""The stream that turns a game's secret seed into cards and dice. docs/bots/records.md specifies it."""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import TypeVar

STREAM_VERSION = 1
_WORD_VALUES = 2**32

T = TypeVar("T")


@lru_cache(1024)  # Every state that a seat is sent has it.
def seed_hash(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def block(seed: str, label: str, number: int = 0) -> bytes:
    return hmac.digest(bytes.fromhex(seed), f"croupier/{STREAM_VERSION}/{label}/{number}".encode(), "sha256")


class Stream:
    """Each label gives an independent stream, so one deal can be derived without those before it."""

    def __init__(self, seed: str, label: str) -> None:
        self._words: Iterator[int] = (
            word for number in count() for word in struct.unpack(">8I", block(seed, label, number))
        )

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of the bound would favour small results.
        limit = _WORD_VALUES - _WORD_VALUES % bound
        while (word := next(self._words)) >= limit:
            pass
        return word % bound

    def draw(self, items: Sequence[T], how_many: int) -> tuple[T, ...]:
        """The first items of a Fisher-Yates shuffle."""
        pile = list(items)
        for place in range(how_many):
            other = place + self.below(len(pile) - place)
            pile[place], pile[other] = pile[other], pile[place]
        return tuple(pile[:how_many])
