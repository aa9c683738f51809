"""A stack with hand-ins on, on moto and a fake clock. Each function is wired from its own variables in the template.

moto has the table, the bucket, the queue, the parameters and the executions' names. This plays Lambda's part.
"""

import json
import re
import socket
from collections import defaultdict
from contextlib import ExitStack, contextmanager, redirect_stdout
from datetime import datetime
from functools import cache
from io import BytesIO, StringIO
from types import SimpleNamespace

import requests

from croupier.server.template import create_table
from dev.emulator.credentials import mocked_aws
from dev.emulator.tenants import LocalTenants
from gamecore import aws, wiring
from gamecore.runner.faults import ArenaFault
from tests.support.clock import FakeClock
from tests.support.deployed import VARIABLES, deployed_value
from tests.support.hand_ins import invited, zip_of
from tests.support.stack import FUNCTIONS, RESOURCES, handler_of, sample_event
from tests.support.world import Answer, World

MACHINES = "arn:aws:states:us-east-1:123456789012:stateMachine"
VERDICT = "/croupier/arena/sandbox"
TRIGGER = "0" * 36
_NAMES = {"Table": "table", "Bucket": "bucket", "LastOutage": "outage", "Verdict": VERDICT, "GamesTrigger": TRIGGER}
_NAMES |= {"Referee": "referee", "Runner": "runner"}
_LOGICAL_IDS = {name: logical_id for logical_id, name in _NAMES.items()} | {f"{MACHINES}:arena-sweeps": "Sweeps"}

# It counts its moves in its own memory, and plays worse if it has not been shown its whole game.
_STACKER = """
import json, sys
for moves, line in enumerate(sys.stdin):
    state = json.loads(line)
    print("move", moves, file=sys.stderr)
    {each_move}
    print(json.dumps({{"Column": {column} if state["MoveNumber"] == moves + 1 else 99}}), flush=True)
"""


def stacker(column, each_move="pass"):
    """The zip of a bot that keeps to one column, so the first seat wins, unless it is at fault."""
    manifest = 'game = "four_in_a_row"\ncommand = "python3 -S main.py"'
    return zip_of({"croupier.toml": manifest, "main.py": _STACKER.format(column=column, each_move=each_move)})


class LambdaError(Exception):
    """For `before_runner` to raise: an HTTP status and a code."""


