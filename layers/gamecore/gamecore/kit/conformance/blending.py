"""Chance for a twin game: what its viewer may know comes from the first game's seed, and the rest from its own."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar
from unittest.mock import patch

from gamecore.kit.chance import Stream

T = TypeVar("T")


class _Blend:
    def __init__(self, own: Stream, first: Stream, known: Collection[int]) -> None:
        self._own, self._first, self._known = own, first, known
        self._results = 0

    def below(self, bound: int) -> int:
        own, first = self._own.below(bound), self._first.below(bound)
        self._results += 1
        return first if self._results - 1 in self._known else own

    def draw(self, items: Sequence[T], how_many: int) -> tuple[T, ...]:
        first = self._first.draw(range(len(items)), how_many)
        kept = {place: index for place, index in enumerate(first) if self._results + place in self._known}
        self._results += how_many
        unseen = sorted(set(range(len(items))) - set(kept.values()))
        others = iter(self._own.draw(unseen, how_many - len(kept)))
        return tuple(items[kept[place] if place in kept else next(others)] for place in range(how_many))


@contextmanager
def blended_chance(twin_seed: str, first_seed: str, known: Callable[[str], bool | Collection[int]]) -> Iterator[None]:
    """A game may cache what it derives from a seed, so each twin needs a seed of its own."""
    begin = Stream.__init__

    def plain(seed: str, label: str) -> Stream:
        stream = Stream.__new__(Stream)
        begin(stream, seed, label)
        return stream

    def begin_blended(stream: Stream, seed: str, label: str) -> None:
        places = seed == twin_seed and known(label)
        begin(stream, first_seed if places is True else seed, label)
        if places and places is not True:
            blend = _Blend(plain(seed, label), plain(first_seed, label), places)
            vars(stream).update(below=blend.below, draw=blend.draw)

    with patch.object(Stream, "__init__", begin_blended):
        yield
