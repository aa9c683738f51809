import zlib
from dataclasses import replace
from random import Random

import pytest
from pydantic import TypeAdapter

from gamecore.games.holdem.betting import HoldemMove
from gamecore.games.holdem.hands import hand_rank
from gamecore.games.holdem.rules import MAX_STACK, HoldemRules
from gamecore.games.holdem.state import Holdem
from gamecore.kit.cards import PACK
from gamecore.kit.chance import Stream
from gamecore.kit.state import IllegalMove
from tests.support.holdem import BIG_BLIND, DEALER, SEED, fix_cards, holdem, play
from tests.support.outcomes import WonBy

BOARD = ("2C", "7D", "9H", "JS", "3C")
HIDDEN = ("XX", "XX")
CHECKED_DOWN = (10, 0, 0, 0, 0, 0, 0, 0)
FOLD = HoldemMove(fold=True)

either_betting = pytest.mark.parametrize("betting", ["classic", "standard"])


@pytest.fixture
def seat_1_wins(monkeypatch):
    fix_cards(monkeypatch, "KS KD", "AS AD", " ".join(BOARD))


def bet(size):
    return HoldemMove(bet_size=size)


def rank(cards):
    return hand_rank(tuple(cards.split()))


@either_betting
def test_after_a_limp_the_big_blind_may_check_or_raise_and_is_first_on_the_flop(betting):
    limped = play(holdem(betting=betting), 10)
    assert (limped.movers, limped.round) == ({BIG_BLIND}, 0)
    assert play(limped, 20).movers == {DEALER}
    flop = play(limped, 0)
    assert (flop.movers, flop.round, flop.pot, flop.bets) == ({BIG_BLIND}, 1, 40, (0, 0))


def test_equal_blinds_give_both_seats_a_move():
    state = play(holdem(small_blind=20), 0)
    assert (state.movers, state.round) == ({BIG_BLIND}, 0)


def test_after_raises_to_100_and_180_the_next_is_to_260():
    state = play(holdem(), 90, 160)
    assert state.bets[DEALER] + state.view(DEALER).min_raise_size == 260


def test_the_minimum_raise_starts_afresh_each_round():
    assert play(holdem(), 290, 280).view(BIG_BLIND).min_raise_size == 20


@either_betting
def test_a_short_all_in_may_only_be_called_or_folded_to(betting):
    state = play(holdem([1000, 130], betting), 90, 110)
    assert (state.movers, state.bet_sizes(DEALER)) == ({DEALER}, (30, None, 30))


@pytest.mark.parametrize(
    ("stacks", "after"), [([1000, 5], (995, 10)), ([1000, 10], (990, 20)), ([10, 1000], (0, 1010))]
)
def test_nobody_acts_when_a_blind_leaves_nothing_to_decide(seat_1_wins, stacks, after):
    state = holdem(stacks)
    assert (state.movers, state.stacks, state.view(DEALER).board_cards) == (set(), after, BOARD)


@pytest.mark.parametrize(("stacks", "called"), [([1000, 15], (985, 30)), ([15, 1000], (0, 1015))])
def test_with_a_stack_of_15_the_dealer_calls_5_or_folds(seat_1_wins, stacks, called):
    state = holdem(stacks)
    assert (state.movers, state.bet_sizes(DEALER)) == ({DEALER}, (5, None, 5))
    assert (play(state, 5).round, play(state, 5).stacks) == (4, called)
    assert play(state, "fold").previous.nets == (-10, 10)


def test_uncalled_chips_go_back(seat_1_wins):
    assert play(holdem([1000, 60]), 990, 40).stacks == (940, 120)


def test_the_lowest_straight_beats_three_of_a_kind_and_loses_to_the_next_straight():
    assert rank("2C 3D 4H 5S 6C") < rank("AC 2D 3H 4S 5C") < rank("AC AD AH KS QC")


def test_two_pair_on_the_board_splits_between_aces(monkeypatch):
    fix_cards(monkeypatch, "AS 8D", "AH QC", "JC JD KH KS 7C")
    assert play(holdem(), 91, 81, 0, 0, 0, 0, 0, 0).stacks == (1000, 1000)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_hand_ranks_are_those_of_treys(size):
    from treys import Card, Evaluator

    luck, evaluate = Random(size), Evaluator().evaluate
    two_suits = [card for card in PACK if card[1] in "HS"]
    for pack in (PACK, two_suits, PACK[:20]):  # The small packs make flushes and full houses common.
        for _ in range(300):
            cards = tuple(luck.sample(pack, size))
            assert hand_rank(cards) == evaluate([Card.new(card.capitalize()) for card in cards], [])


