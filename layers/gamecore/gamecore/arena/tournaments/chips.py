"""What each game counts for in a tournament that ranks by chips. docs/hosts/grades.md has the rules."""

from collections.abc import Iterable
from typing import NamedTuple

from gamecore.arena.refusals import BadTournament
from gamecore.catalog import GAMES
from gamecore.kit.state import AnyState
from gamecore.kit.style import Style

from .model import Fixture, Tournament

_ANY_SEED = "00" * 32


class Prices(NamedTuple):
    """Of games that were not played out."""

    walkover: int
    forfeit: int  # Never better than any game's result, or a weak bot would do well to crash or stay away.

    def of_played(self, fixture: Fixture) -> int | None:
        return self.forfeit if fixture.effort == "left" else fixture.chips

    def of_awarded(self, points: float) -> int:
        return self.walkover if points == 1 else 0 if points else self.forfeit


def prices(tournament: Tournament, counted: Iterable[Fixture]) -> Prices:
    return Prices(tournament.walkover_chips, min([-tournament.walkover_chips, *(each.chips or 0 for each in counted)]))


def walkover_chips(style: Style) -> int:
    """What a seat wins if its opponent leaves at once."""
    spec = GAMES[style.game]
    if spec.measuring is None:
        games = " or ".join(name for name, each in GAMES.items() if each.measuring)
        raise BadTournament(f"Only a tournament of {games} can rank by chips, and this one plays {style.game}.")
    start = spec.state_type.start(spec.rules_of(style.rules), _ANY_SEED, 2)
    return max(spec.measuring.chips(start.without(frozenset({1 - seat})), seat) for seat in (0, 1))


def chips_won(tournament: Tournament, last: AnyState, seat: int) -> int | None:
    """None unless the tournament ranks by them."""
    measuring = GAMES[last.game].measuring if tournament.rank_by == "chips" else None
    return measuring.chips(last, seat) if measuring else None
