"""`new_game` and `imagine`, as an author uses them. The every-game suite tries each lab.py under more rules."""

import json
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import asdict
from itertools import product
from random import Random

import pytest

import croupier
from croupier import BlackjackMove, FourInARowMove, HoldemMove, IllegalMove, LiarsDiceMove, imagine, new_game
from gamecore.catalog import GAMES
from gamecore.kit.cards import PACK
from gamecore.kit.seat_view import STAND_INS
from gamecore.referee.wire import game_state
from gamecore.runner.hand_in_game import launch_without_sandbox
from tests.support import records
from tests.support.hand_in_games import play
from tests.support.own_game import install_game

CALL, CHECK = HoldemMove(bet_size=10), HoldemMove(bet_size=0)
RECORDER = """
import json, random
import croupier

GAME = %r

def move(view):
    position = croupier.imagine(view)
    assert position.view(position.seat) == view
    move = random.choice(position.legal_moves(position.seat)[:3])
    with open("moves.jsonl", "a") as file:
        print(json.dumps([view.model_dump(by_alias=False), move.model_dump()]), file=file)
    return move
"""


def positions(position, luck):
    """To the end of the game."""
    while True:
        yield position
        if not position.movers:
            return
        seat = luck.choice(sorted(position.movers))
        position = position.after(seat, luck.choice(position.legal_moves(seat)[:3]))


def assert_uniform(counts, weights):
    """By chi-square, within five deviations."""
    assert set(counts) <= set(weights)
    expected = {key: counts.total() * weight / sum(weights.values()) for key, weight in weights.items()}
    freedom = len(weights) - 1
    assert sum((counts[key] - mean) ** 2 / mean for key, mean in expected.items()) < freedom + 5 * (2 * freedom) ** 0.5


def assert_plays_and_imagines(game):
    luck = Random(1)
    for seed in range(3):
        for position in positions(new_game(game, seed=seed, **GAMES[game].demo_rules), luck):
            assert (position.payoffs is None) == bool(position.movers)
            for seat in 0, 1:
                imagined = imagine(view := position.view(seat), luck)
                assert imagined.view(imagined.seat) == view
                assert imagined.legal_moves(imagined.seat) == position.legal_moves(seat)
            if luck.random() < 0.1:
                assert len([*positions(imagined, luck)][-1].payoffs) == 2


@pytest.mark.parametrize("game", GAMES)
def test_an_imagined_position_gives_back_its_view_and_can_be_played_out(game):
    assert_plays_and_imagines(game)


def test_a_hosts_own_game_has_them_too(site):
    install_game(site, "lab_card")
    assert_plays_and_imagines("lab_card")


def test_a_game_with_no_lab_can_be_played_but_not_imagined(site):
    (install_game(site, "no_lab_card") / "lab.py").unlink()
    *_, last = positions(new_game("no_lab_card"), Random(1))
    with pytest.raises(ValueError, match=r"no_lab_card has no lab\.py"):
        imagine(last.view(0))


@pytest.mark.parametrize("game", GAMES)
def test_its_views_are_those_that_a_bot_gets_in_a_game_of_that_seed(game, tmp_path):
    (tmp_path / "bot.py").write_text(RECORDER % game)
    played, conduct = play([tmp_path, tmp_path], launch_without_sandbox, game)
    assert [seat.fault for seat in conduct] == [None, None]
    turns = [json.loads(line) for line in (tmp_path / "moves.jsonl").read_text().splitlines()]
    position = new_game(game, seed="AB" * 32, **asdict(played.state.rules))
    stand_ins = STAND_INS.keys() - {"seed_hash"}
    by_seat = [[turn for turn in turns if turn[0]["opponent_id"] == f"team{1 - seat}"] for seat in (0, 1)]
    while position.movers:
        seat = min(position.movers)
        sent, move = by_seat[seat].pop(0)
        sent = json.loads(json.dumps(sent).replace('"team', '"player_'))
        assert position.view(seat).model_dump(by_alias=False, exclude=stand_ins) == {
            name: value for name, value in sent.items() if name not in stand_ins
        }
        position = position.after(seat, getattr(croupier, f"{GAMES[game].class_prefix}Move")(**move))
    assert by_seat == [[], []]
    assert position.payoffs == played.state.outcome.payoffs


def test_hidden_cards_in_holdem_are_uniform_over_the_unseen():
    view, luck = new_game("holdem", seed=1).after(0, CALL).after(1, CHECK).view(1), Random(1)
    unseen = dict.fromkeys(set(PACK) - {*view.player_hand, *view.board_cards}, 1)
    drawn = []
    for _ in range(1500):
        turn = imagine(view, luck).after(1, CHECK).after(0, CHECK).view(0)
        drawn.append([*turn.player_hand, turn.board_cards[3]])
    assert all(len(set(cards)) == 3 for cards in drawn)
    for cards in zip(*drawn, strict=True):
        assert_uniform(Counter(cards), unseen)


def test_hidden_dice_are_uniform_and_independent():
    view, luck = new_game("liars_dice", seed=1, dice_per_player=2).view(0), Random(1)
    rolls = Counter(tuple(imagine(view, luck).view(1).dice) for _ in range(1500))
    assert_uniform(rolls, dict.fromkeys(product(range(1, 7), repeat=2), 1))