@pytest.mark.parametrize(
    ("stacks", "before", "size", "classic", "standard"),
    [
        ([1000, 1000], [], None, FOLD, "needs a bet size or a fold"),
        ([1000, 1000], [10], None, FOLD, "add 0 to check"),
        ([1000, 1000], [10], -1, FOLD, "negative"),
        ([1000, 1000], [], 0, FOLD, "too little to call"),
        ([1000, 1000], [], 9, FOLD, "You may fold, add 10 to call, or add 30 to 990 to raise"),
        ([1000, 1000], [], 11, bet(11), "less than the minimum raise"),
        ([1000, 1000], [], 29, bet(29), "less than the minimum raise"),
        ([1000, 1000], [], 30, bet(30), bet(30)),
        ([1000, 130], [90], 110, bet(110), bet(110)),
        ([1000, 130], [90], 109, bet(109), "or add 110 to raise"),
        ([1000, 1000], [], 991, bet(990), "more than your stack of 990"),
        ([1000, 1000], [], 10**30, bet(990), "more than your stack"),
        ([100, 1000], [10, 500], 500, bet(80), bet(80)),
        ([1000, 60], [], 990, bet(50), bet(990)),
        ([1000, 130], [90, 110], 200, bet(30), "all-in, so you can't raise"),
    ],
)
def test_classic_and_standard_betting(stacks, before, size, classic, standard):
    for betting, expected in (("classic", classic), ("standard", standard)):
        state = play(holdem(stacks, betting), *before)
        if isinstance(expected, str):
            for attempt in (state.check, state.after):
                with pytest.raises(IllegalMove, match=expected):
                    attempt(state.mover, bet(size))
        else:
            assert state.check(state.mover, bet(size)) == expected
            assert state.after(state.mover, bet(size)) == state.after(state.mover, expected)


def test_a_bet_above_both_the_stack_and_the_opponents_bet_is_no_call():
    with pytest.raises(IllegalMove, match="more than your stack"):
        play(holdem([100, 1000]), 10, 500, 501)


@pytest.mark.parametrize(("betting", "sizes"), [("classic", (10, 11, 50)), ("standard", (10, 30, 990))])
def test_only_the_mover_has_bet_sizes(betting, sizes):
    state = holdem([1000, 60], betting)
    views = [state.view(DEALER), state.view(BIG_BLIND)]
    assert [(view.call_size, view.min_raise_size, view.max_bet_size) for view in views] == [sizes, (0, None, 0)]


@either_betting
def test_a_fold_overrides_a_bet_size_and_is_allowed_with_nothing_to_call(betting):
    assert play(holdem(betting=betting), 10).check(BIG_BLIND, HoldemMove(True, 50)) == FOLD


@either_betting
def test_a_seat_cannot_move_out_of_turn(betting):
    with pytest.raises(IllegalMove, match="not your move"):
        holdem(betting=betting).after(BIG_BLIND, FOLD)


def test_a_fold_goes_straight_to_the_next_deal_and_shows_no_cards(seat_1_wins):
    state = play(holdem(), 10, 0, 50, "fold")
    assert (state.deal_number, state.movers, state.bets, state.stacks) == (2, {1}, (20, 10), (960, 1010))
    assert state.resume() is None
    actions = ((0, True, False, 10, 0), (0, False, False, 0, 1), (1, False, False, 50, 1), (1, True, True, 0, 0))
    assert state.view(0).previous_deal[:7] == (1, True, actions, BOARD[:3], ("KS", "KD"), HIDDEN, -20)
    assert state.view(0).previous_deal[7:] == (0, (("KS", "KD"), HIDDEN), (True, False), (-20, 20))
    assert state.view(0).deal_actions == ()
    assert (state.view(1).is_dealer, state.view(1).previous_deal.net) == (True, 20)


