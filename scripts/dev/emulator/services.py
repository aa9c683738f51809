"""What `sam local` lacks: the table and the deadline timer, on moto's server."""

import json
import logging
import socket
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import boto3
from moto.core.base_backend import BackendDict
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import make_server

from croupier.server.template import create_table
from functions.timer import check_deadline
from gamecore import wiring
from gamecore.arena.arena import Arena

from .moto_lock import lock_dynamodb
from .state_machine import create_state_machine, running_executions

# What samconfig.toml gives to every function.
CONTAINER_ENVIRONMENT: Mapping[str, str] = json.loads(Path(__file__).with_name("environment.json").read_bytes())[
    "Parameters"
]


@dataclass(frozen=True)
class Services:
    environment: Mapping[str, str]  # A function's variables, for one that runs on this machine itself.
    arena: Arena


@contextmanager
def backing_services(listeners: Sequence[socket.socket], **overrides: str) -> Iterator[Services]:
    """Serves on each socket, the first of which is on loopback. The caller has set dummy credentials."""
    endpoint = f"http://127.0.0.1:{listeners[0].getsockname()[1]}"
    environment = {**CONTAINER_ENVIRONMENT, "CROUPIER_ENDPOINT": endpoint, **overrides}
    arena = wiring.aws_arena(environment)
    # moto loads a service on its first call, which can take longer than the arena's own clients wait.
    session = boto3.Session()
    dynamodb = session.client("dynamodb", endpoint_url=endpoint)
    step_functions = session.client("stepfunctions", endpoint_url=endpoint)
    lock_dynamodb()
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with ExitStack() as running:
        running.callback(BackendDict.reset)
        running.enter_context(running_executions(step_functions, partial(check_deadline.handler, arena=arena)))
        application = DomainDispatcherApplication(create_backend_app)
        for listener in listeners:
            host, port = listener.getsockname()
            server = make_server(host, port, application, threaded=True, fd=listener.fileno())
            threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
            running.callback(server.shutdown)
        create_table(dynamodb, environment["CROUPIER_TABLE"])
        arn = create_state_machine(step_functions, environment["CROUPIER_STATE_MACHINE"].rpartition(":")[2])

        @running.callback
        def stop_executions() -> None:
            for execution in step_functions.list_executions(stateMachineArn=arn, statusFilter="RUNNING")["executions"]:
                step_functions.stop_execution(executionArn=execution["executionArn"])

        yield Services(environment, arena)
