import json
from unittest.mock import Mock

import pytest

from dev.emulator.credentials import mocked_aws
from gamecore import aws
from gamecore.store.base import Unavailable
from gamecore.timers.step_functions import StepFunctionsTimers
from gamecore.timers.timestamps import wait_timestamp
from tests.support.clock import FakeClock
from tests.support.faults import dropped, inject, lost_reply, refusal, throttled


@pytest.fixture(scope="module")
def client():
    with mocked_aws():
        return aws.client("stepfunctions")


@pytest.fixture
def machine(client):
    with mocked_aws():
        definition = json.dumps({"StartAt": "Done", "States": {"Done": {"Type": "Succeed"}}})
        made = client.create_state_machine(name="t", definition=definition, roleArn="arn:aws:iam::123456789012:role/t")
        yield client, made["stateMachineArn"]


def timers_on(client, arn, **options):
    return StepFunctionsTimers(lambda: client, arn, FakeClock(), **options)


def executions(client, arn):
    listed = client.list_executions(stateMachineArn=arn)["executions"]
    return [client.describe_execution(executionArn=execution["executionArn"]) for execution in listed]


@pytest.mark.parametrize(("ms", "second"), [(0, "00"), (1, "01"), (999, "01"), (1000, "01"), (1001, "02")])
def test_a_wait_is_rounded_up_to_a_whole_second(ms, second):
    assert wait_timestamp(1_800_000_000_000 + ms) == f"2027-01-15T08:00:{second}Z"


def test_each_start_begins_an_execution_named_for_the_game(machine):
    timers = timers_on(*machine)
    timers.start(42, 1_800_000_000_001)
    timers.start(42, 1_800_000_000_001)
    started = [(each["name"][:8], json.loads(each["input"])) for each in executions(*machine)]
    assert started == [("game-42-", {"GameId": 42, "WakeAt": "2027-01-15T08:00:01Z", "Checks": 0})] * 2


@pytest.mark.parametrize(("due_in_ms", "wakes"), [(3000, "08:01:00"), (120_000, "08:02:00")])
def test_the_first_wait_is_at_least_the_minimum_sleep(machine, due_in_ms, wakes):
    timers_on(*machine, min_sleep_ms=60_000).start(42, FakeClock().now() + due_in_ms)
    assert json.loads(executions(*machine)[0]["input"])["WakeAt"] == f"2027-01-15T{wakes}Z"


def test_the_client_is_built_once_and_only_when_a_timer_starts(machine):
    client, arn = machine
    connect = Mock(return_value=client)
    timers = StepFunctionsTimers(connect, arn, FakeClock())
    assert connect.call_count == 0
    timers.start(1, 0)
    timers.start(2, 0)
    assert connect.call_count == 1


@pytest.mark.parametrize(
    "sequence", [[throttled, dropped], [lost_reply()], [lost_reply(), refusal("ExecutionAlreadyExists")]]
)
def test_a_resend_begins_no_second_execution(machine, sequence):
    with inject(machine[0]) as faults:
        faults.next(*sequence)
        timers_on(*machine).start(42, 0)
    assert faults.injected == len(sequence)
    assert len(executions(*machine)) == 1


@pytest.mark.parametrize("fault", [dropped, refusal("StateMachineDoesNotExist")])
def test_a_failure_is_unavailable(machine, fault):
    with inject(machine[0]) as faults:
        faults.always(fault)
        with pytest.raises(Unavailable, match="Step Functions"):
            timers_on(*machine).start(42, 0)
