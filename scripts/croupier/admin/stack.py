"""A deployed stack's table, timers and hand-ins, reached with the host's own AWS credentials."""

import os
from typing import Any, NamedTuple

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError, ProfileNotFound

from gamecore.arena.hand_ins.backend import Backend, NoBackend
from gamecore.aws import error_code
from gamecore.aws_hand_ins.backend import StackBackend
from gamecore.clock import SystemClock
from gamecore.errors import CroupierError
from gamecore.store.dynamodb import DynamoDbStore
from gamecore.timers.step_functions import StepFunctionsTimers

_OUTPUTS = {"ApiUrl", "StateMachineArn", "TableName"}
# A laptop is further from AWS than a function is. The store does its own resending.
# The more a backup reads at once, the shorter the lull that it needs.
_PATIENT = Config(connect_timeout=10, read_timeout=20, max_pool_connections=32, retries={"mode": "standard"})
_SENT_ONCE = _PATIENT.merge(Config(retries={"mode": "standard", "total_max_attempts": 1}))


class Stack(NamedTuple):
    store: DynamoDbStore
    timers: StepFunctionsTimers
    backend: Backend
    url: str  # The address that bots play at.


def open_stack(name: str, region: str | None, profile: str | None) -> Stack:
    try:
        # The AWS and SAM command lines read AWS_REGION, and boto3 does not.
        session = boto3.Session(region_name=region or os.environ.get("AWS_REGION") or None, profile_name=profile)
        if not session.region_name:
            raise CroupierError("No AWS region is set. Add --region with the one that the stack is in.")
        [stack] = session.client("cloudformation", config=_PATIENT).describe_stacks(StackName=name)["Stacks"]
        dynamodb = session.client("dynamodb", config=_SENT_ONCE)
    except ProfileNotFound as error:
        raise CroupierError(f"{error}. `aws configure list-profiles` lists yours.") from None
    except NoCredentialsError:
        raise CroupierError("No AWS credentials were found. Run `aws configure`, or add --profile NAME.") from None
    except ClientError as error:
        if error_code(error) == "ValidationError":
            raise CroupierError(
                f"There is no stack called {name!r} in {session.region_name}. Check --stack, --region and --profile."
            ) from None
        raise CroupierError(f"AWS refused to describe the stack {name}: {_first_line(error)}") from None
    except BotoCoreError as error:
        raise CroupierError(f"Can't reach the stack {name}: {_first_line(error)}") from None

    outputs = {output["OutputKey"]: output["OutputValue"] for output in stack.get("Outputs", [])}
    if missing := _OUTPUTS - outputs.keys():
        raise CroupierError(
            f"The stack {name} ({stack['StackStatus']}) has no output {min(missing)}: "
            "it is not Croupier's, or its deployment has not finished."
        )
    clock = SystemClock()

    def connect(service: Any, changes: Config | None = None) -> Any:
        return session.client(service, config=_SENT_ONCE.merge(changes or Config()))

    timers = StepFunctionsTimers(lambda: connect("stepfunctions"), outputs["StateMachineArn"], clock)
    backend: Backend = NoBackend(f"The stack {name} is too old for hand-ins. Build and deploy it again.")
    if bucket := outputs.get("BucketName"):
        backend = StackBackend(connect, bucket, outputs.get("SweepsArn"), outputs.get("VerdictName", ""), clock)
    return Stack(DynamoDbStore(dynamodb, outputs["TableName"], clock), timers, backend, outputs["ApiUrl"])


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
