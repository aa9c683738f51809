from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from gamecore.games.blackjack import state as blackjack
from gamecore.games.blackjack.state import Blackjack, BlackjackMove, BlackjackRules, Hand, total
from gamecore.kit.cards import PACK, RANKS
from gamecore.kit.chance import Stream
from gamecore.kit.state import IllegalMove
from tests.support.outcomes import WonBy

SEED = "5e" * 32
BOTH = frozenset({0, 1})


def cards(text):
    """A card written without a suit is a club."""
    return tuple(card.ljust(2, "C") for card in text.split())


def play(game, seat, *moves):
    for move in moves:
        game = game.after(seat, BlackjackMove(action=move) if isinstance(move, str) else BlackjackMove(move))
    return game


@pytest.fixture
def stacked(monkeypatch):
    """Starts a game whose shoe begins with the given cards and is filled with tens."""

    def start(top, size=52, **rules):
        shoe = (cards(top) + ("TS",) * size)[:size]
        monkeypatch.setattr(blackjack, "shuffled_shoe", lambda seed, packs: shoe)
        return Blackjack.start(BlackjackRules(**rules), SEED)

    return start


def test_the_default_rules():
    assert BlackjackRules() == BlackjackRules(stack=1000, packs=4, natural_pays=1)


@pytest.mark.parametrize(
    ("rule", "allowed", "refused"),
    [
        ("stack", (1, 1_000_000), (0, -1, 1_000_001)),
        ("packs", (1, 8), (0, 9)),
        ("natural_pays", (1, 1.2, 1.5, 2), (0.99, 2.01, float("nan"), float("inf"))),
    ],
)
def test_a_rule_out_of_range_is_named(rule, allowed, refused):
    for value in allowed:
        assert getattr(BlackjackRules(**{rule: value}), rule) == value
    for value in refused:
        with pytest.raises(ValueError, match=rule):
            BlackjackRules(**{rule: value})


@pytest.mark.parametrize("packs", [1, 4, 8])
def test_the_shoe_is_whole_packs_shuffled_by_the_seed(packs):
    shoe = blackjack.shuffled_shoe(SEED, packs)
    assert Counter(shoe) == dict.fromkeys(PACK, packs)
    assert shoe == Stream(SEED, "blackjack").draw(PACK * packs, 52 * packs)
    assert play(Blackjack.start(BlackjackRules(packs=packs), SEED), 0, 1).view(0).all_cards_seen[:3] == shoe[:3]


@pytest.mark.parametrize(
    ("hand", "points", "soft"),
    [("A A A 6", 19, True), ("5 A A 5", 12, False), ("A 4 7", 12, False), ("A K", 21, True), ("T J Q", 30, False)],
)
def test_totals(hand, points, soft):
    assert total(cards(hand)) == (points, soft)


def test_both_seats_start_with_a_bet_and_no_cards(stacked):
    game = stacked("")
    assert game.movers == BOTH
    assert game.view(0) == game.view(1)
    assert game.view(0) == blackjack.BlackjackView(
        deal_number=1,
        round=1,
        player_stack=1000,
        player_bet=0,
        opponent_stack=1000,
        player_cards=(),
        dealer_cards=(),
        all_cards_seen=(),
        cards_remaining=52,
        previous_deal_player_cards=(),
        previous_deal_dealer_cards=(),
        previous_deal_result="N/A",
    )


@pytest.mark.parametrize("bet", [1, 1000])
def test_a_bet_leaves_the_stack_and_brings_the_opening_cards(stacked, bet):
    view = play(stacked("2 3 4 5"), 0, bet).view(0)
    assert (view.round, view.player_stack, view.player_bet) == (2, 1000 - bet, bet)
    assert (view.player_cards, view.dealer_cards) == (cards("2 4"), ("3C", "XX"))
    assert (view.all_cards_seen, view.cards_remaining) == (cards("2 3 4"), 48)


@pytest.mark.parametrize("move", [(0, None), (-1, None), (1001, None), (None, None), (None, "HIT")])
def test_round_one_takes_only_a_bet_within_the_stack(stacked, move):
    with pytest.raises(IllegalMove, match="from 1 to your stack of 1,000"):
        stacked("").after(0, BlackjackMove(*move))


@pytest.mark.parametrize("move", [(10, None), (None, None), (None, "SPLIT"), (None, "")])
def test_later_rounds_take_only_an_action(stacked, move):
    with pytest.raises(IllegalMove, match="HIT, STAND or DOUBLE"):
        play(stacked(""), 0, 10).after(0, BlackjackMove(*move))


