"""For tests of who won, whatever the payoffs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WonBy:
    """Equals any outcome with this winner, or with none for a draw."""

    winner: int | None

    def __eq__(self, outcome):
        return outcome is not None and outcome.winner == self.winner
