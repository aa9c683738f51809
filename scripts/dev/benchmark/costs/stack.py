"""The stack with its default parameters: the real handlers and store, on moto and a virtual clock, with a meter."""

import io
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from math import ceil
from random import Random
from typing import Any

from croupier.client.api import Api
from croupier.client.credentials import Credentials
from croupier.client.transport import Request
from croupier.server.routes import Router, routes_of
from croupier.server.template import create_table, load_template
from dev.emulator.credentials import mocked_aws
from dev.emulator.virtual_time import Scheduler
from functions.timer import check_deadline
from gamecore import aws, monitoring
from gamecore.arena.arena import Arena
from gamecore.arena.context import DAY_MS
from gamecore.errors import CroupierError
from gamecore.protocols.http import Event, Handler, Response
from gamecore.store.dynamodb import DynamoDbStore
from gamecore.timers.step_functions import StepFunctionsTimers
from gamecore.wiring import read_settings

from .prices import Billed, Usage, dollars
from .table import MeteredTable
from .timer import MeteredTimer

NETWORK_MS = 10  # Each way, between a bot and its function.
HANDLER_MS = 2  # Of a whole processor, for each call.
MB_A_PROCESSOR = 1769
_LOG_LINE_OVERHEAD_BYTES = 26
_TABLE = "croupier"


def default_of(value: Any) -> Any:
    """A value in the template, or its parameter's default. None for whatever only a deployment knows."""
    if not isinstance(value, dict):
        return value
    return load_template()["Parameters"].get(value.get("Ref"), {}).get("Default")


class Stack:
    """It is also its bots' transport."""

    def __init__(self, client: Any, *, warm_caches: bool) -> None:
        template = load_template()
        function = template["Globals"]["Function"]
        self._memory_mb: int = function["MemorySize"]
        self._architecture: str = default_of(function["Architectures"][0])
        self._settings = read_settings(
            {name: default_of(value) for name, value in function["Environment"]["Variables"].items()}
        )
        self._router = Router(routes_of(template))
        self._warm_caches = warm_caches
        self._idle_instances: defaultdict[Handler, list[Arena]] = defaultdict(list)
        self._entropy = Random(1)
        self.clock, self.usage = Scheduler(), Usage()
        self.table = MeteredTable(client, self.clock, self.usage)
        self.store = DynamoDbStore(self.table, _TABLE, self.clock)
        timer = MeteredTimer(self.clock, self.usage, lambda event: self._invoke(check_deadline.handler, event))
        self.timers = StepFunctionsTimers(
            lambda: timer, "timer", self.clock, 1000 * self._settings.timer_min_sleep_seconds
        )
        self.arena = self._new_instance()  # For the host.

    def run(self, *tasks: Callable[[], object]) -> Usage:
        """What the tasks use, side by side, with any timers that they start."""
        before = self.usage.copy()
        for task in tasks:
            self.clock.spawn(task)
        with redirect_stdout(io.StringIO()) as log:
            self.clock.run(DAY_MS)
        lines = log.getvalue().encode().splitlines()
        self.usage["log_bytes"] += sum(len(line) + _LOG_LINE_OVERHEAD_BYTES for line in lines)
        return self.usage - before

    def dollars(self, usage: Usage) -> dict[Billed, float]:
        return dollars(usage, self._memory_mb, self._architecture)

    def sign_up(self, bot_ids: list[str]) -> list[Api]:
        """Each bot has a user of its own, so their games are rated."""
        bots = []

        def register() -> None:
            for bot_id in bot_ids:
                made = self.arena.accounts.register(bot_id, invite_code=self.arena.invites.make())
                bots.append(Api("the model", Credentials(bot_id=bot_id, bot_password=made.password), self, self.clock))

        self.run(register)
        return bots

    def start(self, path: str, body: bytes | None) -> Request:
        request = Request()
        request.set_result((200, self._request(path, None if body is None else body.decode()).encode()))
        return request

    def wait(self, requests: Collection[Request], ms: float) -> None:
        """Nothing is lost here, so `start` has already waited for the answer."""

    def ask(self, path: str, **fields: object) -> Any:
        return json.loads(self._request(path, json.dumps(fields)))

    def _request(self, path: str, body: str | None) -> str:
        method = "GET" if body is None else "POST"
        route, parameters = self._router.match(method, path)
        self.clock.sleep(NETWORK_MS)
        self.usage["requests"] += 1
        event = {"body": body, "pathParameters": parameters, "requestContext": {"http": {"method": method}}}
        response = self._invoke(route.handler, event)
        if response["statusCode"] != 200:
            raise CroupierError(f"The cost model's call of {path} failed: {response['body']}")
        self.clock.sleep(NETWORK_MS)
        return str(response["body"])

    def _invoke(self, handler: Handler, event: Event) -> Response:
        """As in Lambda, an instance serves one function, one call at a time, and has caches of its own."""
        idle = self._idle_instances[handler]
        arena = idle.pop() if idle else self._new_instance()
        began = self.clock.now()
        self.clock.sleep(ceil(HANDLER_MS * max(1, MB_A_PROCESSOR / self._memory_mb)))
        response = handler(event, None, arena)
        self.usage["invocations"] += 1
        self.usage["lambda_ms"] += self.clock.now() - began
        if self._warm_caches:
            idle.append(arena)
        return response

    def _new_instance(self) -> Arena:
        return Arena(self.store, self.timers, self.clock, self._settings, entropy=self._entropy, count=monitoring.count)


@contextmanager
def new_stack(*, warm_caches: bool = True) -> Iterator[Stack]:
    """Without `warm_caches` no instance has seen a call's bot or ticket before, as in a very busy arena."""
    with mocked_aws():
        client = aws.client("dynamodb")
        create_table(client, _TABLE)
        yield Stack(client, warm_caches=warm_caches)
