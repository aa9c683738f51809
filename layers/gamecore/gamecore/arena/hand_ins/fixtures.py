"""What a game between hand-ins gives each of its teams."""

from collections.abc import Sequence

from gamecore.arena.play.effort import effort_of
from gamecore.arena.tournaments.chips import chips_won
from gamecore.arena.tournaments.model import STAND_IN, Fixture, Tournament
from gamecore.kit.outcome import points_of
from gamecore.referee.game import Game


def scoring_teams(teams: Sequence[int]) -> list[int]:
    """Of those in a game's seats. A stand-in keeps no progress, nor does a baseline that fills several seats."""
    return [team for team in teams if team != STAND_IN and teams.count(team) == 1]


def fixtures_of(tournament: Tournament, number: int, teams: tuple[int, ...], game: Game) -> dict[int, Fixture]:
    """By team. Nobody gains by meeting a stand-in: it is left out of the order, and what it lost is given back."""
    assert game.ending
    counted = [seat for seat, team in enumerate(teams) if team != STAND_IN]
    ranks = tuple(game.ending.ranks[seat] for seat in counted)
    chips = [chips_won(tournament, game.state, seat) for seat in range(len(teams))]
    share = round(sum(won or 0 for seat, won in enumerate(chips) if seat not in counted) / len(counted))

    def fixture(seat: int) -> Fixture:
        won = chips[seat]
        return Fixture(
            teams[(seat + 1) % len(teams)],
            number,
            game.id,
            points_of(ranks, counted.index(seat)),
            effort_of(game, seat),
            chips=None if won is None else won + share,
            seating=teams if tournament.has_tables else (),
        )

    return {team: fixture(teams.index(team)) for team in scoring_teams(teams)}
