"""What a match says on standard error while it runs."""

import sys
from collections.abc import Sequence

from croupier import progress
from croupier.text import printable

from .entrants import SIDES
from .report import DEEDS
from .results import Match, PlayedGame

_OUTPUT_LINES = 20
_LINE_LENGTH = 300


def note(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


class Progress(progress.Progress):
    def __init__(self, match: Match, games: int, scores_so_far: Sequence[float]) -> None:
        super().__init__(games, "games", len(scores_so_far))
        self._match = match
        self._points = sum(scores_so_far)
        self._output_lines = [0] * len(match.lineup.entrants)
        self._faults_noted: set[tuple[int, str]] = set()

    def advance(self, played: PlayedGame, score: float) -> None:
        done, faulty = played.result.game_id, {incident.side for incident in played.result.incidents}
        for side, output in zip(self._match.table_of(done), played.outputs, strict=True):
            if side not in faulty:  # The report shows that output beside the fault.
                self._pass_on(side, output)
        for incident in played.result.incidents:
            if (incident.side, incident.kind) not in self._faults_noted:
                self._faults_noted.add((incident.side, incident.kind))
                bot = self._match.lineup.entrants[incident.side].label
                note(f"Game {done}: {bot} {DEEDS[incident.kind]}. {incident.reason}")
                if incident.kind == "timeout":
                    seconds = self._match.style.move_time_ms / 1000
                    note(f"Each such game waits out the {seconds:g} s clock. Ctrl-C stops, and shows the view.")
        self._points += score
        is_duel = len(self._match.lineup.entrants) == 2
        self.show(done, f"games, A has {self._points / done:.0%}" if is_duel else None)

    def _pass_on(self, side: int, output: str) -> None:
        for line in output.splitlines()[: _OUTPUT_LINES + 1 - self._output_lines[side]]:
            self._output_lines[side] += 1
            if self._output_lines[side] > _OUTPUT_LINES:
                note(f"The rest of {SIDES[side]}'s output is not shown. --save keeps it, game by game.")
            else:
                note(f"{SIDES[side]}: {line[:_LINE_LENGTH].expandtabs()}")
