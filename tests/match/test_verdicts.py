"""Verdicts on made-up results, whose truth is known."""

from dataclasses import replace
from random import Random

import pytest

from croupier.match.judging import NO_BETTER, TOO_CLOSE, Judgement, Method, choose_method
from croupier.match.lineup import Lineup, read_lineup
from croupier.match.report import report
from croupier.match.results import Match, PlayedGame, Result
from croupier.match.sequences import rate_sequence, score_sequence
from croupier.match.summary import summarize
from croupier.match.tally import Tally
from gamecore.catalog import default_style
from gamecore.errors import CroupierError
from gamecore.kit.measuring import Winnings
from tests.support.house import PRACTISE

ON_SCORE, ON_CHIPS = Method(), Method(on_chips=True, large_pot=100)
HANDS = 200


def tally_of(strengths, rounds, luck, *, gauntlet=(), noise=50):
    """A strength is in big blinds per 100. A game goes to whoever won more."""
    lineup = Lineup(read_lineup([PRACTISE] * len(strengths)).entrants, gauntlet)
    tally = Tally(Match(lineup, default_style(23), 1))
    for game_id in range(1, rounds * lineup.games_a_round + 1):
        first, second = tally.match.table_of(game_id)
        won = luck.gauss(strengths[first] - strengths[second], noise) * HANDS / 100
        result = Result(game_id, 0.5 + (won > 0) / 2 - (won < 0) / 2, game_id, Winnings(won, 0, HANDS), ())
        tally.add(PlayedGame(result, ([], []), ("", ""), None))
    return tally


def looks(last):
    return sorted({round(1.3**step) for step in range(30) if 1.3**step <= last})


@pytest.mark.parametrize("results", [(0, 1), (0, 0.5, 0.5, 1), (0, *[0.5] * 18, 1)], ids=str)
def test_equal_scores_are_told_apart_in_at_most_5_runs_in_100_however_often_one_looks(results):
    luck, false = Random(1), 0
    for _ in range(100):
        scores = luck.choices(results, k=300)
        intervals = (score_sequence(scores[:pairs], pairs, 0.05) for pairs in looks(300))
        false += any(not low <= 0.5 <= high for low, high in intervals)
    assert false <= 5


@pytest.mark.parametrize(
    "pair",
    [
        lambda luck: luck.gauss(0, 400),
        lambda luck: luck.choice((-400, 400)),
        lambda luck: luck.choice((-1, 1)) * luck.paretovariate(1.5),
        lambda luck: 5 - 100 * (luck.random() < 0.05),
    ],
    ids=["normal", "two results", "heavy tails", "steady wins and a rare lost stack"],
)
def test_equal_chips_are_told_apart_in_at_most_5_runs_in_100_however_often_one_looks(pair):
    luck, false = Random(2), 0
    for _ in range(400):
        amounts = [pair(luck) for _ in range(300)]
        intervals = (rate_sequence(amounts[:pairs], [400] * pairs, 100, 0.05) for pairs in looks(300))
        false += any(not low <= 0 <= high for low, high in filter(None, intervals))
    assert false <= 20


def test_a_bot_that_wins_every_pair_is_clear_after_a_few():
    assert [score_sequence([1] * pairs, pairs, 0.05).low > 0.5 for pairs in (5, 8)] == [False, True]
    assert score_sequence([1] * 80, 1, 0.05).low < 0.5


@pytest.mark.parametrize("method", [ON_SCORE, ON_CHIPS])
@pytest.mark.parametrize("is_sequential", [False, True])
@pytest.mark.parametrize(
    ("edge", "margin", "verdict"),
    [(25, False, "A"), (-25, False, "B"), (0, False, TOO_CLOSE), (0, True, NO_BETTER), (25, True, "A")],
)
def test_the_verdict_of_two(method, is_sequential, edge, margin, verdict):
    size = 20 if method.on_chips else 0.15
    method = replace(method, is_sequential=is_sequential, margin=size if margin else None)
    assert Judgement(tally_of([edge, 0], 200, Random(3)), method).verdict == verdict


def test_pairs_that_are_all_alike_give_a_verdict_only_with_an_edge():
    verdicts = [Judgement(tally_of([edge, 0], 10, Random(1), noise=0), ON_CHIPS).verdict for edge in (75, 0)]
    assert verdicts == ["A", TOO_CLOSE]


