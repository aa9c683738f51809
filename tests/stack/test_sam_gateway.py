"""`sam local start-api` with everything but its containers: SAM CLI's options, routes, variables and gateway.

These are SAM CLI's internals, so they are for tests only.
"""

import json
import re
from importlib import import_module
from types import SimpleNamespace

import click
import pytest

from gamecore import wiring
from gamecore.arena.settings import Settings
from tests.support.outside import CHECKOUT
from tests.support.stack import FUNCTIONS, METHODS_BY_PATH, READ_ONLY_PATHS, handler_of, route_keys
from tests.support.world import World, play_out

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::DeprecationWarning:sam.*")]


@pytest.fixture
def options(quiet_sam, monkeypatch):
    """Those of the plain command, from samconfig.toml."""
    monkeypatch.chdir(CHECKOUT)
    command = import_module("samcli.commands.local.start_api.cli").cli
    sam = click.Context(click.Group("sam"), info_name="sam", obj=import_module("samcli.cli.context").Context())
    local = click.Context(click.Group("local"), parent=sam, info_name="local")
    return command.make_context("start-api", ["--template", "template.yaml"], parent=local).params


@pytest.fixture
def stacks(options):
    provider = import_module("samcli.lib.providers.sam_stack_provider").SamLocalStackProvider
    return provider.get_stacks(options["template_file"], parameter_overrides=options["parameter_overrides"])[0]


@pytest.fixture
def container_environment(options, stacks):
    functions = import_module("samcli.lib.providers.sam_function_provider").SamFunctionProvider(stacks)
    overrides = json.loads((CHECKOUT / options["env_vars"]).read_bytes())
    runner = import_module("samcli.commands.local.lib.local_lambda").LocalLambdaRunner(
        None, functions, str(CHECKOUT), str(CHECKOUT), env_vars_values=overrides
    )
    return runner._make_env_vars(functions.get("MakeMove")).resolve()


@pytest.fixture
def gateway(stacks, container_environment, services):
    arena = wiring.aws_arena(container_environment | {"CROUPIER_ENDPOINT": services.environment["CROUPIER_ENDPOINT"]})
    invoked = []

    def invoke(function, event, stdout, **_):
        invoked.append(function)
        stdout.write_str(json.dumps(handler_of(function)(json.loads(event), None, arena)))

    api = import_module("samcli.lib.providers.api_provider").ApiProvider(stacks).api
    runner = SimpleNamespace(invoke=invoke, is_debugging=lambda: False)
    service = import_module("samcli.local.apigw.local_apigw_service").LocalApigwService(api, runner)
    service.create()
    return SimpleNamespace(client=service._app.test_client(), invoked=invoked)


def test_a_whole_game_is_played_through_sams_gateway(gateway, services):
    world = World(None, None)
    world.call = lambda name, **fields: gateway.client.post(f"/Api/{name}", json=fields).json
    bots = [world.register(name) for name in ("ann", "bob")]
    finals = play_out([bot.offer(15) for bot in bots], lambda state: {"BetSize": state["MaxBetSize"]})

    record = gateway.client.get(f"/arena/games/{finals[0]['GameId']}").json
    assert record["Status"] == "ENDED"
    assert record["Reason"] == "FINISHED"
    stacks = [final["PlayerStack"] for final in finals]
    assert sum(stacks) == 2000
    assert [bot.balance for bot in bots] == [20_000 + (stack > 1000) - (stack < 1000) for stack in stacks]


def test_sams_gateway_takes_every_route_to_its_function(gateway):
    for function in FUNCTIONS:
        for key in route_keys(function):
            method, path = ("GET", "/nowhere") if key == "$default" else key.split()
            gateway.client.open(re.sub(r"\{.*?\}", "1", path), method=method, json={})
            assert gateway.invoked.pop() == function, key
    assert gateway.client.options("/Api/MakeMove").status_code == 204
    assert gateway.client.post("/api/makemove").status_code == 404


def test_head_and_wrong_methods_through_sams_gateway(gateway):
    for path in READ_ONLY_PATHS:
        got, head = gateway.client.get(path), gateway.client.head(path)
        assert (head.status_code, head.headers, head.data) == (got.status_code, got.headers, b""), path
    for path, methods in METHODS_BY_PATH.items():
        for method in {"GET", "HEAD", "POST", "DELETE"} - methods:
            reply = gateway.client.open(path, method=method)
            assert reply.status_code == 405, (method, path)
            assert set(reply.headers["Allow"].split(", ")) == {*methods, "OPTIONS"}
        assert gateway.client.options(path).status_code == 204


def test_the_plain_command_points_its_containers_at_the_backing_services(options, container_environment):
    assert options["add_host"] == {"host.docker.internal": "host-gateway"}
    assert options["warm_containers"] == "EAGER"
    assert container_environment["CROUPIER_ENDPOINT"] == "http://host.docker.internal:4577"
    assert container_environment["CROUPIER_TABLE"] == "croupier"
    assert container_environment["AWS_REGION"] == "us-east-1"
    assert wiring.read_settings(container_environment) == Settings(
        registration="open",
        max_sign_ups_per_hour=200,
        max_live_games=200,
        max_held_wait_ms=250,
        account_cache_ms=3000,
        timer_min_sleep_seconds=5,
        timeout_allowance_ms=5000,
        min_start_grace_ms=5000,
    )
