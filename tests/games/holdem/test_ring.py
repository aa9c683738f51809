"""Three to six seats. In the first deal seat 0 has the button, and seats 1 and 2 the blinds of 10 and 20."""

from random import Random

import pytest

from gamecore.games.holdem import SPEC, house
from gamecore.games.holdem.betting import HoldemMove
from gamecore.games.holdem.hands import deal_cards
from gamecore.games.holdem.history import ACTIONS_KEPT
from gamecore.games.holdem.pots import payouts
from gamecore.kit.cards import PACK
from gamecore.kit.chance import Stream
from gamecore.kit.seat_view import seat_view
from gamecore.kit.state import IllegalMove, past_interludes
from tests.support.holdem import SEED, fix_cards, holdem, play

BOARD = "2C 7D 9H JS 3C"
BEST_FIRST = ("AS AD", "KS KD", "QS QD", "TS TD", "8S 8D", "6S 6D")
HIDDEN = ["XX", "XX"]


@pytest.fixture
def table(monkeypatch):
    """The lower a seat's number, the better its hand, unless `hands` are given."""

    def seated(*stacks, hands=BEST_FIRST, board=BOARD, **rules):
        fix_cards(monkeypatch, *hands[: len(stacks)], board)
        return holdem(stacks, **{"stack": sum(stacks) // len(stacks), **rules})

    return seated


def leave(state, *seats):
    return state.without(frozenset(seats))


def test_three_all_ins_make_a_main_pot_and_a_side_pot(table):
    assert play(table(100, 300, 500), 100, 290, 280).stacks == (300, 400, 200)


def test_a_short_all_in_reopens_nothing(table):
    state = play(table(170, 1000, 1000), 20, 10, 0, 100, 100, 150)
    for seat in 1, 2:
        assert (state.mover, state.bet_sizes(seat)) == (seat, (50, None, 50))
        with pytest.raises(IllegalMove, match=r"less than a full raise\. You may fold, or add 50 to call\."):
            play(state, 300)
        state = play(state, 50)
    assert (state.round, state.mover, state.pot) == (2, 1, 510)


def test_an_all_in_of_less_than_the_big_blind_does_not_let_a_seat_that_checked_raise(table):
    state = play(table(1000, 1000, 25), 20, 10, 0, 0, 5)
    assert (state.mover, state.bet_sizes(0)) == (0, (5, 25, 980))
    assert play(state, 5).bet_sizes(1) == (5, None, 5)


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_the_betting(table):
    state = play(table(1000, 1000, 170, 220), 20, 20, 10, 0, 100, 150, 200, 200)
    assert (state.mover, state.bet_sizes(1)) == (1, (100, 200, 880))


@pytest.mark.parametrize("how", ["folds", "times out", "resigns out of turn"])
def test_the_chips_of_a_seat_that_goes_stay_in_the_pot_and_it_wins_none(table, how):
    state = play(table(1000, 300, 300), 100, 290)
    if how == "resigns out of turn":
        state = play(leave(state, 0), 280)
    else:
        state = play(state, 280)
        state = play(state, "fold") if how == "folds" else leave(state, 0)
    assert state.previous.nets == (-100, 400, -300)
    assert [seat_view(SPEC, state, seat).seats[0].hand for seat in (1, 2)] == [HIDDEN, HIDDEN]
    assert state.spectator_view(revealed=False).previous.hands[0] == tuple(HIDDEN)


def test_a_bet_stands_after_its_seat_has_left(table):
    state = leave(play(table(1000, 1000, 1000), 500), 0)
    view = seat_view(SPEC, state, 1)
    assert (view.call_size, view.opponent_round_bet_total, view.opponent_id) == (490, 500, "player_0")
    assert play(state, "fold").previous.nets == (-500, -10, 510)


@pytest.mark.parametrize(("busts", "dealer", "big_blind"), [(0, 2, 1), (1, 2, 0), (2, 1, 0)])
def test_when_three_become_two_the_button_posts_the_small_blind_and_the_big_blind_moves_on(
    table, busts, dealer, big_blind
):
    state = leave(table(1000, 1000, 1000), busts)
    state = play(state, "fold")
    assert (state.deal_number, state.positions.dealer, state.mover) == (2, dealer, dealer)
    assert (state.bets[dealer], state.bets[big_blind], state.bets[busts]) == (10, 20, 0)


def test_nobody_posts_the_big_blind_twice_running_and_the_button_goes_to_the_next_seat_in_play():
    luck, shrinkings = Random(3), 0
    for _ in range(60):
        state = holdem([luck.randint(30, 200) for _ in range(6)], seed=luck.randbytes(32).hex(), deals=30)
        last = state.positions
        while not state.outcome:
            number = state.deal_number
            state = state.resume() or state.after(state.mover, house.practise(state.view(state.mover), luck))
            if state.deal_number > number:
                now = state.positions
                assert now.big_blind != last.big_blind
                assert len(now.order) == 2 or now.dealer == next(seat for seat in last.order if seat in now.order)
                shrinkings, last = shrinkings + (len(now.order) < len(last.order)), now
    assert shrinkings > 100


@pytest.mark.parametrize(("number", "nets"), [(1, (2, -5, 3)), (3, (3, -5, 2))])
def test_the_odd_chip_goes_to_the_first_winner_left_of_the_button(table, number, nets):
    hands = ("AS KD", "4H 5D", "AD KS")
    state = table(10, 5, 10, hands=hands, number=number, deals=number, small_blind=5, big_blind=10)
    while state.mover is not None:
        state = play(state, state.bet_sizes(state.mover).call)
    assert state.previous.nets == nets


def test_odd_chips_go_one_to_each_winner():
    assert payouts((10, 10, 10, 2), {1: 5, 2: 5, 0: 5}) == [10, 11, 11, 0]


def test_places_go_by_chips_and_then_by_order_of_elimination(table):
    state = table(2000, 1500, 300, 100, 1000, 300, deals=2)
    state = past_interludes(play(state, 100, "fold", 300, 300, "fold", 280))
    assert (state.outcome, state.out) == (None, {2, 3, 5})
    assert seat_view(SPEC, state, 3).player_hand == []
    assert play(state, "fold", "fold").outcome.ranks == (1, 2, 4, 6, 3, 4)


def test_a_seat_that_leaves_comes_last_even_after_one_that_ran_out_of_chips(table):
    state = past_interludes(play(table(1300, 1300, 1300, 100, deals=2), 100, 100, "fold", "fold"))
    ended = play(leave(state, 0), "fold")
    assert (ended.outcome.ranks[0], ended.outcome.ranks[3]) == (4, 3)
    assert (ended.outcome.payoffs[0], sum(ended.outcome.payoffs)) == (-1000, 0)


def test_where_stacks_are_reset_the_others_play_every_deal_without_it(table):
    state = leave(table(100, 100, 100, 100, reset_stacks=True, deals=5), 2)
    while not state.outcome:
        assert state.mover != 2
        state = play(state, "fold")
    assert (state.previous.number, state.bankrolls[2], sum(state.bankrolls), state.outcome.ranks[2]) == (5, -20, 0, 4)


def test_the_opponent_is_the_largest_bet_and_then_the_best_hand_shown(table):
    state = play(table(1000, 900, 800, 700), 60, 200)
    view = seat_view(SPEC, state, 1)
    assert (view.opponent_id, view.opponent_stack, view.opponent_round_bet_total) == ("player_0", 800, 200)
    assert view.call_size == view.opponent_round_bet_total - view.player_round_bet_total
    assert [(each.seat, each.is_player) for each in view.deal_actions] == [(3, False), (0, False)]
    assert seat_view(SPEC, state, 0).opponent_id == "player_3"
    shown = seat_view(SPEC, play(state, 890, 780, 640, "fold"), 3)
    assert (shown.round, shown.opponent_id, shown.opponent_hand) == (4, "player_1", ["KS", "KD"])
    assert shown.previous_deal.hands == [HIDDEN, ["KS", "KD"], ["QS", "QD"], ["TS", "TD"]]


def test_a_seat_that_folded_before_a_long_war_is_owed_only_that_deal(table):
    state = table(5000, 5000, 5000, reset_stacks=True)
    for _ in range(4):
        state = play(state, "fold")
        for _ in range(ACTIONS_KEPT):
            state = play(state, state.bet_sizes(state.mover).min_raise)
        state = play(state, "fold")
        assert (state.earlier, {len(state.view(seat).ended_deals) for seat in range(3)}) == ((), {1})


def test_every_seat_hears_of_every_deal_at_its_own_turns():
    luck, state = Random(1), holdem([2000] * 6, deals=60, reset_stacks=True)
    nets = [{} for _ in range(6)]
    while not (state := past_interludes(state)).outcome:
        view = state.view(state.mover)
        nets[view.seat] |= {deal.deal_number: deal.net for deal in view.ended_deals}
        state = state.after(view.seat, HoldemMove(fold=True) if luck.random() < 0.6 else house.practise(view, luck))
    for seat, known in enumerate(nets):
        known |= {deal.deal_number: deal.net for deal in state.view(seat).ended_deals}
        assert (len(known), sum(known.values())) == (60, state.bankrolls[seat])


def test_the_cards_go_round_from_the_seat_whose_turn_it_is_to_deal():
    drawn, (held, board) = Stream(SEED, "holdem/3").draw(PACK, 13), deal_cards(SEED, 3, 4)
    assert held[2] + held[3] + held[0] + held[1] + board == drawn
