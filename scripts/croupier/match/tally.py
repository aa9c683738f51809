"""What a match's games have shown so far."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import add
from typing import NamedTuple

from gamecore.catalog import GAMES
from gamecore.runner.faults import FaultKind

from .lineup import Pairing
from .results import Incident, Match, PlayedGame


class Evidence(NamedTuple):
    """One bot's results, round by round."""

    scores: list[float]
    won: list[float]  # Big blinds, times 100.
    adjusted: list[float]  # The same, less the luck of the cards.
    hands: list[int]
    distinct: int  # Of the rounds.


class Tally:
    """Keeps a few numbers of each game. Without `every_fault`, only the first of each kind is kept in full."""

    def __init__(self, match: Match, every_fault: bool = True) -> None:
        self.match = match
        self.scores = array("f")
        self.incidents: list[Incident] = []
        # Rounded, so that there are only so many.
        self.times_ms: list[Counter[str]] = [Counter() for _ in match.lineup.entrants]
        self._every_fault = every_fault
        self._won, self._adjusted, self._hands, self._courses = array("d"), array("d"), array("L"), array("L")
        self._kinds_seen: set[tuple[int, FaultKind, bool]] = set()

    @property
    def rounds(self) -> int:
        """Only whole ones count."""
        return len(self.scores) // self.match.lineup.games_a_round

    def add(self, played: PlayedGame) -> None:
        result = played.result
        won, luck, hands = result.winnings
        self._won.append(100 * won)
        self._adjusted.append(100 * (won - luck))
        self._hands.append(hands)
        self._courses.append(result.course)
        for incident in result.incidents:
            kind = incident.side, incident.kind, incident.lost
            in_full = self._every_fault or kind not in self._kinds_seen
            self._kinds_seen.add(kind)
            self.incidents.append(incident if in_full else incident._replace(reason="", view=None, output=""))
        for side, times in zip(self.match.lineup.pairing_of(result.game_id), played.times_ms, strict=True):
            self.times_ms[side].update(map("{:.3g}".format, times))
        self.scores.append(result.score)  # Last, as it makes the game count, and Ctrl-C may come at any line.

    def evidence(self, side: int, only: Pairing | None = None) -> Evidence:
        columns = self._columns(side, only)

        def by_round(values: Sequence[float]) -> list[float]:
            totals: Iterable[float] = [0.0] * self.rounds
            for games, sign in columns:
                totals = map(add, totals, map(float(sign).__mul__, values[games]))
            return list(totals)

        # A score that is told for the opponent is this bot's when taken from 1.
        mirrored = sum(sign < 0 for _, sign in columns)
        courses = zip(*(self._courses[games] for games, _ in columns), strict=True)
        return Evidence(
            scores=[(total + mirrored) / len(columns) for total in by_round(self.scores)],
            won=by_round(self._won),
            adjusted=by_round(self._adjusted),
            hands=list(map(sum, zip(*(self._hands[games] for games, _ in columns), strict=True))),
            # With no cards or dice, a round that repeats another move for move is no new evidence.
            distinct=self.rounds if GAMES[self.match.style.game].has_chance else len(set(courses)),
        )

    def wins(self, side: int) -> int:
        return sum(self.scores[games].count(sign > 0) for games, sign in self._columns(side))

    def _columns(self, side: int, only: Pairing | None = None) -> list[tuple[slice, int]]:
        """For each game that the side has in a round: that game of every round, and -1 if it is told for the other."""
        lineup = self.match.lineup
        step = lineup.games_a_round
        return [
            (slice(place, self.rounds * step, step), 1 if side == pairing[0] else -1)
            for place in range(step)
            if side in (pairing := lineup.pairing_of(place + 1)) and only in (None, pairing)
        ]
