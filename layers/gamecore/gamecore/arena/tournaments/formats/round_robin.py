"""Every two teams meet the same number of times, in any order. Each team meets each baseline as often."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from gamecore.arena.tournaments.awards import awards
from gamecore.arena.tournaments.chips import Prices, prices
from gamecore.arena.tournaments.model import Progress, Tournament
from gamecore.arena.tournaments.standings import DECIMALS, Result, Standing, Status

from .base import NextGame, ProgressOf


class _Merit(NamedTuple):
    """Teams are ranked by these, in order."""

    in_the_running: bool
    chips: int  # 0 unless it ranks by them.
    points: float
    head_to_head: float
    sonneborn_berger: float


def game_count(tournament: Tournament) -> int:
    return games_among(tournament.places, len(tournament.baselines), tournament.games_per_pairing)


def games_among(teams: int, baselines: int, games_per_pairing: int) -> int:
    return (teams * (teams - 1) // 2 + teams * baselines) * games_per_pairing


def opponents(tournament: Tournament, team: int, progress_of: ProgressOf) -> set[int] | None:
    started = Counter(fixture.opponent for fixture in progress_of(team).fixtures)
    left = {
        index
        for index in range(len(tournament.teams))
        if _meet(tournament, team, index)
        and not tournament.is_out(index)
        and started[index] < tournament.games_per_pairing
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
        if (one, other, number) not in started and _meet(tournament, one, other)
    ]


def _seat_order(one: int, other: int, number: int) -> tuple[int, ...]:
    """Who sits first alternates within a pairing, and from one opponent to the next."""
    return tuple(sorted((one, other), reverse=(one + other + number) % 2 == 0))


def _meet(tournament: Tournament, one: int, other: int) -> bool:
    return one != other and not (tournament.teams[one].baseline and tournament.teams[other].baseline)


def standings(tournament: Tournament, teams: Sequence[Progress], now: int) -> list[Standing]:
    scorer, ranked = _Scorer(tournament, teams, now), tournament.ranked
    among_teams = {team: scorer.results(team, ranked) for team in ranked}
    against_baselines = {team: scorer.results(team, tournament.baselines) for team in ranked}
    points = {team: _points(own) for team, own in among_teams.items()}
    merits = {
        team: _Merit(
            not tournament.teams[team].disqualified,
            sum(result.chips or 0 for result in own),
            points[team],
            *_tie_breaks(own, points[team], points),
        )
        for team, own in among_teams.items()
    }
    ranks: dict[_Merit, int] = {}
    rows = []
    for place, team in enumerate(sorted(ranked, key=merits.__getitem__, reverse=True), 1):
        merit, own = merits[team], among_teams[team]
        rows.append(
            Standing(
                ranks.setdefault(merit, place),
                team,
                own + against_baselines[team],
                merit.points,
                _points(own, only_awarded=True),
                merit.head_to_head,
                merit.sonneborn_berger,
                merit.chips if tournament.rank_by == "chips" else None,
            )
        )
    return rows + [baseline_standing(tournament, baseline, against_baselines) for baseline in tournament.baselines]


def _points(results: Sequence[Result], *, only_awarded: bool = False) -> float:
    counted = (result for result in results if result.status == "awarded" or not only_awarded)
    return round(sum(result.points or 0 for result in counted), DECIMALS)


def _tie_breaks(results: Sequence[Result], total: float, totals: Mapping[int, float]) -> tuple[float, float]:
    head_to_head = sonneborn_berger = 0.0
    for opponent, _, _, points, _ in results:
        if points and opponent is not None:
            head_to_head += points * (totals[opponent] == total)
            sonneborn_berger += points * totals[opponent]
    return head_to_head, sonneborn_berger


def baseline_standing(tournament: Tournament, baseline: int, by_team: Mapping[int, Sequence[Result]]) -> Standing:
    """From the teams' side of its games, as it may keep no progress of its own."""
    is_out = tournament.is_out(baseline)
    results = tuple(
        Result(team, status, game_id, None if points is None else 0.0 if is_out else 1 - points)
        for team, own in by_team.items()
        for opponent, status, game_id, points, _ in own
        if opponent == baseline
    )
    return Standing(None, baseline, results, _points(results), _points(results, only_awarded=True))


class _Scorer:
    def __init__(self, tournament: Tournament, teams: Sequence[Progress], now: int) -> None:
        self._tournament = tournament
        self._award = awards(tournament, teams) if tournament.has_closed(now) else None
        self._out = {team for team in range(len(teams)) if tournament.is_out(team)}
        self._started = [{(each.opponent, each.number): each for each in own.fixtures} for own in teams]
        self._baselines = set(tournament.baselines)
        self._prices: dict[bool, Prices] = {}  # By whether the game is against a baseline.
        if tournament.rank_by == "chips":
            playing = (teams[team] for team in tournament.ranked if team not in self._out)
            counted = [each for own in playing for each in own.fixtures if each.opponent not in self._out]
            among_teams = (each for each in counted if each.opponent not in self._baselines)
            self._prices = {False: prices(tournament, among_teams), True: prices(tournament, counted)}

    def results(self, team: int, opponents: Sequence[int]) -> tuple[Result, ...]:
        numbers = range(self._tournament.games_per_pairing)
        return tuple(self._result(team, other, number) for other in opponents if other != team for number in numbers)

    def _result(self, team: int, opponent: int, number: int) -> Result:
        fixture, is_baseline = self._started[team].get((opponent, number)), opponent in self._baselines
        game_id, price = fixture.game_id if fixture else None, self._prices.get(is_baseline)
        # Only a win at the table counts against a baseline.
        if is_baseline and opponent in self._out:
            return Result(opponent, "awarded", game_id, 0.0)
        if team in self._out or opponent in self._out:
            points = float(team not in self._out)
        elif fixture:
            status: Status = "running" if fixture.points is None else "played"
            return Result(opponent, status, game_id, fixture.points, price.of_played(fixture) if price else None)
        elif self._award:
            points = 0.0 if is_baseline else self._award(team, opponent)
        else:
            return Result(opponent, "unplayed")
        return Result(opponent, "awarded", game_id, points, price.of_awarded(points) if price else None)
