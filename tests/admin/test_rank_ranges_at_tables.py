"""How often a range of ranks holds the true rank, in simulated tournaments on the real draw."""

from collections import Counter
from functools import cache
from math import log
from random import Random
from types import SimpleNamespace

import pytest

from croupier.admin.rank_ranges import rank_ranges
from gamecore.arena.tournaments.draw import draw_tables
from gamecore.arena.tournaments.formats.tables import default_games_per_pairing
from gamecore.kit.outcome import points_of, ranks_by

pytestmark = pytest.mark.slow

WALKOVER = 900  # As in style 24.
drawn = cache(draw_tables)


def finish(luck, strengths):
    """Any two finish in the order in which they would alone, where an edge of 4 wins 98 times in 100."""
    ranks = ranks_by([each - log(luck.expovariate(1)) for each in strengths])
    return [points_of(ranks, seat) for seat in range(len(ranks))]


def places(luck, strengths):
    """Here and below, each game of one table as points and chips, by team."""
    return [(finish(luck, strengths), None) for _ in strengths]


def twin_places(luck, strengths):
    """The seed alone decides all of its games."""
    return [(finish(luck, strengths), None)] * len(strengths)


def chips(luck, strengths):
    """The cards cancel over the rotations, and a few pots are huge."""
    cards, games = [luck.gauss(0, 5000) for _ in strengths], []
    for turn in range(len(strengths)):
        play = [300 * each + luck.gauss(0, 300) * (20 if luck.random() < 0.03 else 1) for each in strengths]
        won = [own + dealt for own, dealt in zip(play, cards[turn:] + cards[:turn], strict=True)]
        games.append(([0.5] * len(won), [round(each - sum(won) / len(won)) for each in won]))
    return games


def rare_crashes(luck, strengths):
    """A team of strength 1 wins a little in every game, and loses as much in a crash that few tournaments see."""
    return [
        (
            [0.5] * len(strengths),
            [round(luck.gauss(0, 50)) + each * (100 - 10_000 * (luck.random() < 0.01)) for each in strengths],
        )
        for _ in strengths
    ]


def with_a_crasher(luck, strengths):
    """A team with no strength crashes in every game."""
    games = chips(luck, [each or 0 for each in strengths])
    return [
        (points, [-20_000 if each is None else own for each, own in zip(strengths, won, strict=True)])
        for points, won in games
    ]


def ranges(luck, strengths, seats, cycles, play):
    tables, totals = [], Counter()
    for number, teams in enumerate(drawn(len(strengths), seats, cycles), 1):
        results = play(luck, [strengths[team] for team in teams])
        games = [SimpleNamespace(teams=teams, points=points, chips=won) for points, won in results]
        tables.append(SimpleNamespace(number=number, baseline=None, games=games))
        for points, won in results:
            totals.update(dict(zip(teams, won or points, strict=True)))
    rows = [
        SimpleNamespace(
            number=team, rank=1 + sum(each > own for each in totals.values()), disqualified=False, bot_id="bot"
        )
        for team, own in sorted(totals.items())
    ]
    terms = {"bracket": None, "seats": seats, "final": True, "walkover_chips": WALKOVER if games[0].chips else None}
    return rank_ranges(SimpleNamespace(standings=rows, tables=tables, **terms))


def coverage(strengths, seats, cycles, play, runs):
    """For the team that fares worst. Where teams are equal, a range must hold every rank that they share."""
    luck, held = Random(1), [0] * len(strengths)
    for _ in range(runs):
        for team, (best, worst) in ranges(luck, strengths, seats, cycles, play).items():
            ahead = sum(each > strengths[team] for each in strengths)
            held[team] += best <= ahead + 1 and ahead + strengths.count(strengths[team]) <= worst
    return min(held) / runs


@pytest.mark.parametrize("play", [places, twin_places, chips])
@pytest.mark.parametrize(
    ("strengths", "seats", "cycles"),
    [
        ([0] * 4, 3, 20),
        ([0] * 7, 6, 5),
        ([0] * 20, 4, 1),
        ([0.1 * team for team in range(10)], 5, 5),
        ([0] * 8 + [6] * 4, 3, 3),  # Some meet the strong teams more often than others do.
    ],
)
def test_a_range_holds_the_true_rank_95_times_in_100(strengths, seats, cycles, play):
    assert coverage(strengths, seats, cycles, play, 200) >= 0.95


def test_a_range_allows_for_a_crash_that_has_yet_to_come():
    luck = Random(1)
    runs = [ranges(luck, [1, 0] * 4, 6, 4, rare_crashes) for _ in range(200)]
    assert min(sum(found[team] == (1, 8) for found in runs) for team in range(8)) >= 0.95 * 200


def test_a_bot_that_always_crashes_does_not_blur_the_others():
    found = ranges(Random(1), [12, 12, 12, 0, 0, 0, 0, None], 6, 4, with_a_crasher)
    assert list(found.values()) == [(1, 3)] * 3 + [(4, 7)] * 4 + [(8, 8)]


def test_a_tables_games_are_one_piece_of_evidence():
    assert coverage([0] * 4, 4, 5, twin_places, 100) >= 0.95


@pytest.mark.parametrize(
    ("teams", "seats", "games_per_pairing", "width"),
    [(8, 6, 2, 8), (8, 6, None, 2), (8, 6, 20, 1), (30, 6, None, 15), (30, 4, None, 14), (30, 4, 10, 8)],
)
def test_ranges_are_as_wide_as_the_docs_say(teams, seats, games_per_pairing, width):
    cycles = (games_per_pairing or default_games_per_pairing(teams, seats)) // 2
    found = ranges(Random(1), [4 * team / (teams - 1) for team in range(teams)], seats, cycles, places)
    assert round(sum(worst - best + 1 for best, worst in found.values()) / teams) == width


def test_clear_differences_give_narrow_ranges():
    for play in places, chips:
        found = ranges(Random(1), [9, 6, 3, 3, 0], 4, 25, play)
        assert list(found.values()) == [(1, 1), (2, 2), (3, 4), (3, 4), (5, 5)]
