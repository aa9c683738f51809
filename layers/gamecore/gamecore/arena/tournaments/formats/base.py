"""What a format decides. It stores nothing, so all of it follows whatever the host voids or changes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from gamecore.arena.tournaments.model import Progress, Tournament
from gamecore.arena.tournaments.standings import Standing

ProgressOf = Callable[[int], Progress]  # By team. Each team that is asked about costs a read.


class NextGame(NamedTuple):
    number: int  # Among its pairing's games, or at larger tables among them all.
    teams: tuple[int, ...]  # By seat.


class Format(Protocol):
    def game_count(self, tournament: Tournament) -> int:
        """The most that it can have, once every place is taken."""

    def opponents(self, tournament: Tournament, team: int, progress_of: ProgressOf) -> set[int] | None:
        """Those that the team may meet now. Empty while it must wait for one, and None if it has no games left."""

    def games_due(self, tournament: Tournament, teams: Sequence[Progress]) -> list[NextGame]:
        """All that could start now, in a good order to play them. `teams` has every team's progress, in order."""

    def standings(self, tournament: Tournament, teams: Sequence[Progress], now: int) -> list[Standing]:
        """Best first, with the games that are awarded. `teams` has every team's progress, in order."""


class PairedFormat(Format, Protocol):
    """One for two seats, which bots can also play online."""

    def next_game(self, tournament: Tournament, teams: Sequence[int], progress_of: ProgressOf) -> NextGame | None:
        """None if these teams may not meet now."""
