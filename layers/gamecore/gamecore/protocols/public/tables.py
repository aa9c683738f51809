"""The tables of a tournament whose style has more than two seats."""

from collections.abc import Sequence
from typing import Literal

from gamecore.arena.tournaments.formats.tables import Score, Scorer, TableGame
from gamecore.arena.tournaments.model import STAND_IN, Progress, Tournament
from gamecore.kit.wire import PascalModel


class GameAtTable(PascalModel):
    status: Literal["UNPLAYED", "PLAYED", "AWARDED"]
    """AWARDED: the tournament closed first, or it has too few teams left."""
    game_id: int | None
    teams: list[int | None]
    """By seat, each team's Number. Null where the house stands in."""
    points: list[float | None]
    """By seat. Null until it is scored, and for a stand-in or a baseline."""
    chips: list[int | None] | None
    """Likewise, if the tournament ranks by them."""


class Table(PascalModel):
    number: int
    """From 1. Its games' seed is this block of the master seed, with the label `tables`."""
    teams: list[int | None]
    """As they were drawn, in the seats of its first game. Null where there was no team to draw."""
    baseline: int | None
    """The Number of the baseline that fills all seats but one, if there is one."""
    games: list[GameAtTable]
    """One for each rotation."""
    set_aside: list[int]
    """The ids of games that were played here, and don't count, as a team has been disqualified or taken back."""

    @property
    def game_ids(self) -> list[int]:
        """Of those that have been played here, whether or not they count."""
        return [*(game.game_id for game in self.games if game.game_id), *self.set_aside]


def tables_of(tournament: Tournament, teams: Sequence[Progress], now: int) -> list[dict[str, object]]:
    """As plain values."""
    assert tournament.contest
    scorer, seats = Scorer(tournament, teams, now), tournament.style.seats
    set_aside: dict[int, list[int]] = {}
    for game_id, number in scorer.set_aside.items():
        set_aside.setdefault(number // seats, []).append(game_id)
    return [
        {
            "number": 1 + index,
            "teams": _numbers(table),
            "baseline": scorer.games[index * seats].baseline,
            "games": [_game(tournament, game) for game in scorer.games[index * seats : (index + 1) * seats]],
            "set_aside": set_aside.get(index, []),
        }
        for index, table in enumerate(tournament.contest.tables)
    ]


def _game(tournament: Tournament, game: TableGame) -> dict[str, object]:
    scores = [game.scores.get(team, Score()) for team in game.teams]
    return {
        "status": game.status.upper(),
        "game_id": game.game_id,
        "teams": _numbers(game.teams),
        "points": [score.points for score in scores],
        "chips": [score.chips for score in scores] if tournament.rank_by == "chips" else None,
    }


def _numbers(teams: Sequence[int]) -> list[int | None]:
    return [None if team == STAND_IN else team for team in teams]
