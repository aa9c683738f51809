"""Every two teams meet the same number of times, in any order."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from gamecore.arena.tournaments.awards import Award, awards
from gamecore.arena.tournaments.model import Fixture, Progress, Tournament
from gamecore.arena.tournaments.standings import Result, Standing

from .base import NextGame, ProgressOf


class _Merit(NamedTuple):
    """Teams are ranked by these, in order."""

    in_the_running: bool
    points: float
    head_to_head: float
    sonneborn_berger: float


def game_count(tournament: Tournament) -> int:
    return tournament.places * (tournament.places - 1) // 2 * tournament.games_per_pairing


def opponents(tournament: Tournament, team: int, progress_of: ProgressOf) -> set[int] | None:
    started = Counter(fixture.opponent for fixture in progress_of(team).fixtures)
    left = {
        index
        for index in range(len(tournament.teams))
        if index != team and not tournament.is_out(index) and started[index] < tournament.games_per_pairing
    }
    return left if left or tournament.open_places else None


def next_game(tournament: Tournament, teams: Sequence[int], progress_of: ProgressOf) -> NextGame | None:
    one, other = teams
    started = {fixture.number for fixture in progress_of(one).fixtures if fixture.opponent == other}
    number = next((number for number in range(tournament.games_per_pairing) if number not in started), None)
    return None if number is None else NextGame(number, _seat_order(one, other, number))


def games_due(tournament: Tournament, teams: Sequence[Progress]) -> list[NextGame]:
    started = {(own.team, fixture.opponent, fixture.number) for own in teams for fixture in own.fixtures}
    playing = [team for team in range(len(teams)) if not tournament.is_out(team)]
    # Pairs with one sum share no team, so the standings fill evenly and games that end together write apart.
    pairs = sorted(combinations(playing, 2), key=lambda pair: sum(pair) % len(teams))
    return [
        NextGame(number, _seat_order(one, other, number))
        for number in range(tournament.games_per_pairing)
        for one, other in pairs
        if (one, other, number) not in started
    ]


def _seat_order(one: int, other: int, number: int) -> tuple[int, ...]:
    """Who sits first alternates within a pairing, and from one opponent to the next."""
    return tuple(sorted((one, other), reverse=(one + other + number) % 2 == 0))


def standings(tournament: Tournament, teams: Sequence[Progress], now: int) -> list[Standing]:
    award = awards(tournament, teams) if tournament.has_closed(now) else None
    results = [_results(tournament, progress, award) for progress in teams]
    points = [sum(result.points or 0 for result in own) for own in results]
    merits = [
        _Merit(not team.disqualified, total, *_tie_breaks(own, total, points))
        for team, own, total in zip(tournament.teams, results, points, strict=True)
    ]
    ranks: dict[_Merit, int] = {}
    rows = []
    for place, team in enumerate(sorted(tournament.entered, key=merits.__getitem__, reverse=True), 1):
        merit, own = merits[team], results[team]
        awarded = sum(result.points or 0 for result in own if result.status == "awarded")
        rank = ranks.setdefault(merit, place)
        rows.append(Standing(rank, team, own, merit.points, awarded, merit.head_to_head, merit.sonneborn_berger))
    return rows


def _tie_breaks(results: Sequence[Result], total: float, totals: Sequence[float]) -> tuple[float, float]:
    head_to_head = sonneborn_berger = 0.0
    for opponent, _, _, points in results:
        if points:
            head_to_head += points * (totals[opponent] == total)
            sonneborn_berger += points * totals[opponent]
    return head_to_head, sonneborn_berger


def _results(tournament: Tournament, progress: Progress, award: Award | None) -> tuple[Result, ...]:
    """`award` is None before the close."""
    started = {(fixture.opponent, fixture.number): fixture for fixture in progress.fixtures}
    out = {team for team in range(len(tournament.teams)) if tournament.is_out(team)}

    def result(opponent: int, fixture: Fixture | None) -> Result:
        if progress.team in out or opponent in out:
            return Result(opponent, "awarded", fixture.game_id if fixture else None, float(progress.team not in out))
        if fixture:
            return Result(opponent, "running" if fixture.points is None else "played", fixture.game_id, fixture.points)
        return (
            Result(opponent, "awarded", None, award(progress.team, opponent)) if award else Result(opponent, "unplayed")
        )

    return tuple(
        result(opponent, started.get((opponent, number)))
        for opponent in tournament.entered
        if opponent != progress.team
        for number in range(tournament.games_per_pairing)
    )
