"""Matches at tables of three to six."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from croupier.match.choosing import KnownStyles, choose_style
from croupier.match.judging import TOO_CLOSE, Judgement, Method
from croupier.match.lineup import Lineup, read_lineup
from croupier.match.report import report
from croupier.match.results import Match, PlayedGame, Result
from croupier.match.run import run_match
from croupier.match.seating import seating_of
from croupier.match.summary import summarize
from croupier.match.tally import Tally
from gamecore.catalog import default_style
from gamecore.errors import CroupierError
from gamecore.games.holdem.rules import HoldemRules
from gamecore.kit.measuring import Winnings
from tests.match.test_command import match, untimed
from tests.match.test_duplicate import GAMBLER
from tests.support.house import COMPETITION, PRACTISE, house_match, summary_of

SHORT = HoldemRules(stack=2000, deals=6, betting="standard", reset_stacks=True)
STYLE = """
[[style]]
id = 99
game = "holdem"
seats = 3
rules = { deals = 4, stack = 100, betting = "standard", reset_stacks = true }
"""
OWN = "cmd:true"


def lineup_of(seats, *bots, gauntlet=False):
    return replace(read_lineup(bots, gauntlet=gauntlet), seats=seats)


@pytest.mark.parametrize("seats", range(3, 7))
@pytest.mark.parametrize("bots", [2, 3, 4, 5, 7, 9])
def test_in_a_round_every_bot_has_every_seat_equally_and_holds_all_the_cards_of_its_tables(seats, bots):
    lineup = lineup_of(seats, *[OWN] * bots)
    sat, held = Counter(), defaultdict(Counter)
    for game_id in range(lineup.games_a_round + 1, 2 * lineup.games_a_round + 1):
        table = lineup.table_of(game_id, 1)
        assert sorted(lineup.seat_of(game_id, place) for place in range(seats)) == list(range(seats))
        for place, side in enumerate(table):
            sat[side, lineup.seat_of(game_id, place)] += 1
            held[side, lineup.cards_of(game_id)][lineup.seat_of(game_id, place)] += 1
    assert (len(sat), len(set(sat.values()))) == (bots * seats, 1)
    assert all(len(each) == seats and len(set(each.values())) == 1 for each in held.values())


def test_who_meets_and_who_follows_whom_evens_out():
    lineup, follows = lineup_of(3, *[OWN] * 5), Counter()
    for game_id in range(1, 400 * lineup.games_a_round, 3):
        table = lineup.table_of(game_id, 1)
        follows.update(zip(table, table[1:] + table[:1], strict=True))
    assert len(follows) == 20
    assert max(follows.values()) < 1.3 * min(follows.values())


def test_a_gauntlets_bots_get_the_same_cards_and_neighbours():
    lineup = replace(lineup_of(4, OWN, OWN, PRACTISE, COMPETITION), gauntlet=(2, 3))
    met = defaultdict(list)
    for game_id in range(1, 3 * lineup.games_a_round + 1):
        table = lineup.table_of(game_id, 1)
        met[min(table)].append((lineup.cards_of(game_id), lineup.seat_of(game_id, 0), [max(1, s) for s in table]))
    assert met.keys() == {0, 1}
    assert met[0] == met[1]


@pytest.mark.parametrize(
    ("seats", "bots", "gauntlet", "words"),
    [
        (6, [OWN, PRACTISE], False, "A has one of the 6 seats, and B has the other 5."),
        (6, [OWN, OWN], False, "The bots share the 6 seats: 3 each."),
        (5, [OWN, OWN], False, "The bots share the 5 seats: 2 or 3 each, by turns."),
        (3, [OWN, OWN, OWN, PRACTISE], False, "The bots share the 3 seats: they take turns to sit out."),
        (6, [OWN, OWN, PRACTISE], False, "A and B each have one of the 6 seats, and C has the other 4."),
        (5, [OWN, PRACTISE, COMPETITION], False, "A has one of the 5 seats. B and C share the other 4: 2 each."),
        (4, [PRACTISE, OWN, OWN], True, "B and C take turns in one of the 4 seats, and A has the other 3."),
    ],
)
def test_how_the_seats_are_filled(seats, bots, gauntlet, words):
    assert seating_of(lineup_of(seats, *bots, gauntlet=gauntlet)) == words


@pytest.mark.parametrize(("game", "style_id", "expected"), [("holdem", None, 24), ("liars_dice", 50, 50)])
def test_seats_change_the_size_of_a_styles_table(game, style_id, expected):
    style = choose_style(KnownStyles(None), style_id, {"--game": game}, 5)
    assert (style.id, style.seats) == (expected, 5)


@pytest.mark.parametrize(
    ("style_id", "seats", "message"),
    [(40, 3, "takes 2 seats, not 3"), (9, 3, "classic betting takes 2"), (24, 7, "2 to 6"), (54, 0, "2 to 6")],
)
def test_a_size_that_the_game_cannot_take_is_refused(style_id, seats, message):
    with pytest.raises(CroupierError, match=message):
        choose_style(KnownStyles(None), style_id, {}, seats)


@pytest.mark.slow
def test_a_gambler_against_itself_scores_exactly_nothing(write_bot):
    bot = write_bot(GAMBLER, "holdem")
    summary = summary_of(house_match(bot, bot, 24, SHORT), 6)
    assert (summary.adjusted.value, summary.big_blinds_per_100.value, summary.score.value) == (0, 0, 0.5)
    assert (summary.faults, summary.seats, summary.games_each) == ([], 6, 6)


@pytest.mark.slow
def test_a_bot_that_always_folds_loses_its_blinds_and_no_more(write_bot):
    folder = write_bot("def move(view): return HoldemMove(fold=True)", "holdem")
    raiser = write_bot(
        "def move(view): return HoldemMove(bet_size=view.call_size if view.round or view.deal_actions[3:] "
        "else view.min_raise_size)",
        "holdem",
        "raiser.py",
    )
    summary = summary_of(house_match(folder, raiser, 24, SHORT), 6)
    assert summary.big_blinds_per_100.value == pytest.approx(-100 * 1.5 / 6)


def test_a_crash_is_last_and_the_others_play_on(write_bot):
    summary = summary_of(house_match(write_bot("def move(view): 1 / 0", "liars_dice"), PRACTISE, 54), 4)
    assert (summary.scores, summary.b.wins, len(summary.faults)) == ([0] * 4, 4, 4)
    assert "A lost 4 of the games by the faults above." in report(summary, None)


def tally_of(strengths, seats, rounds, luck):
    """A strength is in big blinds per 100. Each seat's cards are worth the same to whoever holds them."""
    lineup = Lineup(read_lineup([OWN] * len(strengths)).entrants, seats=seats)
    tally = Tally(Match(lineup, default_style(24), 1))
    cards = defaultdict(lambda: luck.gauss(0, 200))
    for game_id in range(1, rounds * lineup.games_a_round + 1):
        won = [
            strengths[side] + cards[lineup.cards_of(game_id), lineup.seat_of(game_id, place)] + luck.gauss(0, 30)
            for place, side in enumerate(tally.match.table_of(game_id))
        ]
        first, *others = (
            (sum(other < each for other in won) / (seats - 1), Winnings(each - sum(won) / seats, 0, 100))
            for each in won
        )
        result = Result(game_id, first[0], game_id, first[1], (), tuple(others))
        tally.add(PlayedGame(result, ([],) * seats, ("",) * seats, None))
    return tally