def test_a_fold_is_seen_even_if_the_blinds_alone_settle_the_next_deal(seat_1_wins):
    blinds = play(holdem([15, 1000]), "fold")
    assert (blinds.deal_number, blinds.round, blinds.bets) == (2, 0, (5, 10))
    assert (blinds.movers, blinds.outcome) == (set(), None)
    assert blinds.view(1).previous_deal.deal_number == blinds.spectator_view(revealed=False).previous.deal_number == 1
    showdown = blinds.resume()
    assert (showdown.previous.number, showdown.round, showdown.stacks) == (2, 4, (0, 1015))


def ended_numbers(state):
    return [[deal.deal_number for deal in state.view(seat).ended_deals] for seat in (0, 1)]


def test_ended_deals_are_those_since_the_seats_own_last_move(seat_1_wins):
    state = play(holdem(), 50, "fold", "fold")
    assert ended_numbers(state) == [[1, 2], [2]]
    assert [deal.net for deal in state.view(0).ended_deals] == [20, 10]
    assert ended_numbers(play(state, 10)) == [[], [2]]
    assert play(state, 10).earlier == ()
    assert ended_numbers(play(state, "fold")) == [[3], [2, 3]]
    assert ended_numbers(play(state, *CHECKED_DOWN)) == [[3], [3]]
    assert ended_numbers(state.without(frozenset({0}))) == [[1, 2], [2]]


def test_deals_with_no_move_gather_in_ended_deals(seat_1_wins):
    state = play(holdem([1999, 101], small_blind=100, big_blind=100), 0, "fold")
    while following := state.resume():
        state = following
    assert (state.deal_number, state.mover) == (9, 0)
    assert ended_numbers(state) == [list(range(1, 9))] * 2
    assert [deal.net for deal in state.view(1).ended_deals] == [-100, 1, 2, 4, 8, 16, 32, 64]


def test_a_showdown_is_an_interlude(seat_1_wins):
    showdown = play(holdem(), *CHECKED_DOWN)
    assert (showdown.movers, showdown.outcome) == (set(), None)
    view = showdown.view(0)
    assert (view.round, view.board_cards, view.opponent_hand) == (4, BOARD, ("AS", "AD"))
    assert (view.player_stack, view.opponent_stack) == (980, 1020)
    assert view.player_round_bet_total == view.opponent_round_bet_total == view.pot_after_previous_round == 0
    assert (view.previous_deal.deal_number, view.previous_deal.opponent_hand) == (1, ("AS", "AD"))
    following = showdown.resume().view(0)
    assert (following.deal_number, following.round, following.opponent_hand) == (2, 0, HIDDEN)
    assert following.previous_deal == view.previous_deal


def test_a_game_can_be_nothing_but_showdowns(monkeypatch):
    fix_cards(monkeypatch, "2C 3D", "2D 3C", "AS KS QS JS TS")
    first = Holdem.start(HoldemRules(stack=5, deals=3), SEED)
    last = first.resume().resume()
    assert (first.round, first.outcome) == (4, None)
    assert (last.deal_number, last.outcome, last.resume()) == (3, WonBy(None), None)


@pytest.mark.parametrize(
    ("deals", "moves", "winner", "stacks"),
    [
        (1, ["fold"], 1, (990, 1010)),
        (1, [90, "fold"], 0, (1020, 980)),
        (1, CHECKED_DOWN, 1, (980, 1020)),
        (2, ["fold", "fold"], None, (1000, 1000)),
        (10, [990, 980], 1, (0, 2000)),
    ],
)
def test_the_game_ends_after_its_last_deal_or_at_an_empty_stack(seat_1_wins, deals, moves, winner, stacks):
    state = play(holdem(deals=deals), *moves)
    assert (state.outcome, state.stacks, state.bets, state.pot) == (WonBy(winner), stacks, (0, 0), 0)
    assert (state.movers, state.resume(), state.previous.number) == (set(), None, state.deal_number)


@pytest.mark.parametrize(("gone", "winner"), [({0}, 1), ({1}, 0), ({0, 1}, None)])
@pytest.mark.parametrize("moves", [(10, 0, 50), CHECKED_DOWN])
def test_leaving_loses_and_leaves_the_chips_where_they_lie(gone, winner, moves):
    state = play(holdem(), *moves)
    ended = state.without(frozenset(gone))
    assert (ended.outcome, ended.movers, ended.resume()) == (WonBy(winner), set(), None)
    before, after = state.spectator_view(revealed=False), ended.spectator_view(revealed=False)
    assert after.out == (0 in gone, 1 in gone)
    assert replace(after, mover=before.mover, folded=before.folded, out=before.out) == before