def test_the_field_that_a_round_does_not_need_is_ignored(stacked):
    game = stacked("")
    assert game.check(0, BlackjackMove(10, "nonsense")) == (10, None)
    assert play(game, 0, 10).check(0, BlackjackMove(-5, "HIT")) == (None, "HIT")


def test_the_round_goes_up_with_each_move_and_a_later_21_is_still_asked(stacked):
    game = stacked("2 9 3 9 6 T")
    for number, move in enumerate([10, "HIT", "HIT"], start=2):
        game = play(game, 0, move)
        assert game.view(0).round == number
    assert total(game.view(0).player_cards).points == 21
    assert 0 in game.movers


@pytest.mark.parametrize(
    ("shoe", "actions", "player", "dealer", "result", "net"),
    [
        pytest.param("T T T 9", "STAND", "T T", "T 9", "WON_BY_SHOWDOWN", 10, id="higher"),
        pytest.param("T T 8 9", "STAND", "T 8", "T 9", "LOST_BY_SHOWDOWN", -10, id="lower"),
        pytest.param("T T 9 9", "STAND", "T 9", "T 9", "PUSH", 0, id="equal"),
        pytest.param("T T 2 6 6", "STAND", "T 2", "T 6 6", "WON_BY_BUSTING", 10, id="dealer busts"),
        pytest.param("T T 2 6 T", "HIT", "T 2 T", "T 6", "LOST_BY_BUSTING", -10, id="no draw against a bust"),
        pytest.param("T A 8 6", "STAND", "T 8", "A 6", "WON_BY_SHOWDOWN", 10, id="stands on soft 17"),
        pytest.param("T T 8 7", "STAND", "T 8", "T 7", "WON_BY_SHOWDOWN", 10, id="stands on hard 17"),
        pytest.param("T A 8 4 7 7", "STAND", "T 8", "A 4 7 7", "LOST_BY_SHOWDOWN", -10, id="A 4 7 draws"),
        pytest.param("A 5 K 6 T", "", "A K", "5 6", "WON_BY_SHOWDOWN", 10, id="no draw against a natural"),
        pytest.param("5 A 6 K T", "HIT STAND", "5 6 T", "A K", "LOST_BY_SHOWDOWN", -10, id="a natural beats 21"),
        pytest.param("A A K Q", "", "A K", "A Q", "PUSH", 0, id="two naturals"),
        pytest.param("5 5 6 6 T T", "HIT STAND", "5 6 T", "5 6 T", "PUSH", 0, id="two 21s"),
        pytest.param("5 T 6 A 9", "DOUBLE", "5 6 9", "T A", "LOST_BY_SHOWDOWN", -20, id="no peek"),
        pytest.param("2 T 3 6 4 T", "DOUBLE", "2 3 4", "T 6 T", "WON_BY_BUSTING", 20, id="a double takes one card"),
        pytest.param("2 T 3 7 6 9", "HIT DOUBLE", "2 3 6 9", "T 7", "WON_BY_SHOWDOWN", 20, id="a late double"),
        pytest.param("T 5 6 5 T", "DOUBLE", "T 6 T", "5 5", "LOST_BY_BUSTING", -20, id="a double busts"),
        pytest.param("A T A 8 A 6", "HIT HIT STAND", "A A A 6", "T 8", "WON_BY_SHOWDOWN", 10, id="soft 19"),
    ],
)
def test_a_deal(stacked, shoe, actions, player, dealer, result, net):
    view = play(stacked(shoe), 0, 10, *actions.split()).view(0)
    assert (view.previous_deal_player_cards, view.previous_deal_dealer_cards) == (cards(player), cards(dealer))
    assert (view.previous_deal_result, view.player_stack) == (result, 1000 + net)


@pytest.mark.parametrize(("pays", "bet", "won"), [(1, 5, 5), (1.5, 5, 7), (1.2, 5, 6), (1.2, 4, 4), (1.15, 100, 115)])
def test_a_natural_pays_its_odds_rounded_down(stacked, pays, bet, won):
    assert play(stacked("A 9 K 9", natural_pays=pays), 0, bet).view(0).player_stack == 1000 + won


def test_only_a_winning_natural_pays_those_odds(stacked):
    assert play(stacked("5 9 6 9 T", natural_pays=2), 0, 10, "HIT", "STAND").view(0).player_stack == 1010
    assert play(stacked("A A K K", natural_pays=2), 0, 10).view(0).player_stack == 1000


