"""The winner of each tie goes on, and the loser goes out. The teams are seeded in the order of their numbers."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from gamecore.arena.tournaments.awards import awards
from gamecore.arena.tournaments.model import Progress, Tournament
from gamecore.arena.tournaments.standings import Result, Standing

from .base import NextGame, ProgressOf
from .bracket import MOST_DECIDERS, Bracket, Tie, has_third_place


class _Merit(NamedTuple):
    """Teams are ranked by these, in order."""

    in_the_running: bool
    rounds_won: int
    is_unbeaten: bool
    is_third: bool


def game_count(tournament: Tournament) -> int:
    return (tournament.places - 1 + has_third_place(tournament)) * (tournament.games_per_pairing + MOST_DECIDERS)


def opponents(tournament: Tournament, team: int, progress_of: ProgressOf) -> set[int] | None:
    if tournament.is_out(team):
        return None
    tie = Bracket(tournament, cache(progress_of)).path(team)[-1]
    if tie.decision:
        return None
    # With all of its games started, it waits: it may have deciders or another round to play.
    return {other for other in tie.teams if other != team} if _games_due(tie) else set()


def next_game(tournament: Tournament, teams: Sequence[int], progress_of: ProgressOf) -> NextGame | None:
    if any(map(tournament.is_out, teams)):
        return None
    tie = Bracket(tournament, cache(progress_of)).path(teams[0])[-1]
    return next(iter(_games_due(tie)), None) if set(tie.teams) == set(teams) else None


def games_due(tournament: Tournament, teams: Sequence[Progress]) -> list[NextGame]:
    games = (game for tie in Bracket(tournament, teams.__getitem__).ties() for game in _games_due(tie))
    return sorted(games, key=lambda game: game.number)


def _games_due(tie: Tie) -> list[NextGame]:
    """The better seed sits first in the first game, and then they take turns."""
    return [
        NextGame(game.number, tuple(sorted(tie.teams, reverse=game.number % 2 == 1)))
        for game in tie.games
        if game.status == "unplayed"
    ]


def bracket_at(tournament: Tournament, teams: Sequence[Progress], now: int) -> Bracket:
    return Bracket(tournament, teams.__getitem__, awards(tournament, teams) if tournament.has_closed(now) else None)


def standings(tournament: Tournament, teams: Sequence[Progress], now: int) -> list[Standing]:
    bracket = bracket_at(tournament, teams, now)
    paths = {team: bracket.path(team) for team in tournament.entered}

    def merit_of(team: int) -> _Merit:
        won = [tie.place for tie in paths[team] if tie.winner == team]
        is_unbeaten = all(tie.winner == team or not tie.decision for tie in paths[team])
        is_third = bracket.third_place in won
        return _Merit(not tournament.teams[team].disqualified, len(won) - is_third, is_unbeaten, is_third)

    ranks: dict[_Merit, int] = {}
    rows = []
    for place, team in enumerate(sorted(paths, key=merit_of, reverse=True), 1):
        results = tuple(result for tie in paths[team] for result in _results(tie, team))
        points = sum(result.points or 0 for result in results)
        awarded = sum(result.points or 0 for result in results if result.status == "awarded")
        rows.append(Standing(ranks.setdefault(merit_of(team), place), team, results, points, awarded))
    return rows


def _results(tie: Tie, team: int) -> list[Result]:
    side = tie.teams.index(team)
    return [
        Result(tie.teams[1 - side], game.status, game.game_id, game.points[side] if game.points else None)
        for game in tie.games
    ]
