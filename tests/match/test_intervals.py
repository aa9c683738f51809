from itertools import product
from math import comb
from random import Random

import pytest

from croupier.match.intervals import rate_interval, score_interval
from gamecore.games.holdem.rules import HoldemRules
from gamecore.games.liars_dice.state import LiarsDiceRules
from gamecore.referee.house import house_move
from gamecore.runner import whole_game
from tests.support.house import PRACTISE, house_match, summary_of


def covers(interval, value):
    return interval.low <= value <= interval.high


def exact_coverage(pairs, won, lost):
    """When a pair is won twice or lost twice with these chances, and is otherwise split."""
    truth, total = 0.5 + (won - lost) / 2, 0
    for wins, losses in product(range(pairs + 1), repeat=2):
        if (splits := pairs - wins - losses) >= 0:
            chance = comb(pairs, wins) * comb(pairs - wins, losses) * won**wins * lost**losses
            chance *= (1 - won - lost) ** splits
            total += chance and chance * covers(score_interval([1] * wins + [0] * losses + [0.5] * splits), truth)
    return total


def test_with_only_won_and_lost_pairs_it_is_agresti_and_coulls_interval():
    # 8 of 10: the centre is 9.9207 / 13.8415.
    assert score_interval([1] * 8 + [0] * 2) == pytest.approx((0.4794, 0.9541), abs=1e-4)


@pytest.mark.parametrize("pairs", [20, 50])
def test_equal_bots_are_covered_about_95_times_in_100(pairs):
    assert 0.945 < exact_coverage(pairs, 0.25, 0.25) < 0.985


@pytest.mark.parametrize("pairs", [1, 2, 3, 5, 8, 13])
@pytest.mark.parametrize(("won", "lost"), [(0.25, 0.25), (0.5, 0.5), (0.05, 0.05), (0.1, 0), (0.81, 0.01), (0.9, 0.1)])
def test_few_pairs_are_not_overrated(pairs, won, lost):
    assert exact_coverage(pairs, won, lost) > 0.91


@pytest.mark.parametrize("score", [0, 0.5, 1])
@pytest.mark.parametrize("pairs", [1, 10, 1000])
def test_one_result_every_time_is_not_certainty(score, pairs):
    interval = score_interval([score] * pairs)
    assert covers(interval, score)
    assert interval.high - interval.low > 0.9 / pairs


def test_a_verdict_takes_five_won_pairs():
    assert [score_interval([1] * pairs).low > 0.5 for pairs in (1, 4, 5)] == [False, False, True]


def test_repeats_add_no_weight():
    assert score_interval([1] * 500, distinct=5) == score_interval([1] * 5)
    assert score_interval([1, 0.5] * 50, distinct=6) == pytest.approx(score_interval([1, 0.5] * 3))


def test_a_rate_over_equal_counts_has_students_interval():
    # The mean is 3, its standard error is 0.7071, and t is 2.776.
    assert rate_interval([1, 2, 3, 4, 5], [1] * 5) == pytest.approx((1.037, 4.963), abs=0.005)


@pytest.mark.parametrize(("amounts", "counts"), [([1, 9], [1, 1]), ([2, 4] * 9, [1, 2] * 9), ([0] * 9, [0] * 9)])
def test_a_rate_has_no_interval_without_evidence_of_its_spread(amounts, counts):
    assert rate_interval(amounts, counts) is None


def test_a_rate_over_unequal_counts_is_covered_about_95_times_in_100():
    luck, covered = Random(1), 0
    for _ in range(1000):
        counts = [luck.randint(20, 200) for _ in range(20)]
        covered += covers(rate_interval([luck.gauss(3 * count, 50 * count**0.5) for count in counts], counts), 3)
    assert 930 <= covered <= 970


@pytest.mark.slow
@pytest.mark.parametrize(
    ("style_id", "rules"), [(50, LiarsDiceRules(dice_per_player=1)), (20, HoldemRules(deals=1, betting="standard"))]
)
def test_real_matches_of_equal_bots_cover_an_even_score(monkeypatch, style_id, rules):
    # With the same luck in the same seat, a bot would split every pair with itself, and any interval would do.
    luck = Random(1)
    monkeypatch.setattr(whole_game, "house_move", lambda *bot: house_move(*bot[:3], luck.getrandbits(60)))
    runs = [summary_of(house_match(PRACTISE, PRACTISE, style_id, rules, seed), games=100) for seed in range(300)]
    assert 0.93 <= sum(covers(run.score, 0.5) for run in runs) / len(runs) <= 0.99
    if style_id == 20:
        assert 0.91 <= sum(covers(run.big_blinds_per_100, 0) for run in runs) / len(runs) <= 0.99