@pytest.mark.parametrize("bet", [10, 15])
def test_a_short_stack_doubles_for_what_it_has(stacked, bet):
    game = play(stacked("2 T 3 6 4 T", stack=15), 0, bet, "DOUBLE")
    assert game.spectator_view(revealed=True).hands[0] == Hand(
        15, True, cards("2 3 4"), cards("T 6 T"), "WON_BY_BUSTING", 15
    )


def test_winnings_stop_at_the_largest_32_bit_integer(stacked):
    game = stacked("A 9 K 9 " * 20, size=80, stack=1_000_000, natural_pays=2)
    while game.outcome is None:
        game = play(play(game, 0, game.view(0).player_stack), 1, 1)
    assert game.view(0).player_stack == 2**31 - 1
    assert game.spectator_view(revealed=False).previous.nets == (0, 2)


def test_the_first_to_finish_waits_in_round_one_of_the_next_deal(stacked):
    game = play(stacked("2 T 3 7 4 T"), 1, 50, "HIT", "HIT", "STAND")
    view = game.view(1)
    assert (view.deal_number, view.round, view.player_bet, view.player_stack) == (2, 1, 0, 1050)
    assert (view.player_cards, view.dealer_cards) == ((), ())
    assert game.movers == {0}
    with pytest.raises(IllegalMove, match="finished this deal"):
        play(game, 1, 10)


def test_a_seat_learns_nothing_of_the_other_until_both_have_finished(stacked):
    start = stacked("2 T 3 7 4 T")
    game = start
    for move in (50, "HIT", "HIT", "STAND"):
        game = play(game, 1, move)
        assert game.view(0) == start.view(0)
        assert game.spectator_view(revealed=False) == start.spectator_view(revealed=False)
    waiting = game.view(1)
    for move in (20, "HIT"):
        game = play(game, 0, move)
        assert game.view(1) == waiting
        assert game.view(0).opponent_stack == 1000
        assert game.spectator_view(revealed=False) == start.spectator_view(revealed=False)
    game = play(game, 0, "STAND")
    assert game.view(1) == replace(waiting, opponent_stack=980)
    assert game.view(0).opponent_stack == 1050
    assert game.movers == BOTH


def test_the_order_in_which_the_seats_move_makes_no_difference(stacked):
    start = stacked("2 T 3 7 4 T")
    in_turn = play(play(play(play(play(start, 1, 5), 0, 7), 1, "HIT"), 0, "DOUBLE"), 1, "STAND")
    assert in_turn == play(play(start, 0, 7, "DOUBLE"), 1, 5, "HIT", "STAND")


@pytest.mark.parametrize("hitter", [0, 1])
def test_cards_join_those_seen_in_shoe_order_and_never_early(stacked, hitter):
    start, stander = stacked("2 T 3 7 4 5 6 8 9 J"), 1 - hitter
    game = play(start, hitter, 1, "HIT", "HIT")
    assert (game.view(hitter).all_cards_seen, game.view(hitter).cards_remaining) == (cards("2 T 3 4 5"), 46)
    game = play(game, stander, 1, "STAND")
    assert (game.view(stander).all_cards_seen, game.view(stander).cards_remaining) == (cards("2 T 3 7"), 48)
    game = play(game, hitter, "STAND")
    for seat in BOTH:
        assert (game.view(seat).all_cards_seen, game.view(seat).cards_remaining) == (cards("2 T 3 7 4 5"), 46)
        view = play(game, seat, 1).view(seat)
        assert (view.player_cards, view.dealer_cards) == (cards("6 9"), ("8C", "XX"))
        assert (view.previous_deal_dealer_cards, view.previous_deal_result) == (cards("T 7"), "LOST_BY_SHOWDOWN")


def test_the_dealers_draws_count_towards_the_furthest_place(stacked):
    game = play(play(stacked("T 2 T 2 2 2 2 7"), 0, 1, "HIT"), 1, 1, "STAND")
    assert game.view(0).cards_remaining == 44


def test_an_empty_stack_ends_the_game_once_both_have_finished(stacked):
    game = play(stacked("T T 8 9"), 0, 1000, "STAND")
    assert game.outcome is None
    assert play(game, 1, 1000, "STAND").outcome == WonBy(None)
    game = play(game, 1, 999, "STAND")
    assert (game.outcome, game.movers) == (WonBy(1), frozenset())
    with pytest.raises(IllegalMove, match="has ended"):
        play(game, 1, 1)


