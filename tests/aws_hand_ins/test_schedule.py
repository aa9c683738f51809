"""The sweeps' real definition, run by moto on the real clock."""

from queue import SimpleQueue

import pytest

from dev.emulator.credentials import mocked_aws
from dev.emulator.state_machine import running_executions
from gamecore import aws
from gamecore.aws_hand_ins.schedule import Schedule
from gamecore.store.base import Unavailable
from tests.support.clock import FakeClock
from tests.support.outside import CHECKOUT
from tests.support.stack import RESOURCES


@pytest.mark.slow
def test_a_sweep_that_fails_is_tried_again():
    definition = (CHECKOUT / RESOURCES["Sweeps"]["Properties"]["DefinitionUri"]).read_text()
    definition = definition.replace("${SweepArn}", "arn:aws:lambda:us-east-1:123456789012:function:Sweep")
    events, outcomes = SimpleQueue(), [None, Unavailable("Down.")]

    def sweep(event):
        events.put(event)
        if failure := outcomes.pop():
            raise failure

    with mocked_aws(), running_executions(client := aws.client("stepfunctions"), sweep):
        made = client.create_state_machine(
            name="sweeps", definition=definition, roleArn="arn:aws:iam::123456789012:role/r"
        )
        Schedule(lambda: client, made["stateMachineArn"], FakeClock(0)).plan(0, 5000)
        assert [events.get(timeout=60) for _ in range(2)] == [{"WakeAt": "1970-01-01T00:00:05Z"}] * 2