def test_the_board_comes_a_round_at_a_time(seat_1_wins):
    for moves, size in [(0, 0), (2, 3), (4, 4), (6, 5)]:
        state = play(holdem(), *CHECKED_DOWN[:moves])
        assert state.view(0).board_cards == state.spectator_view(revealed=True).board_cards == BOARD[:size]


def test_hidden_cards_change_nothing_that_others_see(monkeypatch):
    def seen(hand, turn_and_river):
        fix_cards(monkeypatch, "KS KD", hand, f"2C 7D 9H {turn_and_river}")
        moves = (10, 0, 50, "fold", 10, 0, 40)
        states = [play(holdem(), *moves[:count]) for count in range(len(moves) + 1)]
        return [(state.view(0), state.spectator_view(revealed=False)) for state in states]

    assert seen("AS AD", "JS 3C") == seen("4H 5H", "KH KC")


def test_the_table_shows_hands_only_at_a_showdown_or_when_revealed(seat_1_wins):
    both = (("KS", "KD"), ("AS", "AD"))
    folded = play(holdem([900, 1100]), 90, "fold")
    table, revealed = folded.spectator_view(revealed=False), folded.spectator_view(revealed=True)
    assert table.hands == table.previous.hands == (HIDDEN, HIDDEN)
    assert revealed.hands == revealed.previous.hands == both
    assert (table.dealer, table.previous.dealer, table.previous.showdown) == (1, 0, False)
    assert (table.previous.starting_stacks, table.previous.nets) == ((900, 1100), (20, -20))
    shown = play(folded, *CHECKED_DOWN).spectator_view(revealed=False)
    assert (shown.hands, shown.previous.hands, shown.previous.showdown) == (both, both, True)


def test_cards_come_from_the_stream_dealer_first():
    first = play(holdem(), *CHECKED_DOWN)
    for state, dealer in ((first, 0), (play(first.resume(), *CHECKED_DOWN), 1)):
        view = state.view(dealer)
        drawn = Stream(SEED, f"holdem/{state.deal_number}").draw(PACK, 9)
        assert view.player_hand + view.opponent_hand + view.board_cards == drawn


def test_a_long_deal_keeps_its_last_50_moves_and_still_pays_in_full():
    state = play(holdem(betting="classic"), 11, *[2] * 98, 3)
    actions = state.view(DEALER).deal_actions
    assert (len(actions), actions[-1]) == (50, (0, False, False, 3, 1))
    assert play(state, "fold").previous.nets == (-119, 119)


def test_the_longest_state_and_a_showdown_leave_room_in_a_kilobyte():
    luck = Random(1)

    def raising_war(state):
        for _ in range(60):
            state = play(state, state.bet_sizes(state.mover).call + luck.randint(1, 20))
        return state

    raised = raising_war(Holdem.start(HoldemRules(), luck.randbytes(32).hex()))
    showdown = play(raised, raised.bet_sizes(raised.mover).call, 0, 0, 0, 0, 0, 0)
    long_stacks = showdown.with_blinds(2, (1000, 1000), showdown.seating)
    states, adapter = [raising_war(long_stacks), showdown], TypeAdapter(list[Holdem])
    stored = adapter.dump_json(states, exclude_defaults=True)
    assert adapter.validate_json(stored) == states
    assert len(zlib.compress(stored)) < 550


def test_the_seed_stays_out_of_repr():
    assert SEED not in repr(play(holdem(), "fold"))


def test_the_largest_stacks_fit_32_bits(seat_1_wins):
    state = play(Holdem.start(HoldemRules(stack=MAX_STACK), SEED), MAX_STACK, MAX_STACK)
    assert MAX_STACK < state.stacks[1] < 2**31


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ("stack", 0),
        ("stack", MAX_STACK + 1),
        ("deals", 0),
        ("deals", 1001),
        ("small_blind", 0),
        ("small_blind", 21),
        ("big_blind", 0),
        ("big_blind", 2**31),
        ("betting", "limit"),
    ],
)
def test_a_rule_out_of_range_is_named(rule, value):
    with pytest.raises(ValueError, match=f"^{rule} must be"):
        HoldemRules(**{rule: value})
