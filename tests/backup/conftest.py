import json
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from croupier.admin import target
from croupier.server.data_folder import open_store
from croupier.server.hand_ins.files import FolderFiles
from tests.support.clock import FakeClock
from tests.support.world import World


@pytest.fixture
def clock(tmp_path, monkeypatch):
    """The commands run on it, in a folder of their own."""
    clock = FakeClock()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(target, "SystemClock", lambda: clock)
    return clock


class Folder:
    def __init__(self, name, clock, resources):
        self.path, self.flags, self._clock, self._resources = Path(name), f"--data {name}", clock, resources
        self.files = FolderFiles(self.path)

    def open(self, seed=1):
        self.path.mkdir(exist_ok=True)
        return World(self._resources.enter_context(closing(open_store(self.path))), self._clock, seed)


class Stack:
    """On moto, with the real template's table and state machine."""

    def __init__(self, name, clock, resources):
        import boto3

        from croupier.server.template import create_table
        from dev.emulator.state_machine import create_state_machine
        from gamecore.aws_hand_ins.files import S3Files

        self.flags, self._name, self._clock = f"--stack {name}", name, clock
        self._dynamodb, self._step_functions = boto3.client("dynamodb"), boto3.client("stepfunctions")
        create_table(self._dynamodb, name)
        self._arn = create_state_machine(self._step_functions, name)
        outputs = {"TableName": name, "ApiUrl": "https://arena.test", "StateMachineArn": self._arn}
        boto3.client("s3").create_bucket(Bucket=(bucket := f"{name}-bucket"))
        outputs["BucketName"], self.files = bucket, S3Files(lambda: boto3.client("s3"), bucket, clock)
        template = {"Resources": {}, "Outputs": {key: {"Value": value} for key, value in outputs.items()}}
        boto3.client("cloudformation").create_stack(StackName=name, TemplateBody=json.dumps(template))

    def open(self, seed=1):
        from gamecore.store.dynamodb import DynamoDbStore

        return World(DynamoDbStore(self._dynamodb, self._name, self._clock), self._clock, seed)

    def games_with_timers(self):
        executions = self._step_functions.list_executions(stateMachineArn=self._arn)["executions"]
        return {int(execution["name"].split("-")[1]) for execution in executions}


@pytest.fixture
def place(clock):
    """Makes an empty "folder" or "stack" for an arena."""
    with ExitStack() as resources:
        mocks = []

        def make(kind, name):
            if kind == "stack" and not mocks:
                from dev.emulator.credentials import mocked_aws  # moto takes a second to import.

                mocks.append(resources.enter_context(mocked_aws()))
            return {"folder": Folder, "stack": Stack}[kind](name, clock, resources)

        yield make
