"""Who sits with whom at tables of three or more.

The teams stand in a ring. A pattern picks some of them for a table, and is moved round the ring a step at a time, so
every team is at as many tables. Two teams meet once for each two of a pattern's places that are as far apart as they
are, which leaves only a small search: for patterns that have every distance equally often.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, permutations
from math import ceil
from random import Random

_SLACK = 1.25  # With no meetings to spare, there is often no way for every two teams to meet.
_MOST_TRIES = 150_000  # Of a team in a place, in one search.
_RESTLESSNESS = 0.05  # The share of steps that must move, so that the search leaves a dead end.


def table_count(teams: int, seats: int, cycles: int) -> int:
    return teams * cycles * ceil(_SLACK * (teams - 1) / (seats * (seats - 1)))


def draw_tables(teams: int, seats: int, cycles: int) -> list[tuple[int, ...]]:
    """Of the teams 0 to `teams` - 1, who must fill a table. Each is in seat order."""
    patterns = _Search(teams, seats, table_count(teams, seats, cycles) // teams).run()
    tables = ([(place + step) % teams for place in pattern] for pattern in patterns for step in range(teams))
    return _with_varied_neighbours(tables)


class _Search:
    def __init__(self, teams: int, seats: int, count: int) -> None:
        self._teams, self._seats, self._count = teams, seats, count
        self._luck = Random(0)
        self._meetings = [0] * teams  # Of two teams, by how far round the ring the second is from the first.

    def run(self) -> list[list[int]]:
        patterns: list[list[int]] = [[] for _ in range(self._count)]
        for pattern in patterns:
            while len(pattern) < self._seats:
                self._add_best(pattern, barred=None)
        best, least = list(map(sorted, patterns)), self._unevenness()
        for _ in range(_MOST_TRIES // self._teams):
            if least[0] <= 1:
                break
            pattern = self._luck.choice(patterns)
            place = pattern.pop(self._luck.randrange(self._seats))
            self._note(place, pattern, -1)
            self._add_best(pattern, barred=place if self._luck.random() < _RESTLESSNESS else None)
            if (unevenness := self._unevenness()) < least:
                best, least = list(map(sorted, patterns)), unevenness
        return best

    def _unevenness(self) -> tuple[int, int]:
        meetings = self._meetings[1:]
        return max(meetings) - min(meetings), sum(each * each for each in meetings)

    def _add_best(self, pattern: list[int], barred: int | None) -> None:
        costs = {}
        for place in range(self._teams):
            if place not in pattern and place != barred:
                costs[place] = self._note(place, pattern, 1)
                self._note(place, pattern, -1)
        least = min(costs.values())
        place = self._luck.choice([place for place, cost in costs.items() if cost == least])
        self._note(place, pattern, 1)
        pattern.append(place)

    def _note(self, place: int, others: Sequence[int], change: int) -> int:
        """Counts its meetings with them in or out. Returns how often such meetings had happened already."""
        meetings, repeats = self._meetings, 0
        for other in others:
            for distance in place - other, other - place:  # A negative index goes round the ring too.
                repeats += meetings[distance]
                meetings[distance] += change
        return repeats


def _with_varied_neighbours(tables: Iterable[Sequence[int]]) -> list[tuple[int, ...]]:
    """Turning a table changes nobody's neighbours, and it matters whom one follows."""
    followed: Counter[tuple[int, int]] = Counter()
    seated = []
    for first, *others in tables:
        rings = ((first, *order, first) for order in permutations(others))
        ring = min(rings, key=lambda ring: sum(followed.get(pair, 0) for pair in pairwise(ring)))
        followed.update(pairwise(ring))
        seated.append(ring[:-1])
    return seated
