"""A knock-out's bracket."""

from collections.abc import Sequence
from typing import Literal

from gamecore.arena.tournaments.formats.knockout import bracket_at
from gamecore.arena.tournaments.model import Progress, Tournament
from gamecore.kit.wire import PascalModel

_LAST_ROUNDS = ("Final", "Semi-final", "Quarter-final")


class TieSide(PascalModel):
    team: int | None
    """The team's Number. Null for a bye, or until the tie that it comes from is decided."""
    seed: int | None
    """From 1."""
    from_tie: int | None
    """The Number of the tie whose winner comes here, or for third place its loser. Null in the first round."""
    points: float


class TieGame(PascalModel):
    status: Literal["UNPLAYED", "RUNNING", "PLAYED", "AWARDED"]
    game_id: int | None
    points: list[float] | None
    """By side."""
    is_decider: bool


class Tie(PascalModel):
    number: int
    """Its place in Ties, from 0."""
    round: int
    """From 1. The match for third place is in the last."""
    name: str
    """Such as Round of 16, Semi-final, Third place or Final."""
    is_for_third_place: bool
    status: Literal["WAITING", "OPEN", "DECIDED"]
    """WAITING: an earlier tie has yet to give it a team."""
    sides: list[TieSide]
    """The upper and the lower."""
    games: list[TieGame]
    """In order. Deciders are added two at a time, while it is level."""
    winner: int | None
    """A team's Number. A tie that is decided has none if neither side has a team that may play."""
    decided_by: Literal["POINTS", "DECIDERS", "SEED", "WALKOVER", "BYE"] | None


class SetAsideGame(PascalModel):
    status: Literal["RUNNING", "PLAYED"]
    game_id: int
    teams: list[int]
    """Their Numbers."""
    number: int
    """Among those teams' games, from 0."""


class Bracket(PascalModel):
    rounds: int
    ties: list[Tie]
    """Round by round and top to bottom, with the final last. So each comes after those that it takes its teams from."""
    set_aside: list[SetAsideGame]
    """Games that are in no tie, since the host voided an earlier game or disqualified a team."""


def bracket_of(tournament: Tournament, teams: Sequence[Progress], now: int) -> Bracket:
    bracket = bracket_at(tournament, teams, now)
    ties = bracket.ties()
    numbers = {tie.place: number for number, tie in enumerate(ties)}
    seeds: dict[int | None, int] = {team: seed for seed, team in enumerate(tournament.entered, 1)}
    counted = {game.game_id for tie in ties for game in tie.games}
    shown = [
        {
            "number": numbers[tie.place],
            "round": tie.place.round + 1,
            "name": "Third place" if tie.place == bracket.third_place else _name(bracket.rounds - tie.place.round),
            "is_for_third_place": tie.place == bracket.third_place,
            "status": "DECIDED" if tie.decision else "OPEN" if tie.games else "WAITING",
            "sides": [
                TieSide(team=team, seed=seeds.get(team), from_tie=numbers[source] if source else None, points=points)
                for (team, source, _), points in zip(tie.sides, tie.points, strict=True)
            ],
            "games": [
                {
                    "status": game.status.upper(),
                    "game_id": game.game_id,
                    "points": game.points and list(game.points),
                    "is_decider": game.number >= tournament.games_per_pairing,
                }
                for game in tie.games
            ],
            "winner": tie.winner,
            "decided_by": tie.decision and tie.decision.upper(),
        }
        for tie in ties
    ]
    set_aside = [
        SetAsideGame(
            status="RUNNING" if fixture.points is None else "PLAYED",
            game_id=fixture.game_id,
            teams=[own.team, fixture.opponent],
            number=fixture.number,
        )
        for own in teams
        for fixture in own.fixtures
        if own.team < fixture.opponent and fixture.game_id not in counted
    ]
    return Bracket.model_validate({"rounds": bracket.rounds, "ties": shown, "set_aside": set_aside})


def _name(rounds_left: int) -> str:
    return _LAST_ROUNDS[rounds_left - 1] if rounds_left <= len(_LAST_ROUNDS) else f"Round of {2**rounds_left}"
