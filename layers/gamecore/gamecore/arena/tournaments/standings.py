"""Where each team stands, in any format."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .model import Tournament

Status = Literal["unplayed", "running", "played", "awarded"]
DECIMALS = 3  # Of a total of points, which at a larger table come in thirds and fifths.


class Result(NamedTuple):
    """One of a pairing's games, from one team's side."""

    opponent: int | None  # None at a table of several teams.
    status: Status
    game_id: int | None = None
    points: float | None = None
    chips: int | None = None  # Only for a team, if the tournament ranks by them.


@dataclass(frozen=True)
class Standing:
    """A team's totals leave out its results against baselines."""

    rank: int | None  # Shared by teams that the tie-breaks don't part. None for a baseline.
    team: int
    results: tuple[Result, ...]
    points: float
    awarded_points: float  # The part of `points` that was not won at the table.
    head_to_head: float = 0  # Points against the teams with the same points.
    sonneborn_berger: float = 0  # Each point taken, weighted by that opponent's points.
    chips: int | None = None


def are_final(tournament: Tournament, rows: Sequence[Standing], now: int) -> bool:
    all_scored = all(result.points is not None for row in rows for result in row.results)
    return all_scored and (tournament.has_closed(now) or not (tournament.open_places or tournament.contest))
