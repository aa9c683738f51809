"""The format alone, with no arena."""

from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from gamecore.arena.tournaments.formats import knockout
from gamecore.arena.tournaments.model import KNOCKOUT, NO_CLOSE, Fixture, Progress, Team, Tournament
from gamecore.catalog import default_style
from gamecore.protocols.public.brackets import bracket_of


def better_seed(game):
    return min(game.teams)


class Cup:
    def __init__(self, size, games=2, **terms):
        teams = tuple(Team(f"Team {number}") for number in range(size))
        self.terms = Tournament("cup", "Cup", default_style(40), games, 0, 0, NO_CLOSE, teams, format=KNOCKOUT, **terms)
        self.progress, self.ids = [Progress(team) for team in range(size)], count(1)

    def play(self, winner_of=better_seed):
        while due := knockout.games_due(self.terms, self.progress):
            for game in due:
                assert knockout.next_game(self.terms, game.teams[::-1], self.progress.__getitem__) == game
                game_id, winner = next(self.ids), winner_of(game)
                for team, other in game.teams, game.teams[::-1]:
                    fixture = Fixture(other, game.number, game_id, 0.5 if winner is None else float(winner == team))
                    self.progress[team] = Progress(team, (*self.progress[team].fixtures, fixture))
        return self

    def disqualify(self, *teams, disqualified=True):
        for team in teams:
            self.terms = self.terms.with_team(team, replace(self.terms.teams[team], disqualified=disqualified))
        return self

    @property
    def bracket(self):
        return bracket_of(self.terms, self.progress, 0)

    @property
    def ranks(self):
        return dict(sorted((row.team, row.rank) for row in knockout.standings(self.terms, self.progress, 0)))


def teams_of(tie):
    return [side.team for side in tie.sides]


@pytest.mark.parametrize("size", range(2, 34))
def test_the_best_seeds_have_the_byes_and_meet_last(size):
    cup = Cup(size, games=1).play()
    bracket = cup.bracket
    assert 2 ** (bracket.rounds - 1) < size <= 2**bracket.rounds
    assert sorted(tie.winner for tie in bracket.ties if tie.decided_by == "BYE") == [*range(2**bracket.rounds - size)]
    for tie in bracket.ties:
        left = 2 ** (bracket.rounds - tie.round + 1)
        assert tie.round == 1 if None in teams_of(tie) else sum(teams_of(tie)) == left - 1
    assert list(cup.ranks.values()) == [1, 2, 3, 3, *[5] * 4, *[9] * 8, *[17] * 16, 33][:size]


@pytest.mark.parametrize("size", range(2, 34))
def test_whoever_wins_every_team_has_one_path(size):
    luck = Random(size)
    cup = Cup(size, luck.randint(1, 3), third_place=True).play(lambda game: luck.choice((*game.teams, None)))
    bracket = cup.bracket
    main = [tie for tie in bracket.ties if not tie.is_for_third_place]
    for team in range(size):
        path = [tie for tie in main if team in teams_of(tie)]
        assert [tie.round for tie in path] == list(range(1, len(path) + 1))
        sources = [tie.sides[teams_of(tie).index(team)].from_tie for tie in path]
        assert sources == [None, *(tie.number for tie in path[:-1])]
        assert [tie.winner == team for tie in path] == [True] * (len(path) - 1) + [team == main[-1].winner]
        assert knockout.opponents(cup.terms, team, cup.progress.__getitem__) is None
    assert sorted(cup.ranks.values())[:4] == [1, 2, 3, 4][:size]
    assert bracket.set_aside == []
    assert sum(len(tie.games) for tie in bracket.ties) == next(cup.ids) - 1 <= knockout.game_count(cup.terms)


@pytest.mark.parametrize(
    ("winners", "winner", "how"),
    [
        ([1, None], 1, "POINTS"),
        ([0, 1, 1, None], 1, "DECIDERS"),
        ([None, None, 1, 0, 0, 1, 1, 1], 1, "DECIDERS"),
        ([1, 0] * 4, 0, "SEED"),
    ],
)
def test_a_level_tie_has_pairs_of_deciders_and_then_goes_to_the_better_seed(winners, winner, how):
    first_seats = Counter()
    [final] = Cup(2).play(lambda game: first_seats.update(game.teams[:1]) or winners[game.number]).bracket.ties
    assert (final.winner, final.decided_by) == (winner, how)
    assert [game.is_decider for game in final.games] == [False] * 2 + [True] * (len(winners) - 2)
    assert first_seats[0] == first_seats[1]


def test_a_disqualified_champion_gives_its_place_to_the_first_team_that_it_beat():
    cup = Cup(8, third_place=True).play()
    before = cup.bracket
    cup.disqualify(0)
    assert [tie.status for tie in cup.bracket.ties[4:]] == ["OPEN", "DECIDED", "WAITING", "WAITING"]
    assert len(cup.bracket.set_aside) == 6
    assert cup.play().ranks == {0: 8, 1: 1, 2: 3, 3: 2, 4: 5, 5: 5, 6: 5, 7: 4}
    assert cup.disqualify(0, disqualified=False).bracket.ties == before.ties


def test_a_tie_of_two_disqualified_teams_leaves_byes():
    cup = Cup(4, third_place=True).disqualify(0, 3).play()
    assert [(tie.winner, tie.decided_by) for tie in cup.bracket.ties] == [
        *((None, "WALKOVER"), (1, "POINTS"), (2, "BYE"), (1, "BYE"))
    ]
    assert cup.ranks == {0: 3, 1: 1, 2: 2, 3: 3}
