"""A game's big blinds, and the part of them that was luck."""

from random import Random
from statistics import fmean, stdev

import pytest

from croupier.match.intervals import rate_interval
from gamecore.games.holdem import measuring
from gamecore.games.holdem.betting import FOLD, HoldemMove
from gamecore.games.holdem.equity import pot_shares, quick_share
from gamecore.games.holdem.house import _opening_strength
from gamecore.games.holdem.luck import _share
from gamecore.games.holdem.rules import HoldemRules
from gamecore.games.holdem.state import Holdem
from gamecore.kit.cards import PACK
from gamecore.kit.state import past_interludes
from tests.support.holdem import SEED, fix_cards

DUPLICATE = {"betting": "standard", "reset_stacks": True}


def played(rules, seed, decide, leaves=lambda state: False, seats=2):
    """The arguments of `winnings`."""
    turns, state = [], past_interludes(Holdem.start(rules, seed, seats))
    while not state.outcome:
        if leaves(state):
            state = past_interludes(state.without(state.movers))
            continue
        turns.append((state, state.check(state.mover, decide(state))))
        state = past_interludes(state.after(state.mover, turns[-1][1]))
    return turns, state


def scripted(*sizes):
    moves = iter(sizes)
    return lambda state: FOLD if (size := next(moves)) == "fold" else HoldemMove(bet_size=size)


def by_cards(state):
    """Seat 0 bets and folds by its cards, and bets more once it is behind. Seat 1 calls."""
    view = state.view(state.mover)
    ranks = [card[0] for card in view.player_hand + view.board_cards]
    is_good = len(set(ranks)) < len(ranks) or _opening_strength(*view.player_hand) > 0.55
    if state.mover == 0 and is_good and view.min_raise_size:
        is_behind = (view.bankroll or view.player_stack - view.opponent_stack) < 0
        return HoldemMove(bet_size=min(view.min_raise_size * (5 if is_behind else 2), view.max_bet_size))
    return FOLD if state.mover == 0 and view.call_size else HoldemMove(bet_size=view.call_size)


@pytest.fixture
def cards(monkeypatch):
    """Aces against kings, which have two outs on the turn, and hit one."""
    fix_cards(monkeypatch, "AS AD", "KS KD", "2C 7D 9H JS KC")
    yield
    _share.cache_clear()


@pytest.mark.parametrize("board_size", [0, 3, 4])
def test_a_quick_share_agrees_with_a_plain_one(board_size):
    luck = Random(board_size)
    for pack in PACK, [card for card in PACK if card[1] in "SH"]:  # The second is rich in flushes.
        for _ in range(3):
            drawn = tuple(luck.sample(pack, 4 + board_size))
            first, second, board = drawn[:2], drawn[2:4], drawn[4:]
            plain = pot_shares([first, second], board, 2000, luck)[0]
            close = {0: 0.04, 3: 0.02, 4: 1e-9}[board_size]
            assert quick_share(first, second, board, 60, luck) == pytest.approx(plain, abs=close)


@pytest.mark.usefixtures("cards")
def test_a_bad_beat_after_an_all_in_is_luck():
    game = played(HoldemRules(deals=1, **DUPLICATE), "a1" * 32, scripted(10, 0, 0, 0, 980, 980))
    won, luck, hands = measuring.winnings(*game)[0]
    # The 49 big blinds that each then added were worth 42 of 44 cards to the aces.
    assert (won, won - luck, hands) == (-50, pytest.approx(49 * (2 * 42 / 44 - 1)), 1)
    assert measuring.winnings(*game)[1] == (-won, -luck, 1)


@pytest.mark.usefixtures("cards")
def test_a_deal_that_is_checked_down_is_all_luck():
    game = played(HoldemRules(deals=1), "a2" * 32, scripted(10, *[0] * 7))
    assert measuring.winnings(*game)[0] == (-1, -1, 1)


@pytest.mark.parametrize("checks", [1, 3, 5], ids=["flop", "turn", "river"])
def test_bets_made_after_the_last_card_was_seen_do_not_change_the_luck(checks):
    """Or a bot that bets its good cards would seem lucky."""
    endings = [(20, "fold"), (40, 100, "fold")] + [(0, 0), (40, 40)] * (checks == 5)
    games = [played(HoldemRules(deals=1, **DUPLICATE), SEED, scripted(10, *[0] * checks, *bets)) for bets in endings]
    [luck] = {measuring.winnings(*game)[0].luck for game in games}
    assert luck


@pytest.mark.parametrize(("rules", "hands", "won"), [(DUPLICATE, 5, 0.5 + 1 + 1 + 0.5 + 1), ({}, 1, -0.5)])
def test_where_stacks_are_reset_a_seat_that_forfeits_folds_the_rest(rules, hands, won):
    # Seat 0 folds its small blind. Seat 1 calls in deal 2, is raised, and leaves.
    game = played(HoldemRules(deals=5, **rules), SEED, scripted("fold", 10, 40), lambda state: max(state.bets) == 60)
    assert measuring.winnings(*game)[0][::2] == (won - bool(rules), hands)


@pytest.mark.parametrize(
    ("rules", "leaves"),
    [
        (HoldemRules(deals=4, **DUPLICATE), lambda state: False),
        (HoldemRules(deals=4, stack=150), lambda state: False),
        (HoldemRules(deals=4, **DUPLICATE), lambda state: by_cards(state).fold),
    ],
    ids=["reset", "carried over", "forfeits"],
)
def test_luck_averages_nothing_and_explains_much_of_the_spread(rules, leaves):
    seeds = Random(3)
    games = [measuring.winnings(*played(rules, seeds.randbytes(32).hex(), by_cards, leaves))[0] for _ in range(600)]
    lucks = [game.luck for game in games]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5
    assert stdev(game.won - game.luck for game in games) < 0.9 * stdev(game.won for game in games)


