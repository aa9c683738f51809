"""The stack's own state machine, run by moto, with its Lambda function called in this process."""

import io
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from moto.core.config import default_user_config

from croupier.server.template import load_template, template_path

_TASKS = "moto.stepfunctions.parser.asl.component.state.exec.state_task"
_SUBSTITUTIONS = {
    "CheckDeadlineArn": "arn:aws:lambda:us-east-1:123456789012:function:CheckDeadline",
    "Partition": "aws",
}


def definition() -> dict[str, Any]:
    timer = load_template()["Resources"]["Timer"]["Properties"]
    text = (template_path().parent / timer["DefinitionUri"]).read_text(encoding="utf-8")
    for name in timer["DefinitionSubstitutions"]:
        text = text.replace(f"${{{name}}}", _SUBSTITUTIONS[name])
    parsed: dict[str, Any] = json.loads(text)
    return parsed


def create_state_machine(client: Any, name: str) -> str:
    """Returns its ARN."""
    role = "arn:aws:iam::123456789012:role/timer"
    arn: str = client.create_state_machine(name=name, definition=json.dumps(definition()), roleArn=role)[
        "stateMachineArn"
    ]
    return arn


@contextmanager
def running_executions(client: Any, check: Callable[[dict[str, Any]], dict[str, Any]]) -> Iterator[None]:
    """Meanwhile moto runs the executions that it would only record, and `check` is their Lambda function."""

    def invoke(**request: Any) -> dict[str, Any]:
        failure = {}
        try:
            result = check(json.loads(request["Payload"]))
        except Exception as error:
            result = {"errorType": type(error).__name__, "errorMessage": str(error)}
            failure = {"FunctionError": "Unhandled"}
        return {"StatusCode": 200, "Payload": io.BytesIO(json.dumps(result).encode()), **failure}

    def start_execution(**request: str) -> dict[str, str]:
        # moto passes a task's parameters on in the definition's letter case, which botocore does not take.
        started = client.start_execution(**{name[0].lower() + name[1:]: value for name, value in request.items()})
        return {"ExecutionArn": started["executionArn"]}

    tasks_client = SimpleNamespace(invoke=invoke, start_execution=start_execution)
    with ExitStack() as patches:
        patches.enter_context(patch.dict(default_user_config, stepfunctions={"execute_state_machine": True}))
        for task in ("lambda_eval_utils", "service.state_task_service_sfn"):
            patches.enter_context(patch(f"{_TASKS}.{task}.boto_client_for", return_value=tasks_client))
        # moto's Wait compares a time in UTC with the local time.
        patches.callback(time.tzset)
        patches.enter_context(patch.dict(os.environ, TZ="UTC"))
        time.tzset()
        yield