class HandInStack(World):
    def __init__(self, tenants, servers, **parameters):
        self.clock, self.tenants, self.parameters = FakeClock(), tenants, {"HandIns": "on", **parameters}
        self.calls, self._function = defaultdict(set), None  # By function: IAM actions, each with its resource.
        self.is_triggered, self.events, self.swept, self.runner_calls, self.failures = False, [], set(), [], []
        self.before_runner = lambda tenant, request: None
        self.copies_of = lambda message: 1
        self.servers, self.connect = servers, cache(self._connect)
        self.s3, self.sqs, self.ssm, self.step_functions = (
            self.connect(service, None) for service in ("s3", "sqs", "ssm", "stepfunctions")
        )
        create_table(self.connect("dynamodb", None), _NAMES["Table"])
        self.s3.create_bucket(Bucket=_NAMES["Bucket"])
        self.queue = self.sqs.create_queue(QueueName="games")["QueueUrl"]
        self.ssm.put_parameter(Name=VERDICT, Type="String", Value=RESOURCES["Verdict"]["Properties"]["Value"])
        role = "arn:aws:iam::123456789012:role/sweeps"
        self.step_functions.create_state_machine(name="arena-sweeps", definition="{}", roleArn=role)
        self.arena = self._arena_of("FinishSubmission")

    def pass_the_probe(self):
        self.arena.backend.verdict.record(None)

    def invoke(self, function, sent):
        [name] = (name for name, each in FUNCTIONS.items() if each["Handler"] == f"{function}.handler")
        return Answer(self.run(name, sent))

    def run(self, function, event):
        outer, self._function = self._function, function
        try:
            given = self._arena_of(function)
            if build := {"Sweep": wiring.aws_sweep, "Referee": wiring.aws_referee}.get(function):
                given = build(self._variables(function), self.connect, given)
            context = SimpleNamespace(get_remaining_time_in_millis=lambda: 1000 * FUNCTIONS[function]["Timeout"])
            with redirect_stdout(StringIO()):
                return handler_of(function)(event, context, given)
        finally:
            self._function = outer

    def upload(self, bot, archive, game="four_in_a_row"):
        started = bot.call("StartSubmission", Game=game)
        assert started["Result"] == "SUCCESS", started
        self.send_form(started, archive)
        return started

    def send_form(self, started, archive):
        self.calls["StartSubmission"].add(("s3:PutObject", "Bucket/uploads"))  # With the rights of whoever signed it.
        requests.post(started["UploadUrl"], started["UploadFields"], files={"file": archive}).raise_for_status()

    def hand_in(self, team, archive, game="four_in_a_row"):
        bot = invited(self, team)
        assert bot.call("FinishSubmission", UploadId=self.upload(bot, archive, game)["UploadId"])["Submission"]
        return bot

    def planned(self):
        """The times of the sweeps that have yet to run."""
        listed = self.step_functions.list_executions(stateMachineArn=f"{MACHINES}:arena-sweeps", maxResults=1000)
        waiting = {each["executionArn"] for each in listed["executions"]} - self.swept
        inputs = {arn: json.loads(self.step_functions.describe_execution(executionArn=arn)["input"]) for arn in waiting}
        return sorted((1000 * datetime.fromisoformat(each["WakeAt"]).timestamp(), arn) for arn, each in inputs.items())

    def sweep(self):
        """Waits for the next sweep. False if there is none."""
        for at, arn in self.planned()[:1]:
            self.swept.add(arn)
            self.clock.sleep(max(0, at - self.clock.now()))
            self.run("Sweep", sample_event("Sweep"))
            return True
        return False

    def deliver(self):
        """Gives the referee one event or message. False if there is none."""
        if self.events:
            event = self.events.pop(0)
        elif self.is_triggered and (found := self.sqs.receive_message(QueueUrl=self.queue).get("Messages")):
            self.sqs.delete_message(QueueUrl=self.queue, ReceiptHandle=found[0]["ReceiptHandle"])
            event = {"Records": [{"body": found[0]["Body"]}]}
            # What Lambda asks of a function that a queue triggers.
            self.calls["Referee"] |= {
                (f"sqs:{action}", "Games") for action in ("ReceiveMessage", "DeleteMessage", "GetQueueAttributes")
            }
        else:
            return False
        for _ in range(self.copies_of(event["Records"][0]["body"])):
            try:
                self.run("Referee", event)
            except ArenaFault as fault:
                self.failures.append(str(fault))
        return True

    def run_until_idle(self):
        for _ in range(300):
            if not (self.deliver() or self.sweep()):
                return
        raise AssertionError("The stack is never idle.")

    def _arena_of(self, function):
        return wiring.aws_arena(self._variables(function), self.connect, self.clock)

    def _variables(self, function):
        own = FUNCTIONS[function].get("Environment", {}).get("Variables", {})
        return {name: self._resolved(given) for name, given in (VARIABLES | own).items()}

    def _resolved(self, given):
        match given:
            case {"Fn::If": ["HandInsAreOn", if_so, if_not]}:
                return self._resolved(if_so if self.parameters["HandIns"] == "on" else if_not)
            case {"Fn::Sub": text} if text.startswith("https://"):
                return f"http://127.0.0.1:{self.servers['dynamodb' in text].getsockname()[1]}"
            case {"Fn::Sub": text}:
                return f"{MACHINES}:arena{text.partition('${AWS::StackName}')[2]}"
            case {"Ref": name} if name in RESOURCES:
                return self.queue if name == "Games" else _NAMES[name]
        return str(deployed_value(given, **self.parameters))

    def _connect(self, service, changes):
        client = aws.client(service, None, changes)
        client.meta.events.register("provide-client-params", self._record)
        if service == "lambda":
            client.meta.events.register("before-call", self._answer_for_lambda)
        return client

    def _record(self, params, model, context, **_):
        if context.get("is_presign_request"):
            return
        calls, action = self.calls[self._function], model.name.removesuffix("Batch").replace("Invoke", "InvokeFunction")
        if action == "TransactWriteItems":  # IAM knows only its parts.
            calls |= {(f"dynamodb:{kind}Item", "Table") for part in params["TransactItems"] for kind in part}
        elif "Bucket" in params and "Key" in params:
            calls.add((f"s3:{action}", f"Bucket/{params['Key'].partition('/')[0]}"))
            if (action, params["Key"][:8]) == ("GetObject", "uploads/"):  # Or one that is missing is an error.
                calls.add(("s3:ListBucket", "Bucket"))
        elif self._function:
            [name] = (
                params[key]
                for key in ("TableName", "Name", "stateMachineArn", "QueueUrl", "UUID", "FunctionName")
                if key in params
            )
            calls.add(
                (f"{model.service_model.signing_name}:{action}", "Games" if name == self.queue else _LOGICAL_IDS[name])
            )

    def _answer_for_lambda(self, params, model, **_):
        headers, status, reply = params["headers"], 200, {}
        if model.name == "UpdateEventSourceMapping":
            self.is_triggered = json.loads(params["body"])["Enabled"]
        elif model.name == "GetEventSourceMapping":
            reply = {"State": "Enabled" if self.is_triggered else "Disabled"}
        elif "/referee/" in params["url_path"]:
            assert headers["X-Amz-Invocation-Type"] == "Event"
            self.events.append(json.loads(params["body"]))
        else:
            assert len(params["body"]) <= 6_000_000
            tenant, request = headers["X-Amz-Tenant-Id"], json.loads(params["body"])
            assert re.fullmatch(r"[a-zA-Z0-9._:/=+\-@ ]{1,256}", tenant)
            self.runner_calls.append((tenant, request))
            try:
                reply = self.before_runner(tenant, request) or {
                    "Payload": BytesIO(self.tenants.invoke(tenant, params["body"]))
                }
            except LambdaError as error:
                status, reply = error.args[0], {"Error": {"Code": error.args[1]}}
        return SimpleNamespace(status_code=status), reply | {"ResponseMetadata": {"HTTPStatusCode": status}}


@contextmanager
def hand_in_stack(folder, **parameters):
    with ExitStack() as running:
        running.enter_context(mocked_aws())
        tenants = LocalTenants(folder)
        running.callback(tenants.close)
        # For the probe, in place of the API and the table.
        servers = [running.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]
        yield HandInStack(tenants, servers, **parameters)