def test_the_hole_card_and_the_next_are_uniform_over_what_is_left_of_the_shoe():
    position, luck = new_game("blackjack", seed=1, packs=2), Random(1)
    while (view := position.view(0)).cards_remaining > 40 or view.round != 2:
        seat = min(position.movers)
        position = position.after(seat, BlackjackMove(bet_size=1, action="STAND"))
    left = Counter(PACK * 2) - Counter(view.all_cards_seen)
    ends = [imagine(view, luck).after(0, BlackjackMove(action="DOUBLE")).view(0) for _ in range(800)]
    assert set(left.values()) == {1, 2}
    assert_uniform(Counter(end.previous_deal_dealer_cards[1] for end in ends), left)
    assert_uniform(Counter(end.previous_deal_player_cards[2] for end in ends), left)


def test_one_generator_state_gives_each_view_its_own_cards():
    for seed in 1, 2:
        view = new_game("holdem", seed=seed).view(0)
        assert imagine(view, Random(1)).view(0) == view
        assert imagine(view, Random(1)) == imagine(view, Random(1)) != imagine(view, Random(2))


def test_rules_that_the_view_does_not_show_can_be_given_and_the_view_comes_first():
    start = new_game("holdem", seed=1, betting="classic", deals=7)
    waiting = start.view(1)
    assert imagine(waiting).view(0).min_raise_size == 30
    assert imagine(waiting, betting="classic", deals=3).view(0).min_raise_size == 11
    assert imagine(waiting, deals=3).view(0).deal_count == 7
    assert imagine(start.view(0)).after(0, CALL).view(1).min_raise_size == 1


def test_legal_moves_are_the_usual_sizes_and_after_takes_any():
    position = new_game("holdem", seed=1)
    assert position.legal_moves(0) == [HoldemMove(fold=True), *(HoldemMove(bet_size=n) for n in (10, 30, 50, 1990))]
    assert position.legal_moves(1) == []
    assert position.after(0, HoldemMove(bet_size=77)).view(1).call_size == 67
    assert [move.bet_size for move in new_game("blackjack").legal_moves(1)] == [1, 10, 50, 100, 250, 500, 1000]
    assert LiarsDiceMove(bid_count=10, bid_die=6) in set(new_game("Liar's Dice").legal_moves(0))


def test_a_position_never_changes_and_can_be_a_key_or_be_pickled():
    position = imagine(new_game("holdem", seed=1).view(0))
    before = position.view(0), position.view(1)
    position.after(0, CALL)
    position.view(0).player_hand.clear()
    with pytest.raises(AttributeError):
        position.seat = 1
    assert (position.view(0), position.view(1)) == before
    assert {position.after(0, CALL): 1}[position.after(0, CALL)] == 1
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).view(1).player_hand)"
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(position))
    assert printed.decode().strip() == str(before[1].player_hand)


def changed_view(game, **changes):
    return new_game(game, seed=1).view(0).model_copy(update=changes)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: new_game("chess"), ValueError, "no game called 'chess'"),
        (lambda: new_game("holdem", stacks=5), ValueError, "holdem has no rule 'stacks'; it has stack, "),
        (lambda: new_game("holdem", stack=0), ValueError, "^stack must be from 1"),
        (lambda: new_game("holdem", deals="many"), ValueError, "^deals: .* integer"),
        (lambda: new_game("holdem", seed=1.5), ValueError, "A seed is a whole number.* not 1.5"),
        (lambda: new_game("holdem").view(-1), ValueError, "from 0 to 1, not -1"),
        (lambda: new_game("holdem").after(0, FourInARowMove(column=1)), TypeError, "HoldemMove, not a FourInARowMove"),
        (lambda: new_game("holdem").after(1, CALL), IllegalMove, "not your move"),
        (lambda: new_game("holdem").after(0, HoldemMove(bet_size=11)), IllegalMove, "minimum raise"),
        (lambda: imagine({"Board": []}), TypeError, "A view is needed.* not a dict"),
        (lambda: imagine(changed_view("blackjack"), decks=1), ValueError, "blackjack has no rule 'decks'"),
        (lambda: imagine(changed_view("holdem", player_hand=["AS", "AS"])), ValueError, "'AS' is shown more often"),
        (lambda: imagine(changed_view("holdem", player_hand=["AS", "1S"])), ValueError, "'1S' is not in the game"),
        (lambda: imagine(changed_view("holdem", game_status="WON", end_reason="RESIGNED")), ValueError, "RESIGNED"),
    ],
)
def test_an_error_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_bot_that_does_not_use_them_imports_none_of_it():
    script = "import sys, croupier.bots.host; from croupier import HoldemView, option; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in loaded if {"lab", "rl", "poker", "numpy"} & set(name.split("."))] == []


def test_a_final_view_is_imagined_with_its_rank_and_last_round_after_another_seat_has_left():
    cases = ("holdem", {"stack": 60, "deals": 30, "betting": "standard"}), ("liars_dice", {"dice_per_player": 1})
    for (game, rules), number in product(cases, range(6)):
        ended = records.new_game(game, number, records.NAMES[:4], **rules)
        while sum(map(ended.state.is_out, range(4))) < 1 + (game == "liars_dice") and not ended.ending:
            ended = records.played_on(ended, 1)
        if not ended.ending:
            ended = records.played_on(ended.after_forfeit(ended.state.movers, "resigned", 0))
        for view in (game_state(ended.update_for(seat, 0)) for seat in range(4)):
            if view.end_reason == "FINISHED":
                assert imagine(view).view(view.seat) == view
