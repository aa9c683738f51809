"""Giving out the games that were never played."""

from collections.abc import Callable, Sequence

from . import availability
from .model import FixedClaim, Progress, Tournament

Award = Callable[[int, int], float]  # A team's points for an unplayed game against another.


def awards(tournament: Tournament, teams: Sequence[Progress]) -> Award:
    if contest := tournament.contest:  # The host closed it early, and both teams were as ready as each other.
        return lambda team, opponent: 0.5 * contest.has_started
    if tournament.fixed_claims:
        fixed = [_fixed_claim(tournament, progress) for progress in teams]
        return lambda team, opponent: _fixed_award(fixed[team], fixed[opponent])
    claims = [availability.claim_of(tournament, progress) for progress in teams]
    return lambda team, opponent: availability.award(claims[team], claims[opponent])


def available_times(tournament: Tournament, teams: Sequence[Progress]) -> dict[int, int]:
    if tournament.fixed_claims or tournament.contest:
        return {}
    claims = {progress.team: availability.claim_of(tournament, progress) for progress in teams}
    return {team: claim.available_ms for team, claim in claims.items() if claim}


def _fixed_claim(tournament: Tournament, progress: Progress) -> FixedClaim:
    if progress.team >= len(tournament.fixed_claims):  # Added since.
        return FixedClaim()
    claim = tournament.fixed_claims[progress.team]
    timeouts = {fixture.game_id for fixture in progress.fixtures if fixture.timed_out}
    return FixedClaim(claim.precedence - 1) if claim.rests_on and timeouts.issuperset(claim.rests_on) else claim


def _fixed_award(own: FixedClaim, other: FixedClaim) -> float:
    return own.points_if_level if own.precedence == other.precedence else float(own.precedence > other.precedence)