@pytest.mark.slow
def test_for_a_bot_that_adapts_the_adjusted_interval_covers_the_plain_average_about_95_times_in_100():
    rules, seeds = HoldemRules(deals=10, **DUPLICATE), Random(4)
    games = [measuring.winnings(*played(rules, seeds.randbytes(32).hex(), by_cards))[0] for _ in range(6000)]
    truth, adjusted = fmean(game.won for game in games) / 10, [game.won - game.luck for game in games]
    intervals = [rate_interval(adjusted[at : at + 20], [10] * 20) for at in range(0, len(games), 20)]
    assert 0.92 <= fmean(low <= truth <= high for low, high in intervals) <= 0.98


def test_no_two_decisions_of_a_game_share_a_name_even_in_a_long_war():
    def war(state):
        call = state.bet_sizes(state.mover).call
        return HoldemMove(bet_size=call + (sum(state.bets) < 200 and state.round == 0))

    turns, _ = played(HoldemRules(deals=2, reset_stacks=True), SEED, war)
    names = [(state.mover, state.decision(state.mover)) for state, _ in turns]
    assert len(set(names)) == len(names) > 120


def calls(state):
    return HoldemMove(bet_size=state.bet_sizes(state.mover).call)


def all_chips(last):
    return [measuring.chips(last, seat) for seat in range(len(last.stacks))]


def test_in_a_match_a_seat_that_leaves_a_table_pays_its_blinds_to_those_that_stay():
    rules = HoldemRules(deals=8, small_blind=5, **DUPLICATE)
    turns, last = played(rules, SEED, lambda state: FOLD, lambda state: state.mover == 1, seats=4)
    # It leaves as the first small blind, and misses the big blinds of deals 4 and 8 and the small blind of deal 5.
    due = [won + paid for won, paid in zip(last.bankrolls, [15, -45, 15, 15], strict=True)]
    assert [each[::2] for each in measuring.winnings(turns, last)] == [(chips / 20, 8) for chips in due]


@pytest.mark.parametrize(("reset_stacks", "lost"), [(True, 50), (False, 1000)])
def test_in_a_tournament_nobody_at_a_table_gains_what_a_seat_forfeits(reset_stacks, lost):
    rules = HoldemRules(deals=8, small_blind=5, betting="standard", reset_stacks=reset_stacks)
    _, last = played(rules, SEED, lambda state: FOLD, lambda state: state.mover == 1, seats=4)
    first, left, *others = all_chips(last)
    assert (left, first + sum(others)) == (-lost, 5)  # The small blind that it had posted.


@pytest.mark.parametrize("reset_stacks", [True, False])
def test_a_seat_that_is_left_alone_at_a_table_wins_the_pot(reset_stacks):
    rules = HoldemRules(deals=8, betting="standard", reset_stacks=reset_stacks)
    _, last = played(rules, SEED, scripted(100), lambda state: state.mover != 0, seats=3)
    assert measuring.chips(last, 0) == 10 + 20


@pytest.mark.parametrize("reset_stacks", [True, False])
@pytest.mark.parametrize("seats", range(2, 7))
def test_chips_add_up_whoever_leaves_and_whenever(seats, reset_stacks):
    luck, rules = Random(seats), HoldemRules(deals=4, stack=101, betting="standard", reset_stacks=reset_stacks)
    for _ in range(25):
        turns, state = [], past_interludes(Holdem.start(rules, luck.randbytes(32).hex(), seats))
        while not state.outcome:
            if luck.random() < 0.08:
                state = past_interludes(state.without(frozenset(luck.sample(range(seats), luck.choice([1, 1, 2])))))
                continue
            turns.append((state, luck.choice([FOLD, calls(state), luck.choice(state.legal_moves(state.mover))])))
            state = past_interludes(state.after(state.mover, turns[-1][1]))
        won, lucks, hands = zip(*measuring.winnings(turns, state), strict=True)
        assert (sum(won), sum(lucks)) == (pytest.approx(0), pytest.approx(0))
        assert sum(all_chips(state)) <= 0 if state.left and seats > 2 else sum(all_chips(state)) == 0
        assert len(set(hands)) == 1


@pytest.mark.parametrize("reset_stacks", [True, False])
@pytest.mark.parametrize("seats", range(2, 7))
def test_leaving_never_beats_folding_from_then_on(seats, reset_stacks):
    luck, rules = Random(seats), HoldemRules(deals=7, betting="standard", reset_stacks=reset_stacks)

    def chips_of(quitter, quits_in, leaves):
        def quits(state):
            return state.deal_number >= quits_in.get(state.mover, 8)

        _, last = played(
            rules,
            SEED,
            lambda state: FOLD if quits(state) else calls(state),
            lambda state: quits(state) and (leaves or state.mover != quitter),
            seats,
        )
        return measuring.chips(last, quitter)

    for _ in range(12):
        quits_in = {seat: luck.randint(1, 7) for seat in luck.sample(range(seats), luck.randint(1, seats - 1))}
        quitter = next(iter(quits_in))
        assert chips_of(quitter, quits_in, leaves=True) <= chips_of(quitter, quits_in, leaves=False)
