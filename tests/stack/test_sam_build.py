"""What `sam build` makes, run by the Lambda runtime client. It downloads from PyPI and conda-forge."""

import json
import os
import platform
import subprocess
import sys
import threading
import tomllib
from base64 import b64encode
from contextlib import chdir
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import SimpleQueue
from tempfile import mkdtemp

import pytest

from croupier.game_template.package import write_package
from dev.emulator.lambda_python import PYTHON, find_lambda_python, path_with
from functions.public.openapi import DOCUMENT
from gamecore import catalog
from tests.support.hand_ins import zip_of
from tests.support.outside import CHECKOUT, missing, program
from tests.support.own_game import install_game, python_with
from tests.support.stack import FUNCTIONS, sample_event

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="Lambda's native code is for Linux")]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class RuntimeApi(BaseHTTPRequestHandler):
    """Lambda's side: it hands out one event, and takes the result or the error."""

    def do_GET(self):
        if self.server.events:
            self.reply(200, json.dumps(self.server.events.pop()).encode())

    def do_POST(self):
        self.server.results.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.reply(202, b"{}")

    def reply(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Lambda-Runtime-Aws-Request-Id", "request")
        self.send_header("Lambda-Runtime-Deadline-Ms", "4000000000000")
        self.end_headers()
        self.wfile.write(body)


class Built:
    def __init__(self, python, folder):
        self.python, self.build, self.runtime = python, folder / "build", folder / "runtime"
        self.layer, self.log = self.build / "GameCore" / "python", folder / "log"
        sam = Path(sys.executable).with_name("sam")
        with chdir(folder):
            write_package("high_card")
        (folder / "games.txt").write_text(f"{folder / 'high_card'}\n")
        environment = os.environ | {"PATH": path_with(python), "CROUPIER_GAMES_FILE": str(folder / "games.txt")}
        run(sam, "build", "--build-dir", self.build, "--cache-dir", folder / "cache", cwd=CHECKOUT, env=environment)
        pins = CHECKOUT / "constraints.txt"
        run(python, "-m", "pip", "install", "--target", self.runtime, "-c", pins, "awslambdaric", "botocore")

    def options(self, function, variables):
        """Only the function, the layer and the runtime are on the path: -S leaves out site-packages."""
        environment = {name: value for name, value in os.environ.items() if name.startswith("AWS_")}
        environment |= {"PYTHONPATH": f"{self.layer}:{self.runtime}", "PYTHONDONTWRITEBYTECODE": "1", **variables}
        return {"cwd": self.build / function, "env": environment}

    def invoke(self, function, event, variables):
        with ThreadingHTTPServer(("127.0.0.1", 0), RuntimeApi) as api, self.log.open("a") as log:
            api.events, api.results = [event], SimpleQueue()
            threading.Thread(target=api.serve_forever, args=(0.05,), daemon=True).start()
            options = self.options(function, variables | {"AWS_LAMBDA_RUNTIME_API": f"127.0.0.1:{api.server_port}"})
            command = [self.python, "-S", "-m", "awslambdaric", FUNCTIONS[function]["Handler"]]
            with subprocess.Popen(command, stdout=log, stderr=log, **options) as client:
                try:
                    return api.results.get(timeout=60)
                finally:
                    client.kill()
                    api.shutdown()


def check_the_runner(built, folder):
    """With only what the build gives it, it runs a Python bot that imports numpy, and a JavaScript one."""
    tools = built.build / "BotTools"
    files = [path for part in (tools, built.layer, built.build / "Runner") for path in part.rglob("*")]
    assert sum(path.stat().st_size for path in files if path.is_file()) < 250 << 20
    if platform.machine() != "x86_64":
        return
    python = "import croupier, numpy\nGAME, move = 'holdem', id\nprint(croupier.HoldemMove, numpy.ones(1))"
    node = 'game = "holdem"\ncommand = "node -e console.error(process.execPath)"'
    bots = {"<class 'croupier.HoldemMove'> [1.]": {"bot.py": python}, str(tools / "bin/node"): {"croupier.toml": node}}
    code = "import json, hand_ins.runner as r; print([*map(r.handler, json.loads(input()))][-1]['Output'])"
    unpack = {"Unpack": "bot", "Limits": {}, "LoadSeconds": 60}
    for output, bot in bots.items():
        requests = [{"Piece": b64encode(zip_of(bot)).decode()}, unpack, {"Begin": 1}]
        requests.append({"Release": True} if "bot.py" in bot else {"Ask": "{}", "Seconds": 30})
        variables = {"PYTHONPATH": f"{built.layer}:{tools / 'python'}", "PATH": str(tools / "bin")}
        options = built.options("Runner", variables | {"TMPDIR": mkdtemp(dir=folder)})
        sent = json.dumps([request | {"Step": step} for step, request in enumerate(requests)])
        assert run(built.python, "-S", "-c", code, input=sent, **options).strip() == output


# One test, because a second would repeat the build whenever it ran in another process.
def test_the_built_stack_answers_under_the_lambda_runtime_client(quiet_sam, services, tmp_path):
    program("make")
    built = Built(find_lambda_python() or missing(f"{PYTHON} is not on PATH"), tmp_path)
    variables = services.environment | {
        "AWS_LAMBDA_INITIALIZATION_TYPE": "on-demand",
        "AWS_LAMBDA_LOG_FORMAT": "JSON",
        "AWS_LAMBDA_LOG_LEVEL": "DEBUG",
    }

    def call(function, **fields):
        response = built.invoke(function, sample_event(function) | {"body": json.dumps(fields)}, variables)
        assert response.get("statusCode") == 200, (response, built.log.read_text())
        return json.loads(response["body"])

    login = {"BotId": "ann", "BotPassword": call("RegisterBot", BotId="ann")["BotPassword"]}
    offered = call("OfferGame", **login, GameStyleId=22, OpponentId="housebot-competition")
    assert call("Resign", **login, PlayerKey=offered["PlayerKey"])["GameState"]["GameStatus"] != "RUNNING"
    checked = sample_event("CheckDeadline") | {"GameId": offered["GameState"]["GameId"]}
    assert built.invoke("CheckDeadline", checked, variables) == {"Done": True}
    assert "/Api/MakeMove" in call("OpenApi")["paths"]

    # The host's own game is in the layer, beside the built-in ones.
    listed = json.loads((built.layer / "gamecore" / catalog.BUILT_LIST.name).read_text())
    assert set(listed) == {*catalog.GAMES, "high_card"}
    style = tomllib.loads((built.layer / "high_card" / "styles.toml").read_text())["style"][0]["id"]
    offered = call("OfferGame", **login, GameStyleId=style, OpponentId="housebot-competition")
    assert offered["GameState"]["Card"] in range(1, 11)
    schemas = call("OpenApi")["components"]["schemas"]
    assert "1 to 10" in schemas["HighCardSeatState"]["properties"]["Card"]["description"]
    assert schemas.keys() > json.loads(DOCUMENT.read_bytes())["components"]["schemas"].keys()

    # The page names a hash of all its files, so it differs if the build has dropped one.
    page = sample_event("WebPage")
    install_game(tmp_path / "laptop", first_id=style)
    code = f"import json, functions.web.serve_page as page; print(json.dumps(page.handler({page!r})))"
    assert built.invoke("WebPage", page, variables) == json.loads(python_with(tmp_path / "laptop", "-c", code).stdout)

    # Even at DEBUG, the log has Croupier's own lines and metrics, and no library's account of a stored item.
    lines = [json.loads(line) for line in built.log.read_text().splitlines() if line.startswith("{")]
    assert {line.get("message") for line in lines if "_aws" not in line} == {"Answered"}
    assert any("GamesStarted" in line for line in lines)

    refusal = built.invoke("MakeMove", {}, variables | {"AWS_SAM_LOCAL": "true", "CROUPIER_ENDPOINT": ""})
    assert "would use real AWS" in refusal["errorMessage"]

    modules = [function["Handler"].rpartition(".")[0] for function in FUNCTIONS.values()]
    run(built.python, "-S", "-c", f"import openskill.models, {', '.join(modules)}", **built.options("MakeMove", {}))

    check_the_runner(built, tmp_path)

    assert not list(built.layer.glob("boto*"))
    native = [path.name for path in built.layer.rglob("*.so")]
    assert sum("aarch64" in name for name in native) == sum("x86_64" in name for name in native) == len(native) / 2 > 0
    bytecode = next(built.layer.glob("gamecore/__pycache__/wiring.*.pyc")).read_bytes()
    assert bytecode[4] == 1  # Its flags: hash-based, and unchecked.
