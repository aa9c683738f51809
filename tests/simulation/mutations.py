"""For tests that break the arena on purpose, to show that the simulation would notice."""

import re

import pytest

from tests.simulation.memory_store import MemoryStore
from tests.simulation.simulation import CONTEST_EVERY, Failed, has_tables, simulate

PLAIN_SEEDS = [seed for seed in range(180) if seed % CONTEST_EVERY and not has_tables(seed)]
TABLE_SEEDS = list(filter(has_tables, range(180)))
CONTEST_SEEDS = range(0, 200 * CONTEST_EVERY, CONTEST_EVERY)


def assert_some_seed_fails(complaint, seeds=PLAIN_SEEDS):
    """With this complaint, and says which seed it was. Returns that seed."""
    for seed in seeds:
        try:
            simulate(seed)
        except Failed as failure:
            if re.search(f"(?s)({complaint}).*scripts/simulate --seed {seed}$", str(failure)):
                return seed
    pytest.fail("The simulation did not notice.")


def ignore_versions(monkeypatch, items):
    holds = MemoryStore.condition_holds

    def holds_at_any_version(store, write):
        return (isinstance(write.expect, bytes) and write.key.partition.startswith(items)) or holds(store, write)

    monkeypatch.setattr(MemoryStore, "condition_holds", holds_at_any_version)