@pytest.mark.parametrize(
    ("size", "bets", "outcome"),
    [(24, (2, 1), None), (23, (2, 1), WonBy(0)), (23, (1, 2), WonBy(1)), (23, (1, 1), WonBy(None))],
)
def test_fewer_than_twenty_cards_end_the_game(stacked, size, bets, outcome):
    game = play(stacked("T T T 9", size=size), 0, bets[0], "STAND")
    assert game.outcome is None
    assert play(game, 1, bets[1], "STAND").outcome == outcome


@pytest.mark.parametrize("action", ["HIT", "DOUBLE", "STAND"])
def test_needing_a_card_from_an_empty_shoe_is_a_push(stacked, action):
    game = play(stacked("A " * 20, size=20), 0, 10, *["HIT"] * 16)
    assert (game.view(0).cards_remaining, game.movers) == (0, BOTH)
    game = play(game, 0, action)
    view = game.view(0)
    assert (view.previous_deal_result, view.player_stack, view.cards_remaining) == ("PUSH", 1000, 0)
    assert play(game, 1, 10, "STAND").outcome == WonBy(0)


def test_the_last_card_of_the_shoe_is_played(stacked):
    game = play(stacked("A T A 7 " + "A " * 16, size=20), 0, 10, *["HIT"] * 15, "DOUBLE")
    assert game.view(0).player_stack == 1020


@pytest.mark.parametrize(("gone", "winner"), [({0}, 1), ({1}, 0), ({0, 1}, None)])
def test_running_out_of_time_loses_and_leaves_the_chips_where_they_lie(stacked, gone, winner):
    game = play(stacked("2 T 3 7"), 0, 400)
    ended = game.without(frozenset(gone))
    assert (ended.outcome, ended.movers) == (WonBy(winner), frozenset())
    assert (ended.view(0), ended.view(1)) == (game.view(0), game.view(1))
    assert ended.without(BOTH) == ended


def test_a_spectator_sees_only_the_opening_cards_and_the_nets_until_the_reveal(stacked):
    game = play(play(stacked("2 T 3 7 4 T 5 6 7 8"), 0, 30, "DOUBLE"), 1, 50, "HIT", "HIT", "STAND")
    game = play(game, 1, 9)
    previous = blackjack.FinishedDeal(1, cards("2 3"), cards("T 7"), nets=(-60, 50), hands=())
    assert game.spectator_view(revealed=False) == blackjack.BlackjackSpectatorView(2, 46, (940, 1050), (), previous)

    table = game.spectator_view(revealed=True)
    assert table.hands == (Hand(), Hand(9, False, cards("5 7"), cards("6 8")))
    assert table.previous.hands == (
        Hand(60, True, cards("2 3 4"), cards("T 7"), "LOST_BY_SHOWDOWN", -60),
        Hand(50, False, cards("2 3 4 T"), cards("T 7"), "WON_BY_SHOWDOWN", 50),
    )
    assert [(hand.player_total, hand.dealer_total) for hand in table.previous.hands] == [(9, 17), (19, 17)]


def test_the_dealers_odds_from_an_endless_shoe(stacked):
    """Plays every hand that the dealer can hold, and weighs each rank as one in thirteen."""
    weights = Counter("T" if rank in "JQK" else rank for rank in RANKS)
    known = {}

    def finals(ranks):
        held = "".join(sorted(ranks))
        if held not in known:
            known[held] = draws_on(ranks) if len(ranks) < 2 else plays(ranks)
        return known[held]

    def plays(ranks):
        game = play(stacked(f"T {ranks[0]} T {' '.join(ranks[1:])}"), 0, 1, "STAND")
        hand = game.spectator_view(revealed=True).hands[0]
        if len(hand.dealer_cards) > len(ranks):
            return draws_on(ranks)
        if hand.result == "WON_BY_BUSTING":
            return {"bust": 1}
        return {"natural" if blackjack.is_natural(hand.dealer_cards) else hand.dealer_total: 1}

    def draws_on(ranks):
        odds = Counter()
        for rank, weight in weights.items():
            odds.update({final: Fraction(weight, 13) * chance for final, chance in finals(ranks + rank).items()})
        return odds

    assert {final: round(float(chance), 6) for final, chance in finals("").items()} == {
        17: 0.145126,
        18: 0.139497,
        19: 0.133464,
        20: 0.180252,
        21: 0.072731,
        "natural": 0.047337,
        "bust": 0.281593,
    }
