"""The stream that turns a game's secret seed into cards and dice. docs/bots/records.md specifies it."""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, count
from random import Random
from typing import Any, TypeVar

STREAM_VERSION = 1
_WORD_VALUES = 2**32
_words_of = struct.Struct(">8I").unpack

T = TypeVar("T")


@lru_cache(1024)  # Every state that a seat is sent has it.
def seed_hash(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def block(seed: str, label: str, number: int = 0) -> bytes:
    return hmac.digest(bytes.fromhex(seed), f"croupier/{STREAM_VERSION}/{label}/{number}".encode(), "sha256")


class _ImaginedSeed(str):
    shown: Mapping[str, Sequence[Any]]


def imagined_seed(luck: Random, shown: Mapping[str, Sequence[Any]]) -> str:
    """A seed for `lab.imagine`. For each label, `shown` has its Stream's first results, with None for a hidden one.

    The streams give those results, and all others uniformly from what is still possible.
    """
    # Games cache what they derive from a seed, so seeds that show different things must differ.
    seed = _ImaginedSeed(hashlib.sha256(luck.randbytes(32) + repr(shown).encode()).hexdigest())
    seed.shown = shown
    return seed


class Stream:
    """Each label gives an independent stream, so one deal can be derived without those before it."""

    def __init__(self, seed: str, label: str) -> None:
        self._words: Iterator[int] = chain.from_iterable(map(_words_of, map(partial(block, seed, label), count())))
        self._shown = list(seed.shown.get(label, ())) if isinstance(seed, _ImaginedSeed) else []

    def below(self, bound: int) -> int:
        if self._shown and (result := self._shown.pop(0)) is not None:
            return int(result)
        return self._below(bound, next(self._words))

    def _below(self, bound: int, word: int) -> int:
        # Words past the last whole multiple of the bound would favour small results.
        limit = _WORD_VALUES - _WORD_VALUES % bound
        while word >= limit:
            word = next(self._words)
        return word % bound

    def draw(self, items: Sequence[T], how_many: int) -> tuple[T, ...]:
        """The first items of a Fisher-Yates shuffle."""
        pile = list(items)
        if self._shown:
            return self._draw_around_shown(pile, how_many)
        size, words = len(pile), self._words
        for place in range(how_many):
            word, bound = next(words), size - place
            # As `below`, which only a word near the top needs.
            other = place + (word % bound if word < _WORD_VALUES - bound else self._below(bound, word))
            pile[place], pile[other] = pile[other], pile[place]
        return tuple(pile[:how_many])

    def _draw_around_shown(self, pile: list[T], how_many: int) -> tuple[T, ...]:
        shown, later = self._shown[:how_many], self._shown[how_many:]
        known = [item for item in shown if item is not None]
        for item in known:
            if item not in pile:
                fault = "is shown more often than it exists" if known.count(item) > 1 else "is not in the game"
                raise ValueError(f"{item!r} {fault}.")
            pile.remove(item)
        self._shown = []
        drawn = iter(self.draw(pile, how_many - len(known)))
        self._shown = later
        return (*[next(drawn) if item is None else item for item in shown], *drawn)
