"""A round robin of hand-ins at tables of three or more. docs/hosting.md has the rules.

The tables are drawn at the start. Each is played once in every rotation, and the games are numbered table by table.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from math import ceil
from typing import NamedTuple

from gamecore.arena.tournaments.chips import Prices, prices
from gamecore.arena.tournaments.draw import draw_tables, table_count
from gamecore.arena.tournaments.model import STAND_IN, Fixture, Progress, Tournament
from gamecore.arena.tournaments.standings import DECIMALS, Result, Standing, Status

from .base import NextGame, ProgressOf
from .round_robin import baseline_standing

# For each team, by default. With under a dozen, not even a bot that always comes last is clearly behind.
_FEWEST_TABLES = 24
_PARTS = 120  # Any game's points are a whole number of these parts of 1, so totals that are level compare as level.


class Score(NamedTuple):
    points: float | None = None
    chips: int | None = None


class TableGame(NamedTuple):
    teams: tuple[int, ...]  # By seat.
    baseline: int | None  # If it is one team's game against copies of that.
    status: Status
    game_id: int | None
    scores: Mapping[int, Score]  # By team, of those that it counts for.


class _Merit(NamedTuple):
    """Teams are ranked by these, in order."""

    in_the_running: bool
    has_a_bot: bool
    chips: int  # 0 unless it ranks by them.
    points: int
    head_to_head: int
    sonneborn_berger: int


def game_count(tournament: Tournament) -> int:
    if tournament.contest and tournament.contest.has_started:
        return len(tournament.contest.tables) * tournament.style.seats
    baselines, seats = len(tournament.baselines), tournament.style.seats
    each = None if tournament.contest and tournament.contest.fits_length else tournament.games_per_pairing
    # The most that it can be: by default, a smaller field may have a longer draw.
    return max(games_among(teams, baselines, each, seats) for teams in range(tournament.places + 1))


def default_games_per_pairing(teams: int, seats: int) -> int:
    ring = max(teams, seats)
    return 2 * ceil(_FEWEST_TABLES * ring / (seats * table_count(ring, seats, 1)))


def games_among(teams: int, baselines: int, games_per_pairing: int | None, seats: int) -> int:
    cycles = (games_per_pairing or default_games_per_pairing(teams, seats)) // 2
    shared = table_count(max(teams, seats), seats, cycles) if teams > 1 else 0
    return (shared + teams * baselines * cycles) * seats


def with_draw(tournament: Tournament) -> Tournament:
    """Among the teams that have a version, so that nobody gains by meeting one that has none."""
    assert tournament.contest
    seats, teams = tournament.style.seats, [team for team in tournament.ranked if tournament.teams[team].version]
    each = (
        default_games_per_pairing(len(teams), seats) if tournament.contest.fits_length else tournament.games_per_pairing
    )
    cycles = each // 2
    ring = teams + [STAND_IN] * (seats - len(teams))
    shared = draw_tables(len(ring), seats, cycles) if len(teams) > 1 else []
    tables = (
        *(tuple(ring[place] for place in table) for table in shared),
        *((team, *[baseline] * (seats - 1)) for baseline in tournament.baselines for team in teams * cycles),
    )
    return replace(tournament, games_per_pairing=each, contest=replace(tournament.contest, tables=tables))


def seating(tournament: Tournament, number: int) -> tuple[int, ...]:
    """A stand-in sits for a team that is out, so that the games in which that team sat no longer count."""
    assert tournament.contest
    table, rotation = divmod(number, tournament.style.seats)
    teams = [
        STAND_IN if team == STAND_IN or tournament.is_out(team) else team for team in tournament.contest.tables[table]
    ]
    return *teams[rotation:], *teams[:rotation]


def opponents(tournament: Tournament, team: int, progress_of: ProgressOf) -> set[int] | None:
    played = {(each.number, each.seating) for each in progress_of(team).fixtures}
    left = (game.teams for game in _games(tournament, of=team) if game not in played and _is_a_contest(game.teams))
    return {other for teams in left for other in teams} - {team, STAND_IN} or None


def games_due(tournament: Tournament, teams: Sequence[Progress]) -> list[NextGame]:
    played = {(each.number, each.seating) for own in teams for each in own.fixtures}
    due = (game for game in _games(tournament) if game not in played and _is_a_contest(game.teams))
    return sorted(due, key=lambda game: game.number % tournament.style.seats)  # So the standings fill evenly.


def _games(tournament: Tournament, of: int | None = None) -> Iterator[NextGame]:
    assert tournament.contest
    seats = tournament.style.seats
    for index, table in enumerate(tournament.contest.tables):
        if of is None or of in table:
            for number in range(index * seats, (index + 1) * seats):
                yield NextGame(number, seating(tournament, number))


def _is_a_contest(teams: Iterable[int]) -> bool:
    return len(set(teams) - {STAND_IN}) > 1


class Scorer:
    def __init__(self, tournament: Tournament, teams: Sequence[Progress], now: int) -> None:
        assert tournament.contest
        self._tournament, self._tables = tournament, tournament.contest.tables
        self._has_closed = tournament.has_closed(now)
        self._baselines = {number for number, team in enumerate(tournament.teams) if team.baseline}
        seatings = dict(_games(tournament))
        self._played: dict[int, dict[int, Fixture]] = {}  # By game and team.
        self.set_aside: dict[int, int] = {}  # Each one's number, by id. Another team would sit in it now, or none.
        for own in teams:
            for each in own.fixtures:
                if seatings[each.number] == each.seating:
                    self._played.setdefault(each.number, {})[own.team] = each
                else:
                    self.set_aside[each.game_id] = each.number
        self._prices: dict[bool, Prices] = {}  # By whether the game is against a baseline.
        if tournament.rank_by == "chips":
            counted = [each for game in self._played.values() for each in game.values()]
            among_teams = (each for each in counted if each.opponent not in self._baselines)
            self._prices = {False: prices(tournament, among_teams), True: prices(tournament, counted)}
        self.games = [self._game(*game) for game in seatings.items()]  # By number.

    def _game(self, number: int, seated: tuple[int, ...]) -> TableGame:
        last = self._tables[number // len(seated)][-1]
        baseline = last if last in self._baselines else None
        price = self._prices.get(baseline is not None)
        if played := self._played.get(number):
            scores = {team: Score(own.points, price.of_played(own) if price else None) for team, own in played.items()}
            return TableGame(seated, baseline, "played", next(iter(played.values())).game_id, scores)
        counted = [team for team in seated if team not in (STAND_IN, baseline)]
        if _is_a_contest(seated) and not self._has_closed:
            return TableGame(seated, baseline, "unplayed", None, dict.fromkeys(counted, Score()))
        return TableGame(seated, baseline, "awarded", None, dict.fromkeys(counted, self._award(baseline, 0.5)))

    def _award(self, baseline: int | None, points: float) -> Score:
        """Only what is won at the table counts against a baseline."""
        price = self._prices.get(baseline is not None)
        if baseline is None:
            return Score(points, price.of_awarded(points) if price else None)
        return Score(0.0, price.forfeit if price and not self._tournament.is_out(baseline) else None)

    def results(self) -> dict[int, list[Result]]:
        """By team. One that is out loses as many games as the others have."""
        tournament = self._tournament
        results: dict[int, list[Result]] = {team: [] for team in tournament.ranked}
        for game in self.games:
            for team, score in game.scores.items():
                results[team].append(Result(game.baseline, game.status, game.game_id, *score))
        lost = [
            Result(each.opponent, "awarded", None, *self._award(each.opponent, 0.0))
            for each in max(results.values(), key=len, default=[])
        ]
        return {team: lost if tournament.is_out(team) else own for team, own in results.items()}


def standings(tournament: Tournament, teams: Sequence[Progress], now: int) -> list[Standing]:
    scorer = Scorer(tournament, teams, now)
    results = scorer.results()
    among_teams = {team: [each for each in own if each.opponent is None] for team, own in results.items()}
    totals = {team: _parts(own) for team, own in among_teams.items()}
    head_to_head, sonneborn_berger = _tie_breaks(scorer.games, totals)
    merits = {
        team: _Merit(
            not tournament.teams[team].disqualified,
            not tournament.is_out(team),
            sum(result.chips or 0 for result in own),
            totals[team],
            head_to_head[team],
            sonneborn_berger[team],
        )
        for team, own in among_teams.items()
    }
    ranks: dict[_Merit, int] = {}
    rows = [
        Standing(
            ranks.setdefault(merit, place),
            team,
            tuple(results[team]),
            _points(merit.points),
            _points(_parts(each for each in among_teams[team] if each.status == "awarded")),
            _points(merit.head_to_head),
            _points(merit.sonneborn_berger / _PARTS),
            merit.chips if tournament.rank_by == "chips" else None,
        )
        for place, (team, merit) in enumerate(sorted(merits.items(), key=lambda each: each[1], reverse=True), 1)
    ]
    return rows + [baseline_standing(tournament, baseline, results) for baseline in tournament.baselines]


def _parts(results: Iterable[Result]) -> int:
    return sum(round(_PARTS * (result.points or 0)) for result in results)


def _points(parts: float) -> float:
    return round(parts / _PARTS, DECIMALS)


def _tie_breaks(games: Iterable[TableGame], totals: Mapping[int, int]) -> tuple[Counter[int], Counter[int]]:
    """As between two: a game's points are taken in equal shares from the teams that finish behind."""
    taken: Counter[tuple[int, int]] = Counter()
    for game in games:
        points = [(team, score.points) for team, score in game.scores.items() if score.points is not None]
        for (team, own), (other, theirs) in permutations(points, 2):
            if own >= theirs:
                taken[team, other] += _PARTS // (len(points) - 1) // (1 + (own == theirs))
    head_to_head: Counter[int] = Counter()
    sonneborn_berger: Counter[int] = Counter()
    for (team, other), parts in taken.items():
        head_to_head[team] += parts * (totals[team] == totals[other])
        sonneborn_berger[team] += parts * totals[other]
    return head_to_head, sonneborn_berger
