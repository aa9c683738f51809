"""Standings follow from a tournament and its cards alone, so they follow whatever the host changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from . import availability, untimed
from .model import Card, Fixture, Tournament

Status = Literal["unplayed", "running", "played", "awarded"]
_Award = Callable[[int, int], float]  # A team's points for an unplayed game against another.


class Result(NamedTuple):
    """One of a pairing's games, from one team's side."""

    opponent: int
    status: Status
    game_id: int | None = None
    points: float | None = None


@dataclass(frozen=True)
class Standing:
    rank: int  # Shared by teams that the tie-breaks don't part.
    team: int
    results: tuple[Result, ...]
    points: float
    awarded_points: float  # The part of `points` that was not won at the table.
    head_to_head: float  # Points against the teams with the same points.
    sonneborn_berger: float  # Each point taken, weighted by that opponent's points.


class _Merit(NamedTuple):
    """Teams are ranked by these, in order."""

    in_the_running: bool
    points: float
    head_to_head: float
    sonneborn_berger: float


def standings(tournament: Tournament, cards: Sequence[Card], now: int) -> list[Standing]:
    """Best first. `cards` has one for each team, in order."""
    award = _awards(tournament, cards) if tournament.has_closed(now) else None
    results = [_results(tournament, card, award) for card in cards]
    points = [sum(result.points or 0 for result in own) for own in results]
    merits = [
        _Merit(not team.disqualified, total, *_tie_breaks(own, total, points))
        for team, own, total in zip(tournament.teams, results, points, strict=True)
    ]
    ranks: dict[_Merit, int] = {}
    rows = []
    for place, team in enumerate(sorted(range(len(cards)), key=merits.__getitem__, reverse=True), 1):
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


def _awards(tournament: Tournament, cards: Sequence[Card]) -> _Award:
    if tournament.timed_from is None:
        presences = [untimed.presence(tournament, card) for card in cards]
        return lambda team, opponent: untimed.award(presences[team], presences[opponent])
    claims = [availability.claim_of(tournament, card) for card in cards]
    return lambda team, opponent: availability.award(claims[team], claims[opponent])


def _results(tournament: Tournament, card: Card, award: _Award | None) -> tuple[Result, ...]:
    """`award` is None before the close."""
    started = {(fixture.opponent, fixture.number): fixture for fixture in card.fixtures}
    own = tournament.teams[card.team]

    def result(opponent: int, fixture: Fixture | None) -> Result:
        if own.disqualified or tournament.teams[opponent].disqualified:
            return Result(opponent, "awarded", fixture.game_id if fixture else None, float(not own.disqualified))
        if fixture:
            return Result(opponent, "running" if fixture.points is None else "played", fixture.game_id, fixture.points)
        return Result(opponent, "awarded", None, award(card.team, opponent)) if award else Result(opponent, "unplayed")

    return tuple(
        result(opponent, started.get((opponent, number)))
        for opponent in range(len(tournament.teams))
        if opponent != card.team
        for number in range(tournament.games_per_pairing)
    )
