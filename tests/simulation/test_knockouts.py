"""A knock-out keeps its rules under faults, and the simulation would notice if it did not."""

from collections import Counter

import pytest

from gamecore.arena.tournaments.formats import bracket, knockout
from gamecore.arena.tournaments.model import Tournament
from tests.simulation.simulation import Failed, simulate

COVERED = {"by_points", "by_deciders", "by_seed", "by_walkover", "by_bye", "set_aside", "final_played", "voided"}
opponents = knockout.opponents


def test_one_seed_keeps_every_invariant():
    assert simulate(1, knockout=True)["final_played"]


@pytest.mark.slow
def test_forty_seeds_keep_every_invariant():
    seen = sum((simulate(seed, knockout=True) for seed in range(40)), Counter())
    assert not COVERED - seen.keys()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("patch", "complaint"),
    [
        ((bracket, "MOST_DECIDERS", 0), "not the recount|no open tie|told that it has none"),
        ((knockout, "opponents", lambda *args: opponents(*args) or None), "told that it has none"),
        ((Tournament, "has_started", lambda *args: True), "before the start"),
    ],
    ids=["a level tie has no deciders", "a bot does not wait for its next tie", "the start is ignored"],
)
def test_it_fails_if(monkeypatch, patch, complaint):
    monkeypatch.setattr(*patch)
    with pytest.raises(Failed, match=complaint):
        [simulate(seed, knockout=True) for seed in range(40)]
