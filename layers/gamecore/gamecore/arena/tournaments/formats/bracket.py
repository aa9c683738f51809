"""A knock-out's ties, worked out from its teams' games. docs/hosts/knock-outs.md has the rules.

Nothing of it is stored. Two teams' games count while the bracket brings them together, and are set aside otherwise.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from gamecore.arena.tournaments.awards import Award
from gamecore.arena.tournaments.model import Tournament
from gamecore.arena.tournaments.standings import Status

from .base import ProgressOf

MOST_DECIDERS = 6  # In pairs. Two bots that use no chance could stay level for ever.
FEWEST_FOR_THIRD_PLACE = 4

Decision = Literal["points", "deciders", "seed", "walkover", "bye"]


class Place(NamedTuple):
    round: int  # From 0.
    row: int  # From the top. In the last round, the final is 0 and the match for third place is 1.


class Side(NamedTuple):
    team: int | None = None  # None for a bye, or until `source` is decided.
    source: Place | None = None
    is_known: bool = True


class TieGame(NamedTuple):
    number: int
    status: Status
    game_id: int | None = None
    points: tuple[float, float] | None = None  # By side.


@dataclass(frozen=True)
class Tie:
    place: Place
    sides: tuple[Side, Side]
    games: tuple[TieGame, ...] = ()
    decision: Decision | None = None
    winner: int | None = None  # A tie that is decided has none if neither side has a team that may play.

    @property
    def teams(self) -> list[int]:
        return [side.team for side in self.sides if side.team is not None]

    @property
    def points(self) -> tuple[float, float]:
        scored = [game.points for game in self.games if game.points]
        return sum(points[0] for points in scored), sum(points[1] for points in scored)


class Bracket:
    """It works a tie out when it is first asked for, at the cost of one team's progress."""

    def __init__(self, tournament: Tournament, progress_of: ProgressOf, award: Award | None = None) -> None:
        """`award` is None before the close."""
        self._tournament = tournament
        self._progress_of = progress_of
        self._award = award
        self._ties: dict[Place, Tie] = {}
        seeds = tournament.entered
        self.rounds = (len(seeds) - 1).bit_length()
        self._slots = [seeds[seed] if seed < len(seeds) else None for seed in _draw(self.rounds)]
        self.third_place = Place(self.rounds - 1, 1) if has_third_place(tournament) else None

    def ties(self) -> list[Tie]:
        """In the order in which they are played, with the final last."""
        places = [Place(each, row) for each in range(self.rounds) for row in range(len(self._slots) >> each + 1)]
        if self.third_place:
            places.insert(-1, self.third_place)
        return list(map(self._tie, places))

    def path(self, team: int) -> list[Tie]:
        """The ties that the team has reached. It has more to come only if the last is undecided."""
        slot, ties = self._slots.index(team), []
        for each in range(self.rounds):
            ties.append(tie := self._tie(Place(each, slot >> each + 1)))
            if tie.winner != team:
                if self.third_place and each == self.rounds - 2 and self._loser(tie) == team:
                    ties.append(self._tie(self.third_place))
                break
        return ties

    def _tie(self, place: Place) -> Tie:
        if place not in self._ties:
            self._ties[place] = self._decided(Tie(place, (self._side(place, 0), self._side(place, 1))))
        return self._ties[place]

    def _side(self, place: Place, side: int) -> Side:
        if place.round == 0:
            return Side(self._slots[2 * place.row + side])
        is_for_third = place == self.third_place
        source = self._tie(Place(place.round - 1, side if is_for_third else 2 * place.row + side))
        return Side(self._loser(source) if is_for_third else source.winner, source.place, source.decision is not None)

    def _loser(self, tie: Tie) -> int | None:
        losers = (team for team in tie.teams if team != tie.winner and not self._tournament.is_out(team))
        return next(losers, None) if tie.decision else None

    def _decided(self, tie: Tie) -> Tie:
        if not all(side.is_known for side in tie.sides):
            return tie
        playing = [team for team in tie.teams if not self._tournament.is_out(team)]
        if len(tie.teams) < 2:
            return replace(tie, decision="bye", winner=next(iter(playing), None))
        regular = self._tournament.games_per_pairing
        games = self._games(tie.teams, regular + MOST_DECIDERS)
        if len(playing) < 2:
            points = float(tie.teams[0] in playing), float(tie.teams[1] in playing)
            awarded = tuple(game._replace(status="awarded", points=points) for game in games[:regular])
            return replace(tie, games=awarded, decision="walkover", winner=next(iter(playing), None))
        for count in range(regular, len(games) + 1, 2):
            tie = replace(tie, games=games[:count])
            if any(game.points is None for game in tie.games):
                return tie
            upper, lower = tie.points
            if upper != lower:
                return replace(
                    tie, decision="points" if count == regular else "deciders", winner=playing[lower > upper]
                )
        return replace(tie, decision="seed", winner=min(playing))

    def _games(self, teams: Sequence[int], count: int) -> tuple[TieGame, ...]:
        upper, lower = teams
        started = {each.number: each for each in self._progress_of(upper).fixtures if each.opponent == lower}

        def game(number: int) -> TieGame:
            if fixture := started.get(number):
                if fixture.points is None:
                    return TieGame(number, "running", fixture.game_id)
                return TieGame(number, "played", fixture.game_id, (fixture.points, 1 - fixture.points))
            if self._award:
                return TieGame(number, "awarded", None, (self._award(upper, lower), self._award(lower, upper)))
            return TieGame(number, "unplayed")

        return tuple(map(game, range(count)))


def has_third_place(tournament: Tournament) -> bool:
    return tournament.third_place and tournament.places >= FEWEST_FOR_THIRD_PLACE


def _draw(rounds: int) -> list[int]:
    """The seeds, from 0, down the first round. If the better seed always wins, the best left meets the worst left."""
    seeds = [0]
    for _ in range(rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds
