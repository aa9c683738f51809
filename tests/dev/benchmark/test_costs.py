"""The cost model's meter and arithmetic, against cases worked out by hand."""

import pytest

from dev.benchmark import costs
from dev.benchmark.costs.item_size import table_bytes
from dev.benchmark.costs.prices import Usage, dollars
from dev.benchmark.costs.stack import new_stack
from dev.benchmark.costs.timer import MeteredTimer
from dev.emulator.virtual_time import Scheduler
from gamecore.store.base import Conflict, Delete, Expect, Key, Put
from gamecore.timers.step_functions import StepFunctionsTimers
from gamecore.timers.timestamps import wait_timestamp

A, B = Key("p", "a"), Key("p", "b")
# The names pk, sk, d and v, two keys of one letter, and one nonce.
OVERHEAD = 6 + 2 + 5


@pytest.fixture
def stack():
    with new_stack() as stack:
        yield stack


def put(key, size, expect=Expect.ANYTHING):
    return Put(key, bytes(size - OVERHEAD), expect)


def test_the_floors_are_one_write_and_one_or_two_requests():
    for requests, floor in ((1, 1.825), (2, 3.025)):
        usage = Usage(requests=requests * 10**6, invocations=requests * 10**6, write_units=10**6)
        assert sum(dollars(usage, 512, "arm64").values()) == pytest.approx(floor)


def test_the_other_prices():
    usage = Usage(lambda_ms=3_600_000, read_units=8_000_000, transitions=4000, log_bytes=2**31)
    bill = {billed: cost for billed, cost in dollars(usage, 512, "arm64").items() if cost}
    assert bill == pytest.approx({"lambda_ms": 1800 * 13.33e-6, "read_units": 1, "transitions": 0.1, "log_bytes": 1})


def test_a_write_is_billed_by_the_kilobyte_of_the_larger_item(stack):
    def units(*writes):
        return stack.run(lambda: stack.store.commit(writes))["write_units"]

    assert units(put(A, 1024)) == 1
    assert units(put(A, 1025)) == 2
    assert units(put(A, 100)) == 2
    assert units(put(A, 100), put(B, 3000)) == 2 * (1 + 3)
    assert units(Delete(B)) == 3
    assert units(Delete(B)) == 1


def test_a_write_that_fails_its_condition_is_billed(stack):
    def lose():
        stack.store.commit([put(A, 100)])
        for writes in ([put(A, 100, Expect.ABSENT)], [put(A, 100, Expect.ABSENT), put(B, 100)]):
            with pytest.raises(Conflict):
                stack.store.commit(writes)

    assert stack.run(lose) == Usage(write_units=1 + 1 + 4)


def test_a_read_is_billed_by_four_kilobytes_of_all_that_it_covers(stack):
    store = stack.store
    stack.run(lambda: store.commit([put(A, 4096), put(B, 4097)]))
    reads = [
        lambda: store.get(A),
        lambda: store.get(B),
        lambda: store.get(Key("p", "absent")),
        lambda: store.query("p"),
        lambda: store.count("p"),
        lambda: store.count("p", "a"),
    ]
    assert [stack.run(read)["read_units"] for read in reads] == [1, 2, 1, 3, 3, 1]


def test_a_call_is_billed_for_its_reads_and_its_share_of_a_processor(stack):
    [bot] = stack.sign_up(["ann"])
    # 2 ms of a processor take 10 ms at 384 MB. It reads the account, its offers and its games, at 5 ms each.
    assert stack.run(lambda: bot.call("GetMyGames", {})) == Usage(requests=1, invocations=1, read_units=3, lambda_ms=25)
    # The same instance now has the account.
    assert stack.run(lambda: bot.call("GetMyGames", {})) == Usage(requests=1, invocations=1, read_units=2, lambda_ms=20)


def test_a_timer_takes_three_transitions_a_check_and_three_more():
    clock, usage, checked_at = Scheduler(now=0), Usage(), []

    def check(event):
        checked_at.append(clock.now())
        return {**event, "Done": len(checked_at) == 2, "WakeAt": wait_timestamp(150_000)}

    timer = MeteredTimer(clock, usage, check)
    clock.spawn(StepFunctionsTimers(lambda: timer, "timer", clock, min_sleep_ms=60_000).start, 1, 3000)
    clock.run(200_000)
    assert (checked_at, usage) == ([60_000, 150_000], Usage(transitions=9))


def test_a_six_seat_move_is_at_most_two_write_units(stack):
    """Over one unit, or these deals were not the wars that they should be."""
    assert 1024 < table_bytes(stack, 24, seats=6, deals=2) <= 2048


@pytest.mark.slow
@pytest.mark.parametrize("house", [False, True])
def test_so_is_a_move_with_the_most_dice(stack, house):
    assert table_bytes(stack, 54, seats=6, dice_per_player=6, house=house) <= 2048


@pytest.mark.slow
def test_a_tiny_pass_adds_up():
    figures = costs.measure(tiny=True)
    parts = [figure for name, figure in figures.items() if name.endswith("_dollars_per_million_moves")]
    assert min(parts) > 0
    assert sum(parts) == pytest.approx(figures["dollars_per_million_moves"])
    assert figures["dollars_per_million_moves_thinking_a_second"] > figures["dollars_per_million_moves"]
    assert figures["dollars_for_an_idle_month"] == pytest.approx(4 * 0.10)
    assert figures["write_units_per_move"] == 1
    assert figures["dollars_per_million_six_seat_moves"] > figures["dollars_per_million_moves"]
    assert figures["hand_in_contest_new_machines_dollars"] == pytest.approx(6 * 2 * 1769 / 1024 * 0.000167)
    assert min(figure for name, figure in figures.items() if name.startswith("hand_in_contest_")) > 0