@pytest.mark.slow
@pytest.mark.parametrize("method", [Method(), Method(on_chips=True, large_pot=100)])
@pytest.mark.parametrize(("bots", "seats"), [(2, 6), (3, 3), (4, 3)])
def test_equals_seldom_get_a_verdict(method, bots, seats):
    luck = Random(1)
    runs = [Judgement(tally_of([0] * bots, seats, 8, luck), method) for _ in range(200)]
    assert sum(run.verdict != TOO_CLOSE for run in runs) <= 16


@pytest.mark.parametrize("seats", range(3, 7))
def test_of_two_bots_one_whose_seats_always_lead_scores_all_and_is_called_stronger(seats):
    summary = summarize(tally_of([10_000, 0], seats, 10, Random(1)), Method())
    assert ([bot.score.value for bot in summary.ranking], set(summary.scores), summary.verdict) == ([1, 0], {1}, "A")


def test_an_edge_far_smaller_than_the_cards_luck_is_found():
    summary = summarize(tally_of([0, 20, 0, -20], 4, 40, Random(2)), Method(on_chips=True, large_pot=100))
    assert (summary.verdict, summary.ranking[-1].side) == ("B", "D")
    assert summary.ranking[0].adjusted.low < 20 < summary.ranking[0].adjusted.high


@pytest.mark.slow
def test_a_saved_match_resumes_to_the_same_result_and_logs_each_seat(write_bot):
    bots = write_bot(GAMBLER, "holdem"), write_bot(GAMBLER, "holdem") + ":raises=0.6"
    Path("styles.toml").write_text(STYLE)
    options = {"style_id": 99, "styles_file": Path("styles.toml"), "seed": 1}
    whole = run_match(*bots, games=12, jobs=2, **options)
    run_match(*bots, games=5, jobs=1, folder=Path("games"), **options)
    resumed = run_match(*bots, games=12, jobs=1, folder=Path("games"), **options)
    assert untimed(resumed.model_dump()) == untimed(whole.model_dump())
    assert len(list(Path("games").glob("game-1.*.log"))) == 3
    with pytest.raises(CroupierError, match="of 3 seats"):
        run_match(*bots, seats=4, folder=Path("games"), **options)


@pytest.mark.slow
def test_the_command_reports_the_table():
    done = match(COMPETITION, PRACTISE, "--game", "liars_dice", "--seats", 3, "--games", 29, "--json")
    assert "so it will play 30." in done.stderr
    summary = json.loads(done.stdout)
    assert [summary[key] for key in ("Seats", "Games", "GamesEach", "Rounds", "Pairings")] == [3, 30, 30, 5, []]
    assert summary["Score"]["Value"] > 0.5
    assert summary["A"]["Wins"] > summary["B"]["Wins"]
