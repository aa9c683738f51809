"""`croupier.rl`, with PettingZoo's own tests."""

import pickle
from functools import partial
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from croupier import IllegalMove, new_game, rl
from gamecore.catalog import GAMES
from tests.support.own_game import install_game

# PettingZoo excuses its own environments from these by name: a dict with a mask, an empty board, no picture.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation space for each agent probably",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation numpy array is all zeros",
    "ignore:Action mask numpy array is all zeros",
    "ignore:Environment has not defined a render",
)


@pytest.fixture(params=[*GAMES, "rl_card"])
def game(request):
    if request.param not in GAMES:
        install_game(request.getfixturevalue("site"), request.param)
    return request.param


def test_pettingzoos_tests_pass(game):
    api_test(rl.env(game), num_cycles=300)
    seed_test(partial(rl.env, game))


@pytest.mark.parametrize(("game", "seats"), [("holdem", 3), ("holdem", 6), ("liars_dice", 4)])
def test_a_larger_table_passes_them_too_and_trains_a_bot(game, seats):
    make = partial(rl.env, game, seats=seats, **GAMES[game].demo_rules)
    api_test(make(), num_cycles=100)
    seed_test(make, num_cycles=50)
    assert len(make().possible_agents) == seats
    check_training_against_play(game, seats)


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("holdem", {"seats": 7}, "takes 2 to 6 seats, not 7"),
        ("holdem", {"seats": 3, "betting": "classic"}, "classic betting takes 2 seats"),
        ("four_in_a_row", {"seats": 3}, "takes 2 seats, not 3"),
        ("holdem", {"seats": "six"}, "seats is a whole number"),
    ],
)
@pytest.mark.parametrize("make", [rl.env, new_game])
def test_a_seat_count_is_refused_with_those_that_work(make, game, options, cause):
    with pytest.raises(ValueError, match=cause):
        make(game, **options)


def test_a_policy_sees_and_does_as_a_bot_just_what_it_did_in_training(game):
    check_training_against_play(game, 2)


def check_training_against_play(game, seats):
    env, luck, turns = rl.env(game, seats=seats, **GAMES[game].demo_rules), Random(1), []

    def policy(observation):
        trained_on, action = turns.pop()
        np.testing.assert_equal(observation, trained_on)
        return action

    move = rl.bot(game, policy)
    for seed in range(5):
        env.reset(seed=seed)
        position, rewards = new_game(game, seed=seed, seats=seats, **GAMES[game].demo_rules), {}
        for agent in env.agent_iter():
            observation, rewards[agent], ended, _, _ = env.last()
            assert ended == (not position.movers)
            action = None if ended else luck.choice(observation["action_mask"].nonzero()[0][:4])
            env.step(action)
            if not ended:
                seat = env.possible_agents.index(agent)
                assert observation["action_mask"].sum() == len(position.legal_moves(seat))
                turns.append((observation, action))
                position = position.after(seat, move(position.view(seat)))
        assert not turns
        assert tuple(rewards[agent] for agent in env.possible_agents) == position.payoffs


def test_games_after_a_seeded_one_differ_and_are_repeatable_in_a_copy():
    env = rl.env("holdem")
    env.reset(seed=np.int64(3))
    copy, seen = pickle.loads(pickle.dumps(env)), []
    for each in env, env, copy, copy:
        each.reset()
        seen.append(each.last()[0]["observation"].tolist())
    assert seen[:2] == seen[2:]
    assert seen[0] != seen[1]


def test_a_seat_that_may_not_move_has_no_action():
    env = rl.env("four_in_a_row")
    env.step(3)
    waiting, moving = env.observe("player_0"), env.observe("player_1")
    assert (waiting["action_mask"].tolist(), moving["action_mask"].tolist()) == ([0] * 7, [1] * 7)
    assert [each["observation"].nonzero()[0].tolist() for each in (waiting, moving)] == [[52], [56 + 52]]


@pytest.mark.parametrize(
    ("action", "error"), [(0, IllegalMove), (-20, IllegalMove), (99, IllegalMove), (None, TypeError)]
)
def test_a_masked_action_is_refused_and_changes_nothing(action, error):
    env = rl.env("liars_dice")
    before = env.last()
    with pytest.raises(error, match=str(action)):
        env.step(action)
    np.testing.assert_equal(env.last(), before)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: rl.env("holdem", blinds=2), ValueError, "no rule 'blinds'"),
        (lambda: rl.env("holdem", stack=5, deals=1), ValueError, "ends before anyone has a move"),
        (lambda: rl.bot("holdem", min)(new_game("blackjack").view(0)), TypeError, "holdem, .* a BlackjackView"),
        (lambda: rl.bot("holdem", min)(new_game("holdem").view(1)), ValueError, "not this view's move"),
    ],
)
def test_an_error_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setattr(rl, "find_spec", lambda name: None)
    with pytest.raises(ImportError, match=r'pip install "\.\[rl\]"'):
        rl.env("holdem")
