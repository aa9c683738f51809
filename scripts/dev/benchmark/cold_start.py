"""How long the built MakeMove function takes to start and answer its first move, beside a bare boto3 client."""

import json
import os
import shutil
import site
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from croupier.server.template import create_table, load_template, template_path
from dev.emulator.credentials import DUMMY_ENVIRONMENT, mocked_aws
from dev.emulator.lambda_python import PYTHON, find_lambda_python
from functions.bot_api import make_move
from gamecore import aws
from gamecore.arena.arena import Arena
from gamecore.arena.context import DAY_MS
from gamecore.arena.settings import Settings
from gamecore.errors import CroupierError
from gamecore.store.dynamodb import DynamoDbStore

from .progress import say

ROUNDS = 11
CHECKOUT = template_path().parent
_TABLE = "croupier"
_BOTO3 = """
import time
began = time.process_time()
import boto3
boto3.client("dynamodb")
print(1000 * (time.process_time() - began))
"""


def measure(tiny: bool) -> dict[str, float]:
    recording = _record_a_move()
    with TemporaryDirectory(prefix="croupier-cold-start-") as name:
        folder = Path(name)
        python, libraries = _as_installed() if tiny else _build(folder)
        # `sam build` ships a function's own files without bytecode.
        function = shutil.copytree(CHECKOUT / "functions", folder / "task", ignore=shutil.ignore_patterns("*.pyc"))
        environment = DUMMY_ENVIRONMENT | {
            "PYTHONPATH": os.pathsep.join(map(str, [function, *libraries])),
            "PYTHONDONTWRITEBYTECODE": "1",
            "AWS_LAMBDA_INITIALIZATION_TYPE": "on-demand",
            "CROUPIER_TABLE": _TABLE,
            "CROUPIER_STATE_MACHINE": "timer",
            "CROUPIER_OUTAGE_PARAMETER": "outage",
        }

        def timed(*arguments: str | Path) -> list[float]:
            # -S leaves out site-packages, and -P the script's folder.
            printed = _run(python, "-S", "-P", *arguments, env=environment, input=recording)
            return [float(ms) for ms in printed.split()]

        handler = load_template()["Resources"]["MakeMove"]["Properties"]["Handler"]
        script = Path(__file__).with_name("first_move.py")
        rounds = [(*timed(script, handler), *timed("-c", _BOTO3)) for _ in range(1 if tiny else ROUNDS)]
    init, first_move, boto3 = zip(*rounds, strict=True)
    return {
        "cold_start_vs_boto3": median((start + move) / bare for start, move, bare in rounds),
        "init_ms": median(init),
        "first_move_ms": median(first_move),
        "boto3_ms": median(boto3),
    }


def _build(folder: Path) -> tuple[Path, list[Path]]:
    """Lambda's Python, with the layer as `sam build` makes it, and then boto3 as the runtime has it."""
    python = find_lambda_python()
    if python is None or shutil.which("make") is None:
        raise CroupierError(f"Measuring a cold start needs make, and {PYTHON} with pip, on PATH.")
    say(f"Building the layer with {PYTHON}.")
    layer, runtime = folder / "layer", folder / "runtime"
    _run("make", "-f", "layers/gamecore/Makefile", f"ARTIFACTS_DIR={layer}", f"PYTHON={python}")
    _run(python, "-m", "pip", "install", "--target", runtime, "--constraint", "constraints.txt", "boto3")
    return python, [layer / "python", runtime]


def _as_installed() -> tuple[Path, list[Path]]:
    return Path(sys.executable), [CHECKOUT / "layers" / "gamecore", *map(Path, site.getsitepackages())]


def _run(*command: str | Path, **options: Any) -> str:
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, **options)
    if done.returncode:
        raise CroupierError(f"{command[0]} failed:\n{done.stderr}")
    return str(done.stdout)


class _Tomorrow:
    """A game recorded on this clock is still running when the recording is played."""

    def now(self) -> int:
        return int(time.time() * 1000) + DAY_MS

    def sleep(self, ms: float) -> None:
        time.sleep(ms / 1000)


class _NoTimers:
    def start(self, game_id: int, wake_at: int) -> None:
        pass


def _record_a_move() -> str:
    """A Hold'em move's event, and what DynamoDB tells an instance that has nothing in its caches."""
    replies: list[str] = []
    with mocked_aws():
        client, clock = aws.client("dynamodb"), _Tomorrow()
        create_table(client, _TABLE)
        store = DynamoDbStore(client, _TABLE, clock)
        arena, fresh_arena = (Arena(store, _NoTimers(), clock, Settings()) for _ in range(2))
        made = arena.accounts.register("my-bot")
        bot = arena.accounts.get(made.bot_id)
        tickets = [arena.lobby.ticket(bot, offer.key) for offer in [arena.lobby.offer(bot, 20) for _ in range(2)]]
        [key] = [ticket.key for ticket in tickets if ticket.place and arena.play.look(ticket.place).is_mover]
        body = {"BotId": bot.id, "BotPassword": made.password, "PlayerKey": key, "Move": {"BetSize": 10}}
        event = {"body": json.dumps(body)}
        client.meta.events.register("after-call", lambda http_response, **_: replies.append(http_response.text))
        make_move.handler(event, None, fresh_arena)
    return json.dumps({"event": event, "replies": replies})
