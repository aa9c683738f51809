"""What a contest of hand-ins uses. One sweep and one game go through the real code, with bots in real processes.

S3, SQS and Parameter Store are left out: each gets a few requests a game, at under a dollar a million.
"""

from io import BytesIO
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZipFile

from croupier.server.template import load_template
from dev.emulator.tenants import LocalTenants
from gamecore import aws, monitoring
from gamecore.arena.arena import Arena
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from gamecore.aws_hand_ins.backend import StackBackend
from gamecore.aws_hand_ins.messages import message_of
from gamecore.aws_hand_ins.referee import Referee
from gamecore.aws_hand_ins.runners import Runners
from gamecore.aws_hand_ins.sweep import BUSY_STEP_MS
from gamecore.games.holdem import rival, starter

from .games import STYLE_ID
from .prices import TENANT_GB, Usage, dollars
from .stack import HANDLER_MS, MB_A_PROCESSOR, Stack, default_of

CALL_MS = 15
START_MS = 2000  # A cold start, and then loading a Python bot.
_SWEEP_TRANSITIONS = 4  # Two states, the start and the end.


class Contest(NamedTuple):
    dollars: dict[str, float]
    minutes: float


class _Lambda:
    def __init__(self, tenants: LocalTenants) -> None:
        self._tenants = tenants
        self.calls = self.moves = 0

    def invoke(self, **request: str) -> dict[str, Any]:
        self.calls += 1
        self.moves += '"Ask":' in request["Payload"]
        return {"Payload": BytesIO(self._tenants.invoke(request["TenantId"], request["Payload"]))}


def contest(stack: Stack, teams: int, thinking_ms: int) -> Contest:
    template = load_template()
    referee_mb = template["Resources"]["Referee"]["Properties"]["MemorySize"]
    runner = template["Resources"]["Runner"]["Properties"]
    runner_mb, architecture = default_of(runner["MemorySize"]), default_of({"Ref": "Architecture"})
    arena, backend = _open_contest(stack, teams)
    games = teams * (teams - 1) // 2 * arena.tournaments.get("contest").games_per_pairing

    jobs, began = [], stack.clock.now()
    sweep = stack.run(lambda: jobs.extend(arena.jobs.due().jobs), arena.claims.all)
    sweep += Usage(
        {"invocations": 1, "transitions": _SWEEP_TRANSITIONS, "lambda_ms": stack.clock.now() - began + 4 * CALL_MS}
    )

    with TemporaryDirectory() as folder:
        tenants, began = LocalTenants(Path(folder)), stack.clock.now()
        referee = Referee(arena, backend, Runners(client := _Lambda(tenants), "runner"), runner_mb, {})
        try:
            game = stack.run(lambda: referee.run(message_of(jobs[0]), 900_000))
        finally:
            tenants.close()
    runner_ms = tenants.machines_made * START_MS + client.calls * HANDLER_MS + client.moves * thinking_ms
    own_ms = client.calls * (CALL_MS + ceil(HANDLER_MS * MB_A_PROCESSOR / referee_mb))
    game += Usage({"invocations": 1, "lambda_ms": stack.clock.now() - began + runner_ms + own_ms})

    contest_ms = ceil(games / default_of({"Ref": "MaxHandInGames"})) * game["lambda_ms"]
    running = Usage({"invocations": client.calls, "lambda_ms": runner_ms})
    return Contest(
        {
            "runners": games * sum(dollars(running, runner_mb, runner["Architectures"][0]).values()),
            "new_machines": games * tenants.machines_made * runner_mb / 1024 * TENANT_GB,
            "referees": games * sum(dollars(game, referee_mb, architecture).values()),
            "sweeps": ceil(contest_ms / BUSY_STEP_MS) * sum(stack.dollars(sweep).values()),
        },
        contest_ms / 60_000,
    )


def _open_contest(stack: Stack, teams: int) -> tuple[Arena, StackBackend]:
    """The starter bot and the demo's rival take turns down the list of teams."""
    aws.client("s3").create_bucket(Bucket="bucket")
    role = "arn:aws:iam::123456789012:role/sweeps"
    sweeps = aws.client("stepfunctions").create_state_machine(name="sweeps", definition="{}", roleArn=role)
    backend = StackBackend(
        lambda service, changes: aws.client(service, None, changes),
        "bucket",
        sweeps["stateMachineArn"],
        "",
        stack.clock,
    )
    arena = Arena(stack.store, stack.timers, stack.clock, stack.arena.settings, count=monitoring.count, backend=backend)
    bots = stack.sign_up([f"team-{number}" for number in range(teams)])

    def hand_in() -> None:
        for number, bot in enumerate(bots):
            with ZipFile(archive := BytesIO(), "w") as packed:
                packed.write(str((starter, rival)[number % 2].__file__), "bot.py")
            arena.versions.add(arena.accounts.get(bot.bot_id), "holdem", archive)
        for check in arena.jobs.checks():
            arena.versions.conclude(check, None)
        arena.director.create("contest", arena.styles.get(STYLE_ID), NO_CLOSE, hand_ins=HandIns())

    stack.run(hand_in)
    return arena, backend