@pytest.mark.parametrize("method", [ON_SCORE, ON_CHIPS])
def test_the_games_that_are_said_to_settle_it_mostly_do(method):
    luck = Random(5)
    tallies = (tally_of([10, 0], 20, luck) for _ in range(1000))
    looks_as_it_is = (lambda edge: abs(edge - 10) < 0.5) if method.on_chips else (lambda edge: abs(edge - 0.08) < 0.01)
    judged = (Judgement(tally, method) for tally in tallies)
    close = next(each for each in judged if each.ranking[0] == 0 and looks_as_it_is(each.leads[1].value))
    settled = [Judgement(tally_of([10, 0], close.games_needed // 2, luck), method).verdict for _ in range(60)]
    assert 36 <= settled.count("A") <= 57


@pytest.mark.parametrize("method", [ON_SCORE, ON_CHIPS])
@pytest.mark.parametrize("gauntlet", [(), (0,)])
def test_the_luckiest_of_many_equals_is_not_crowned(method, gauntlet):
    luck = Random(6)
    runs = [Judgement(tally_of([0] * 5, 6, luck, gauntlet=gauntlet), method) for _ in range(200)]
    assert sum(run.verdict != TOO_CLOSE for run in runs) <= 2
    assert sum(any(lead.low > 0 for lead in run.leads.values()) for run in runs) <= 10


@pytest.mark.parametrize("method", [ON_SCORE, ON_CHIPS])
@pytest.mark.parametrize(("gauntlet", "pairings"), [((), 6), ((0,), 3)])
def test_many_are_ranked_and_a_clear_best_is_crowned(method, gauntlet, pairings):
    summary = summarize(tally_of([0, -30, 60, 20], 150, Random(7), gauntlet=gauntlet), method)
    assert [(bot.side, bot.is_behind) for bot in summary.ranking] == [("C", False), *((side, True) for side in "DAB")]
    assert (summary.verdict, len(summary.pairings), summary.games) == ("C", pairings, 300 * pairings)
    best = summary.ranking[0].adjusted
    assert best.low < (60 if gauntlet else 60 + 10 / 3) < best.high
    assert f"C ({PRACTISE}) is the strongest." in "\n".join(report(summary, None))


def test_two_versions_against_two_yardsticks_have_intervals_that_hold_together():
    luck = Random(9)
    runs = [summarize(tally_of([0] * 4, 8, luck, gauntlet=(2, 3)), ON_CHIPS) for _ in range(600)]
    assert sum(any(not bot.adjusted.low < 0 < bot.adjusted.high for bot in run.ranking) for run in runs) <= 42
    assert f"The figures are against {PRACTISE} and {PRACTISE}." in report(runs[0], None)


def test_a_large_edge_that_has_no_interval_yet_is_not_called_none():
    summary = summarize(tally_of([500, 0, 0], 5, Random(1)), replace(ON_CHIPS, is_sequential=True))
    assert "too few games for an interval" in "\n".join(report(summary, None))


@pytest.mark.slow
@pytest.mark.parametrize("method", [ON_SCORE, ON_CHIPS])
def test_until_clear_gives_equal_bots_a_verdict_in_at_most_5_runs_in_100(method):
    luck, method = Random(10), replace(method, is_sequential=True)

    def gets_a_verdict():
        games = tally_of([0, 0], 150, luck, noise=200)
        scores = games.scores
        for rounds in looks(150):
            games.scores = scores[: 2 * rounds]
            if Judgement(games, method).verdict != TOO_CLOSE:
                return True
        return False

    assert sum(gets_a_verdict() for _ in range(200)) <= 10


def test_two_that_are_level_at_the_top_share_it_until_a_margin_allows_either():
    tally = tally_of([40, 0, 40], 100, Random(8))
    assert "too close to call between A, C." in "\n".join(report(summarize(tally, ON_CHIPS), None))
    text = "\n".join(report(summarize(tally, replace(ON_CHIPS, margin=15)), None))
    assert "no bot is better than" in text


@pytest.mark.parametrize(
    ("style_id", "typed", "margin"),
    [(23, "5", 5), (23, " 0.5", 0.5), (20, "5%", 0.05), (40, "0.05", 0.05), (20, "5", 0.05)],
)
def test_a_margin_is_in_the_unit_that_decides(style_id, typed, margin):
    assert choose_method(default_style(style_id), margin=typed).margin == margin


@pytest.mark.parametrize(
    ("style_id", "typed"), [(23, "5%"), (23, "-1"), (23, "nan"), (20, "0.55"), (20, "60"), (20, "0,1")]
)
def test_any_other_margin_is_refused(style_id, typed):
    with pytest.raises(CroupierError, match="In this style --margin is"):
        choose_method(default_style(style_id), margin=typed)
