"""A ladder's history: one small item for each round that has ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .model import FrozenVersion, Tournament
from .standings import Standing


class Placing(NamedTuple):
    team: str
    rank: int
    points: float
    version: FrozenVersion | None
    chips: int | None = None


@dataclass(frozen=True)
class RoundResult:
    tournament_id: str
    started_at: int
    placings: tuple[Placing, ...]  # Best first, without the baselines.


def round_result(tournament: Tournament, standings: Sequence[Standing]) -> RoundResult:
    teams = tournament.teams
    placings = (
        Placing(teams[row.team].name, row.rank, row.points, teams[row.team].version, row.chips)
        for row in standings
        if row.rank
    )
    return RoundResult(tournament.id, tournament.starts_at, tuple(placings))
