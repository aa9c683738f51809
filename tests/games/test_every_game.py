"""Every built-in game keeps every promise. tests/own_games/test_check_game.py shows that each promise can be broken."""

import pytest

from gamecore.catalog import GAMES
from gamecore.kit.conformance import PROMISES, Trial, try_promise


@pytest.fixture(scope="module", params=GAMES)
def spec(request):
    return GAMES[request.param]


@pytest.fixture(
    scope="module",
    params=[pytest.param(range(16), id="few"), pytest.param(range(16, 400), id="many", marks=pytest.mark.slow)],
)
def trial(request, spec):
    return Trial(spec, request.param)


@pytest.mark.parametrize("promise", PROMISES, ids=lambda promise: PROMISES[promise].__name__)
def test_it_keeps_the_promise(trial, promise):
    assert try_promise(trial, promise) is None


def test_the_games_cover_every_seat_count_all_rules_and_leaving(trial):
    assert {game.seats for game in trial.games} == set(trial.spec.seat_counts)
    assert {game.last.rules for game in trial.games} == set(trial.rules)
    assert any(action.leaving for game in trial.games for action in game.actions)
