"""What a match's games have shown so far."""

from array import array
from collections import Counter, defaultdict
from typing import NamedTuple

from gamecore.catalog import GAMES
from gamecore.runner.faults import FaultKind

from .lineup import Table
from .results import Incident, Match, PlayedGame

_ROUNDING_ERROR = 1e-8  # Of the sums, and less than a chip in any style.
_COURSES = 2**48


class Evidence(NamedTuple):
    """One bot's results, round by round."""

    scores: list[float]
    won: list[float]  # Big blinds, times 100.
    adjusted: list[float]  # The same, less the luck of the cards.
    hands: list[int]
    distinct: int  # Of the rounds.


class _Ledger:
    """Sums for each round, over the seats that one bot had."""

    def __init__(self) -> None:
        self.won, self.adjusted = array("d"), array("d")
        self.half_points, self.most_half_points, self.wins, self.hands = (array("I") for _ in range(4))
        self.courses = array("Q")

    def open(self, round: int) -> None:
        if len(self.courses) <= round:
            for column in vars(self).values():
                column.append(0)


class Tally:
    """Keeps a few numbers of each round. Without `every_fault`, only the first of each kind is kept in full."""

    def __init__(self, match: Match, every_fault: bool = True) -> None:
        self.match = match
        self.scores = array("d")  # For each game, that of the first of its sides.
        self.incidents: list[Incident] = []
        # Rounded, so that there are only so many.
        self.times_ms: list[Counter[str]] = [Counter() for _ in match.lineup.entrants]
        self._every_fault = every_fault
        self._ledgers: dict[tuple[int, Table | None], _Ledger] = defaultdict(_Ledger)
        self._drawn = bytearray()
        self._kinds_seen: set[tuple[int, FaultKind, bool]] = set()

    @property
    def rounds(self) -> int:
        """Only whole ones count."""
        return len(self.scores) // self.match.lineup.games_a_round

    @property
    def draws(self) -> int:
        """The games that no seat won alone."""
        return sum(self._drawn[: self.rounds * self.match.lineup.games_a_round])

    def add(self, played: PlayedGame) -> None:
        result, lineup, at = played.result, self.match.lineup, self.rounds
        table, by_place = self.match.table_of(result.game_id), result.by_place
        scores = {side: self._half_points(side, table, [score for score, _ in by_place]) for side in set(table)}
        for place, (side, (score, (won, luck, hands))) in enumerate(zip(table, by_place, strict=True)):
            course = hash((lineup.index_of(result.game_id), lineup.seat_of(result.game_id, place), result.course))
            for only in (None, table) if lineup.seats == 2 and not place else (None,):
                ledger = self._ledgers[side, only]
                ledger.open(at)
                if place == table.index(side):
                    ledger.half_points[at] += scores[side][0]
                    ledger.most_half_points[at] += scores[side][1]
                ledger.wins[at] += score == 1
                ledger.won[at] += 100 * won
                ledger.adjusted[at] += 100 * (won - luck)
                ledger.hands[at] += hands
                ledger.courses[at] += course % _COURSES
        for incident in result.incidents:
            kind = incident.side, incident.kind, incident.lost
            in_full = self._every_fault or kind not in self._kinds_seen
            self._kinds_seen.add(kind)
            self.incidents.append(incident if in_full else incident._replace(reason="", view=None, output=""))
        for side, times in zip(table, played.times_ms, strict=True):
            self.times_ms[side].update(map("{:.3g}".format, times))
        self._drawn.append(all(score < 1 for score, _ in by_place))
        half_points, most = scores[min(table)]
        self.scores.append(half_points / most)  # Last, as it makes the game count, and Ctrl-C may come at any line.

    def _half_points(self, side: int, table: Table, by_place: list[float]) -> tuple[int, int]:
        """Those of a side's seats in one game, and the most that they could be. Whole, so that equals are level."""
        own, others = [score for each, score in zip(table, by_place, strict=True) if each == side], len(table) - 1
        # Between two bots, a bot's seats don't count against each other, or one that always won would be far from 100%.
        among_own = len(own) * (len(own) - 1) if len(self.match.lineup.entrants) == 2 else 0
        return round(2 * others * sum(own)) - among_own, 2 * (others * len(own) - among_own)

    def evidence(self, side: int, only: Table | None = None) -> Evidence:
        """`only` is a pairing that the side is first in."""
        ledger, rounds = self._ledgers[side, only], self.rounds
        return Evidence(
            scores=[half_points / ledger.most_half_points[0] for half_points in ledger.half_points[:rounds]],
            won=[amount if abs(amount) > _ROUNDING_ERROR else 0.0 for amount in ledger.won[:rounds]],
            adjusted=[amount if abs(amount) > _ROUNDING_ERROR else 0.0 for amount in ledger.adjusted[:rounds]],
            hands=ledger.hands[:rounds].tolist(),
            # With no cards or dice, a round that repeats another move for move is no new evidence.
            distinct=rounds if GAMES[self.match.style.game].has_chance else len(set(ledger.courses[:rounds])),
        )

    def wins(self, side: int) -> int:
        return sum(self._ledgers[side, None].wins[: self.rounds])
