"""A ladder's history."""

from collections.abc import Sequence

from gamecore.arena.tournaments.ladders import RoundResult
from gamecore.arena.tournaments.model import Round
from gamecore.clock import timestamp
from gamecore.kit.wire import PascalModel

from .paging import Page, PagedLookup, cursor


class GetLadder(PagedLookup):
    """List the rounds of a ladder that have ended, latest first, with each team's place."""

    id: str
    """The id of any of its rounds."""


class Placing(PascalModel):
    team: str
    rank: int
    points: float
    version: int | None
    """Null if the team had no good version."""
    chips: int | None
    """Null unless the ladder ranks by them."""


class LadderRound(PascalModel):
    tournament_id: str
    starts_at: str
    placings: list[Placing]
    """Best first, without the baselines."""


class LadderPage(Page):
    ladder_id: str
    every: int
    """In milliseconds."""
    rounds: list[LadderRound]


def ladder_page(any_round: Round, results: Sequence[RoundResult], last_key: str | None) -> LadderPage:
    rounds = [
        LadderRound(
            tournament_id=result.tournament_id,
            starts_at=timestamp(result.started_at),
            placings=[
                Placing(team=team, rank=rank, points=points, version=version.number if version else None, chips=chips)
                for team, rank, points, version, chips in result.placings
            ],
        )
        for result in results
    ]
    return LadderPage(ladder_id=any_round.ladder_id, every=any_round.every_ms, rounds=rounds, next=cursor(last_key))
