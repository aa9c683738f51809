"""How often a range of ranks holds the true rank, in simulated round robins."""

from itertools import combinations
from math import exp
from random import Random
from types import SimpleNamespace

import pytest

from croupier.admin.rank_ranges import rank_ranges


def wins(luck, edge):
    return [(float(luck.random() < 1 / (1 + exp(-edge))), None) for _ in range(2)]


def twin_wins(luck, edge):
    """The seed alone decides both of its games."""
    return wins(luck, edge)[:1] * 2


def first_seat_wins(luck, edge):
    return [(1.0, None), (0.0, None)] if luck.random() < 0.8 else twin_wins(luck, edge)


def chips(luck, edge):
    """The cards cancel within a pair, and a few pots are huge."""
    cards, play = luck.gauss(0, 5000), 300 * edge + luck.gauss(0, 300) * (20 if luck.random() < 0.03 else 1)
    return [(0.5, round(play + cards)), (0.5, round(play - cards))]


def ranges(luck, strengths, pairs, play, gambler=None):
    """Of one tournament. The gambler wins a little in most pairs, and loses its stack in one of twenty."""
    games = {team: [] for team in range(len(strengths))}
    for one, other in combinations(games, 2):
        for _ in range(pairs):
            bet = (-19_000 if luck.random() < 0.05 else 1000) if one == gambler else 0
            for points, won in play(luck, strengths[one] - strengths[other]):
                for team, opponent, own, sign in (one, other, points, 1), (other, one, 1 - points, -1):
                    own_chips = None if won is None else sign * (won + bet)
                    games[team].append(SimpleNamespace(opponent=opponent, points=own, chips=own_chips))
    totals = {team: sum(g.points if g.chips is None else g.chips for g in own) for team, own in games.items()}
    rows = [
        SimpleNamespace(
            number=team,
            rank=1 + sum(total > totals[team] for total in totals.values()),
            games=own,
            disqualified=False,
            bot_id="bot",
        )
        for team, own in games.items()
    ]
    stack = None if play is not chips else 2000 if gambler is None else 19_000
    terms = {"bracket": None, "tables": None, "seats": 2, "final": True, "walkover_chips": stack}
    return rank_ranges(SimpleNamespace(standings=rows, **terms))


def coverage(strengths, pairs, play, runs, gambler=None):
    """For the team that fares worst. Where teams are equal, a range must hold every rank that they share."""
    luck, held = Random(1), [0] * len(strengths)
    for _ in range(runs):
        for team, (best, worst) in ranges(luck, strengths, pairs, play, gambler).items():
            own = strengths[team]
            held[team] += (
                best <= 1 + sum(each > own for each in strengths) <= sum(each >= own for each in strengths) <= worst
            )
    return min(held) / runs


def test_six_identical_bots_with_two_games_a_pairing_could_each_have_any_rank():
    assert coverage([0] * 6, 1, wins, 200) == 1


@pytest.mark.slow
@pytest.mark.parametrize("play", [wins, twin_wins, first_seat_wins, chips])
@pytest.mark.parametrize(
    ("strengths", "pairs", "runs"),
    [
        ([0] * 6, 10, 1000),
        ([0] * 20, 1, 400),
        ([0.1 * team for team in range(10)], 5, 400),
        ([0, 0, 0, 2, 2, 2], 10, 1000),
    ],
)
def test_a_range_holds_the_true_rank_95_times_in_100(strengths, pairs, runs, play):
    assert coverage(strengths, pairs, play, runs) >= 0.95


@pytest.mark.slow
@pytest.mark.parametrize(("teams", "pairs"), [(6, 3), (6, 10), (2, 20), (2, 100)])
def test_a_gambler_whose_loss_has_yet_to_come_is_not_clearly_ahead(teams, pairs):
    assert coverage([0] * teams, pairs, chips, 400, gambler=0) >= 0.95


def test_a_seeds_two_games_are_one_piece_of_evidence():
    assert coverage([0] * 4, 10, twin_wins, 300) >= 0.95


@pytest.mark.parametrize(("teams", "pairs", "width"), [(30, 1, 21), (30, 5, 9), (30, 10, 7), (6, 10, 3)])
def test_ranges_are_as_wide_as_the_docs_say(teams, pairs, width):
    found = ranges(Random(1), [4 * team / (teams - 1) for team in range(teams)], pairs, wins)
    assert round(sum(worst - best + 1 for best, worst in found.values()) / teams) == width


def test_clear_differences_give_narrow_ranges():
    for play in wins, chips:
        found = ranges(Random(1), [9, 6, 3, 3, 0], 50, play)
        assert list(found.values()) == [(1, 1), (2, 2), (3, 4), (3, 4), (5, 5)]
