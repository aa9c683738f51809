"""What every game must do, whatever is played. Each test gets the same seeded games."""

import json
from functools import reduce
from itertools import groupby
from random import Random

import pytest
from pydantic import TypeAdapter

from gamecore.catalog import GAMES
from gamecore.kit.state import IllegalMove
from tests.support.random_play import PROFILES, SPECTATOR, TWIN_SEED, Step


@pytest.fixture(scope="module", params=PROFILES)
def profile(request):
    return PROFILES[request.param]


@pytest.fixture(
    scope="module",
    params=[pytest.param(range(40), id="few"), pytest.param(range(40, 400), id="many", marks=pytest.mark.slow)],
)
def games(request, profile):
    return [profile.play(number) for number in request.param]


def replay(game, seed, steps):
    first = game.states[0]
    return reduce(lambda state, step: step.applied_to(state), steps, first.start(first.rules, seed, game.seats))


def answer(ask, seat, move):
    """What was asked for, or the refusal's kind and words."""
    try:
        return ask(seat, move)
    except IllegalMove as refusal:
        return f"{type(refusal).__name__}: {refusal}"


def moments(game, luck):
    """Step counts to look closely at: the end, and a few on the way."""
    return [len(game.steps), *luck.sample(range(len(game.steps)), min(3, len(game.steps)))]


def test_every_game_is_covered():
    assert set(PROFILES) == set(GAMES)


def test_random_play_ends(games):
    for game in games:
        *running, last = game.states
        for state in running:
            assert state.movers <= set(range(game.seats))
            assert bool(state.movers) == (state.resume() is None)
        assert last.outcome is not None
        assert last.outcome.winner in (None, *range(game.seats))
        assert (last.movers, last.resume()) == (frozenset(), None)


def test_a_seat_that_leaves_neither_moves_again_nor_wins(games):
    assert any(step.leaving for game in games for step in game.steps)
    for game in games:
        gone = set()
        for _, step, after in game.transitions():
            gone |= step.leaving
            assert not gone & after.movers
        assert game.states[-1].outcome.winner not in gone


def test_leaving_an_ended_game_changes_nothing(games):
    for game in games:
        for seat in range(game.seats):
            assert game.states[-1].without(frozenset({seat})) == game.states[-1]


def test_nobody_leaving_changes_nothing(games):
    for game in games:
        assert game.states[0].without(frozenset()) == game.states[0]


def test_chips_and_dice_are_conserved(profile, games):
    for game in games:
        for transition in game.transitions():
            profile.assert_conserved(*transition)


def test_check_agrees_with_after_and_neither_changes_the_state(profile, games):
    luck, any_moves, store = Random(1), profile.any_moves(), TypeAdapter(profile.state_type)
    seen = set()
    for game in games:
        for state in (game.states[moment] for moment in moments(game, luck)):
            stored = store.dump_json(state)
            for seat in range(game.seats):
                for move in any_moves:
                    checked, played = answer(state.check, seat, move), answer(state.after, seat, move)
                    refused = isinstance(checked, str)
                    seen.add((seat in state.movers, refused))
                    if refused:
                        assert played == checked
                        assert checked.endswith(".")
                    else:
                        assert state.check(seat, checked) == checked
                        assert state.after(seat, checked) == played != state
            assert store.dump_json(state) == stored
    assert seen == {(True, True), (True, False), (False, True)}


def test_rules_seed_and_moves_replay_to_the_same_state(profile, games):
    def as_recorded(before, step):
        if step.move is None:
            return step
        text = json.dumps(before.check(step.seat, step.move))
        return Step(step.seat, profile.state_type.move_type(*json.loads(text)))

    for game in games:
        steps = [as_recorded(before, step) for before, step, _ in game.transitions()]
        assert replay(game, game.states[0].seed, steps) == game.states[-1]


def test_a_replay_can_collect_every_deal_or_round(profile, games):
    for game in games:
        ended = [
            previous for previous, _ in groupby(state.spectator_view(revealed=True).previous for state in game.states)
        ]
        numbers = [profile.number_of(previous) for previous in ended if previous is not None]
        assert numbers == list(range(1, len(numbers) + 1))


def test_state_survives_storage(profile, games):
    store = TypeAdapter(profile.state_type)

    def reloaded(state):
        return store.validate_json(store.dump_json(state, exclude_defaults=True))

    for game in games:
        state = reloaded(game.states[0])
        for _, step, after in game.transitions():
            state = reloaded(step.applied_to(state))
            assert state == after
        assert state.view(0) == game.states[-1].view(0)


def test_the_seed_is_never_printed(games):
    for game in games:
        last = game.states[-1]
        assert last.seed not in repr((last, last.view(0), last.spectator_view(revealed=True)))


def test_games_that_differ_only_in_secrets_look_the_same(profile, games):
    luck, any_moves = Random(1), profile.any_moves()

    def seen_by(viewer, state):
        public = state.outcome, state.spectator_view(revealed=False)
        if viewer is SPECTATOR:
            return public
        answers = [answer(state.check, viewer, move) for move in any_moves]
        return public, state.view(viewer), viewer in state.movers, answers

    for whole in games:
        for game in (whole.up_to(moment) for moment in moments(whole, luck)):
            for viewer in (SPECTATOR, *luck.sample(range(game.seats), 2)):
                with pytest.MonkeyPatch.context() as monkeypatch:
                    twin = replay(game, TWIN_SEED, profile.twin(game, viewer, monkeypatch, luck))
                    assert seen_by(viewer, twin) == seen_by(viewer, game.states[-1])
