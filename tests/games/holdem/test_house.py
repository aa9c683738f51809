from random import Random
from statistics import median

import pytest

from gamecore.games.holdem.house import _opening_strength, competition
from gamecore.games.holdem.rules import HoldemRules
from gamecore.games.holdem.state import Holdem
from gamecore.referee.house import HOUSE_BOTS, house_move
from tests.support.holdem import fix_cards, holdem, play
from tests.support.house import competition_score

PRACTISE, COMPETITION = HOUSE_BOTS
STYLE_20 = HoldemRules(stack=2000, deals=100, betting="standard")


def seeds(count):
    luck = Random(20)
    return [luck.randbytes(32).hex() for _ in range(count)]


def game(rules, seed, *bots):
    state, number = Holdem.start(rules, seed), 0
    while state.outcome is None:
        if (seat := state.mover) is None:
            state = state.resume()
            continue
        number += 1
        move = house_move(bots[seat], state, seat, number)
        assert state.check(seat, move) == move  # Classic betting would quietly mend a wrong size.
        state = state.after(seat, move)
    return state


@pytest.mark.parametrize("betting", ["classic", "standard"])
@pytest.mark.parametrize("stack", [25, 70, 1000])
def test_both_bots_move_legally_and_a_seed_replays(betting, stack):
    rules = HoldemRules(stack=stack, betting=betting)
    for seed in seeds(3):
        assert game(rules, seed, *HOUSE_BOTS) == game(rules, seed, *HOUSE_BOTS)


def test_games_of_practise_last():
    assert median(game(STYLE_20, seed, PRACTISE, PRACTISE).deal_number for seed in seeds(9)) >= 30


@pytest.mark.parametrize(
    ("hand", "share"), [("AS AD", 0.852), ("2S 2D", 0.503), ("AS KS", 0.670), ("9D TS", 0.515), ("3S 2D", 0.323)]
)
def test_opening_hands_are_valued_near_their_known_shares(hand, share):
    assert _opening_strength(*hand.split()) == pytest.approx(share, abs=0.04)


def test_competition_raises_aces(monkeypatch):
    fix_cards(monkeypatch, "AS AD", "7C 2D", "KH QH 9S 4C 3D")
    view = holdem().view(0)
    assert competition(view, Random(1)).bet_size >= view.min_raise_size


@pytest.mark.parametrize(("bet", "folds"), [(20, False), (600, True)])
def test_competition_calls_a_draw_only_at_a_good_price(monkeypatch, bet, folds):
    fix_cards(monkeypatch, "5H 3H", "AS AD", "KH QH 9S TC 2D")
    turn = play(holdem(), 190, 180, 0, 0, bet)
    assert competition(turn.view(0), Random(1)).fold == folds


def test_competition_clearly_beats_practise():
    assert competition_score(20, games=20).low > 0.5
