"""Each game's odds, against values that are known."""

import pytest

from gamecore.catalog import GAMES
from gamecore.games.blackjack.state import BlackjackRules, BlackjackSpectatorView, Hand
from gamecore.games.four_in_a_row.state import FourInARow, FourInARowMove, FourInARowRules
from gamecore.games.liars_dice.state import LiarsDiceRules, LiarsDiceSpectatorView, SeatBid
from tests.support.holdem import SEED, fix_cards, holdem, play

HOLDEM = GAMES["holdem"]


def test_an_all_in_is_dealt_a_street_at_a_time_with_each_hands_chances(monkeypatch):
    fix_cards(monkeypatch, "AS AH", "KD KC", "2H 7S 9C 3D KS")
    state = play(holdem(stacks=(1000, 600)), 590, 580)
    views = HOLDEM.run_out(state.spectator_view(revealed=False))
    assert [len(view.board_cards) for view in views] == [0, 3, 4]
    assert {(view.stacks, view.pot, view.previous) for view in views} == {((400, 0), 1200, None)}
    kings = [HOLDEM.odds(view, state.rules).by_seat[1] for view in views]
    # On the flop: one king and no ace, or both kings.
    assert kings == [pytest.approx(0.1874, abs=0.01), pytest.approx((2 * 41 + 1) / 990), pytest.approx(2 / 44)]


def test_a_run_out_has_the_bankrolls_from_before_its_deal(monkeypatch):
    fix_cards(monkeypatch, "AS AH", "KD KC", "2H 7S 9C 3D KS")
    rules = HOLDEM.rules_of({"stack": 1000, "betting": "standard", "reset_stacks": True})
    state = play(HOLDEM.state_type.start(rules, SEED), 10, 0, 980, 980)
    views = HOLDEM.run_out(state.spectator_view(revealed=True))
    assert [(view.round, view.bankrolls) for view in views] == [(1, (0, 0)), (2, (0, 0))]


def test_a_deal_that_is_bet_to_the_river_has_no_run_out_and_hidden_hands_have_no_odds():
    assert HOLDEM.run_out(play(holdem(), 10, *[0] * 7).spectator_view(revealed=True)) == []
    assert HOLDEM.odds(holdem().spectator_view(revealed=False), holdem().rules) is None


def test_blackjack_gives_the_risk_of_a_hit():
    def risks(*hands):
        return GAMES["blackjack"].odds(BlackjackSpectatorView(1, 52, (9, 9), hands, None), BlackjackRules()).by_seat

    assert risks(Hand(player_cards=("TS", "6H")), Hand(player_cards=("AS", "6H"))) == [8 / 13, 0]
    assert risks(Hand(player_cards=("TS", "2H")), Hand(player_cards=("TS", "2H"), result="PUSH")) == [4 / 13, None]


@pytest.mark.parametrize(("ones_wild", "expected"), [(True, [1, 1 / 9, None]), (False, [11 / 36, 1 / 36, None])])
def test_liars_dice_gives_each_seat_the_chance_that_the_bid_is_true(ones_wild, expected):
    view = LiarsDiceSpectatorView(1, ((1, 5), (2, 3), ()), (2, 2, 0), (SeatBid(0, 2, 5),), 1, None)
    assert GAMES["liars_dice"].odds(view, LiarsDiceRules(ones_wild=ones_wild)).by_seat == pytest.approx(expected)


@pytest.mark.parametrize(("columns", "expected"), [((2, 2, 3, 3, 4), (1, 0)), ((0, 2, 0, 3, 6, 4), (0, 1))])
def test_four_in_a_row_sees_a_win_that_cannot_be_stopped(columns, expected):
    state = FourInARow.start(FourInARowRules(), SEED)
    for turn, column in enumerate(columns):
        state = state.after(turn % 2, FourInARowMove(column))
    assert GAMES["four_in_a_row"].odds(state.spectator_view(revealed=True), state.rules).by_seat == expected
