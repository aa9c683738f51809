"""Which rule gives out the games that were never played, and keeps the account that it needs."""

from collections.abc import Callable, Sequence

from gamecore.referee.game import Game, Played

from . import availability, untimed
from .model import Progress, Tournament

Award = Callable[[int, int], float]  # A team's points for an unplayed game against another.


def awards(tournament: Tournament, teams: Sequence[Progress]) -> Award:
    if tournament.timed_from is None:
        presences = [untimed.presence(tournament, progress) for progress in teams]
        return lambda team, opponent: untimed.award(presences[team], presences[opponent])
    claims = [availability.claim_of(tournament, progress) for progress in teams]
    return lambda team, opponent: availability.award(claims[team], claims[opponent])


def available_times(tournament: Tournament, teams: Sequence[Progress]) -> dict[int, int]:
    if tournament.timed_from is None:
        return {}
    claims = {progress.team: availability.claim_of(tournament, progress) for progress in teams}
    return {team: claim.available_ms for team, claim in claims.items() if claim}


def after_playing(
    progress: Progress, tournament: Tournament, game: Game, seat: int, moves: Sequence[Played]
) -> Progress:
    assert game.ending
    if tournament.timed_from is None:
        return untimed.after_playing(progress, seat, game.ending)
    return availability.after_playing(progress, tournament, game, seat, moves)
