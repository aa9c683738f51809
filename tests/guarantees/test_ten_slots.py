"""Thirty bots on an AWS account whose Lambda concurrency is ten.

Every request and every timer's check holds a slot while it runs, and Lambda starts only ten calls a second for each
slot. A request beyond either limit is refused, and the bot sends it again after a pause.
A function starts cold whenever none of its instances is idle, as all do at first.
The durations are a model, not measurements of AWS.
"""

import re
from collections import Counter, deque

import pytest

from tests.simulation.bots import Account
from tests.simulation.cloud import Cloud, Conditions
from tests.support.deployed import deployed_settings
from tests.support.outside import CHECKOUT
from tests.support.world import simple_move

CALLS_A_SECOND_PER_SLOT = 10
BOTS = 30
STYLE = 9  # Ten deals of Hold'em, with 3 s for a move.
THINKING_MS = (50, 1000)
CONDITIONS = Conditions(
    slots=10,
    network_ms=(10, 40),
    handler_ms=(5, 15),
    read_ms=(3, 10),
    write_ms=(8, 25),
    start_timer_ms=(30, 80),
    resend_ms=(50, 150),
    cold_start_ms=(600, 1200),
)


class SmallAccount(Cloud):
    def __init__(self, seed, settings):
        super().__init__(seed, CONDITIONS, settings)
        self._starts = deque(maxlen=CALLS_A_SECOND_PER_SLOT * CONDITIONS.slots)
        self._instances_of = Counter()

    def is_cold(self, call):
        if (
            sum(other.function == call.function for other in self._running.values())
            <= self._instances_of[call.function]
        ):
            return False
        self._instances_of[call.function] += 1
        self.seen["cold_start"] += 1
        return True

    def in_a_slot(self, call, work):
        now = self.clock.now()
        if len(self._starts) == self._starts.maxlen and now - self._starts[0] < 1000:
            self.seen["too_many_calls"] += 1
            return False
        if len(self._running) < CONDITIONS.slots:
            self._starts.append(now)
        return super().in_a_slot(call, work)


def advised_parameters():
    guide = (CHECKOUT / "docs/hosts/deploy.md").read_text(encoding="utf-8")
    overrides = re.search(r"--parameter-overrides (.+)", guide.partition("## Lambda concurrency")[2])[1]
    return dict(override.split("=") for override in overrides.split())


def play_crowded(seed, parameters):
    """All arrive within a second, play a game, and always ask for the longest wait. Counts how their games ended."""
    cloud, statuses = SmallAccount(seed, deployed_settings(Registration="open", **parameters)), Counter()

    def play(account):
        reply = account.ask(cloud, "OfferGame", GameStyleId=STYLE, MaximumWaitTime=5000)
        fields = {"PlayerKey": reply["PlayerKey"], "MaximumWaitTime": 5000}
        while (state := reply["GameState"]) is None or state["GameStatus"] == "RUNNING":
            if state and state["IsMover"]:
                cloud.pause(THINKING_MS)
                reply = account.ask(
                    cloud, "MakeMove", Move=simple_move(state), MoveNumber=state["MoveNumber"], **fields
                )
            else:
                reply = account.ask(cloud, "PollForGameState", **fields)
        statuses[state["GameStatus"]] += 1

    def arrive():
        accounts = cloud.new_arena().accounts
        for new in [accounts.register(f"bot{number}") for number in range(BOTS)]:
            cloud.clock.spawn(
                play, Account(new.bot_id, new.password, new.user_key), after_ms=cloud.luck.uniform(0, 1000)
            )

    cloud.clock.spawn(arrive)
    cloud.run()
    assert statuses.total() == BOTS
    assert cloud.seen["no_free_slot"]
    assert cloud.seen["cold_start"] >= CONDITIONS.slots
    return statuses, cloud.seen


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_thirty_bots_share_ten_slots_and_nobody_forfeits(seed):
    statuses, seen = play_crowded(seed, advised_parameters())
    assert statuses.keys() <= {"WON", "LOST", "DRAWN"}
    assert seen["too_many_calls"]


@pytest.mark.slow
def test_with_the_default_wait_held_polls_starve_moves_into_forfeits():
    statuses, _ = play_crowded(0, {})
    assert statuses["LOST_BY_TIMEOUT"]
