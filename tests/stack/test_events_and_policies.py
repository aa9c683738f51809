"""Every function's sample event runs on moto in each of several situations, and its AWS calls are recorded.

Between them the situations reach the rare paths: a match made by a poll, an expiry, a timeout and its settlement.
A new function needs only a sample event, and a situation if none here reaches one of its calls.
"""

import json
import socket
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from io import BytesIO
from uuid import uuid4

import pytest
from moto.core import DEFAULT_ACCOUNT_ID
from moto.dynamodb.models import dynamodb_backends

from dev.emulator.state_machine import create_state_machine
from gamecore import aws
from gamecore.arena.arena import Arena
from gamecore.arena.context import DAY_MS
from gamecore.arena.lobby.offers import Offer, enqueue
from gamecore.arena.settings import Settings
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from gamecore.outages.parameter_store import ParameterOutages
from gamecore.store.base import Outage, Unavailable
from gamecore.timers.step_functions import StepFunctionsTimers
from tests.support import hand_ins
from tests.support.aws import dynamodb_store
from tests.support.clock import FakeClock
from tests.support.hand_in_stack import hand_in_stack, stacker
from tests.support.memory_backend import MemoryBackend
from tests.support.stack import EVENTS, FUNCTIONS, RESOURCES, handler_of, route_keys, sample_event
from tests.support.world import World, event, play_out

GAME_ID, DICE_GAME_ID = "1234567890", "1234567891"
HOLDEM_STYLE, GUEST_STYLE = 15, 42
PAST_EVERY_DEADLINE_MS = 600_000
WORKERS = {"Sweep", "Referee", "Runner"}  # They are given no arena.


def dice(world, call, **fields):
    reply = world.invoke(f"liars_dice.{call}", event(fields))
    assert reply.status == 200, reply
    return reply


def in_games(world, bot):
    """The sample's player is to move, in each protocol."""
    request_id = json.loads(sample_event("OfferGame")["body"])["RequestId"]  # So that the sample is a resend.
    players = [bot.offer(HOLDEM_STYLE, RequestId=request_id), bot.offer(HOLDEM_STYLE)]
    player = next(each for each in players if each.state["IsMover"])
    guests = [world.arena.lobby.offer_as_guest(GUEST_STYLE, "four_in_a_row").key for _ in range(2)]
    cyan = next(key for key in guests if world.arena.lobby.ticket(None, key).place.seat == 0)
    table = dice(world, "create", player_count=2, player1_name="ann", player2_name="bob")["game_id"]
    dice(world, "join_game", game_id=table, player_name="bob")
    dice(world, "bid", game_id=table, player_name="ann", round_number=1, bid_count=1, bid_die=2)
    return {"YOUR-PLAYER-KEY": player.key, GAME_ID: player.state["GameId"], "YOUR-GUEST-ID": cyan, DICE_GAME_ID: table}


def about_to_start(world, bot):
    """Pairs of offers that arrived together and missed each other, and a table that lacks only the sample's player."""

    def waiting(style_id, *owner):
        offer = Offer(str(uuid4()), world.arena.styles.get(style_id), world.clock.now(), *owner)
        world.store.commit(enqueue(offer.asked_about(world.clock.now())))
        return offer.ticket_key

    player_keys = [waiting(HOLDEM_STYLE, bot.id, "user") for _ in range(2)]
    guest_ids = [waiting(GUEST_STYLE) for _ in range(2)]
    table = dice(world, "create", player_count=3, player1_name="ann", player2_name="bob", player3_name="cy")["game_id"]
    dice(world, "join_game", game_id=table, player_name="cy")
    return {"YOUR-PLAYER-KEY": player_keys[0], "YOUR-GUEST-ID": guest_ids[0], DICE_GAME_ID: table}


def after_a_long_game(world, bot):
    """Its older moves have left the game's item."""
    player = bot.offer(9, OpponentId="housebot-practise")
    game_id = play_out([player])[0]["GameId"]
    assert world.arena.games.get(game_id).value.archived_moves
    return {"YOUR-PLAYER-KEY": player.key, GAME_ID: game_id}


def in_a_tournament(world, bot):
    """Its game is rated and scored when it times out, and its record is sealed."""
    closes_at = world.clock.now() + 2 * PAST_EVERY_DEADLINE_MS
    world.arena.director.create("spring-cup", world.arena.styles.get(HOLDEM_STYLE), closes_at, open_places=2)
    player, _ = (each.offer(None, TournamentId="spring-cup") for each in (bot, world.register("rival")))
    return {"YOUR-PLAYER-KEY": player.key, GAME_ID: player.state["GameId"]}


def with_hand_ins(world, bot):
    """A ladder's first round has ended, and an upload has arrived. The bot has yet to make its first call."""
    arena, archive = world.arena, hand_ins.zip_of({"bot.json": '{"says": "hello"}'})
    own = arena.accounts.get(bot.id)
    arena.accounts.accept_invite(own, arena.invites.make())
    arena.versions.add(own, "four_in_a_row", BytesIO(archive))
    hand_ins.teams(world, "Rival")
    arena.director.create("spring-cup", arena.styles.get(40), NO_CLOSE, hand_ins=HandIns(every_ms=DAY_MS))
    hand_ins.run_all(world)
    upload_id, _ = arena.uploads.start(own, "holdem")
    world.backend.uploads[upload_id] = archive
    return {"YOUR-UPLOAD-ID": upload_id, GAME_ID: arena.listings.ended(bot.id, 1)[0][0].game_id}


SITUATIONS = {
    in_games: [0, PAST_EVERY_DEADLINE_MS],
    about_to_start: [0, PAST_EVERY_DEADLINE_MS],
    after_a_long_game: [0],
    in_a_tournament: [PAST_EVERY_DEADLINE_MS],
    with_hand_ins: [0],
}


@dataclass
class DownStore:
    table_name: str

    def fail(self, *_, **__):
        raise Outage("down")

    get = query = count = commit = fail


@dataclass
class Runs:
    results: list = field(default_factory=list)
    calls: set = field(default_factory=set)  # Each is an IAM action and a resource's logical id.


def run_hand_ins(runs, folder):
    """On a stack's own backend: the probe, two uploads, a check and a contest."""
    with hand_in_stack(folder) as stack:
        hand_ins.invited(stack, "Early").call("StartSubmission", Game="holdem")
        for server in stack.servers:
            server.shutdown(socket.SHUT_RDWR)  # So that the probe ends at once.
        stack.sweep()
        stack.deliver()
        stack.pass_the_probe()
        stack.hand_in("Ann", stacker(0))
        stack.hand_in("Bob", stacker(1))
        for check in stack.arena.jobs.checks():
            stack.arena.versions.conclude(check, None)
        stack.arena.director.create("spring-cup", stack.arena.styles.get(40), NO_CLOSE, hand_ins=HandIns())
        for name in "Sweep", "Referee":
            runs[name].results.append(stack.run(name, sample_event(name)) or {})
        assert len(stack.arena.listings.ended(None, 9)[0]) == 1
        runs["Runner"].results.append(json.loads(stack.tenants.invoke("sample", json.dumps(sample_event("Runner")))))
        later = stack.clock.now() + 1000  # With no teams, so that one sweep starts it and ends it.
        stack.arena.director.create(
            "empty-cup", stack.arena.styles.get(HOLDEM_STYLE), NO_CLOSE, starts_at=later, hand_ins=HandIns()
        )
        stack.run_until_idle()
        stack.connect("dynamodb", None).delete_table(TableName="table")
        for name in "Sweep", "Referee":
            with pytest.raises(Unavailable):
                stack.run(name, sample_event(name))
    for name in FUNCTIONS:
        runs[name].calls |= stack.calls[name]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    runs, calls, backend = defaultdict(Runs), set(), MemoryBackend()
    run_hand_ins(runs, tmp_path_factory.mktemp("tenants"))
    with dynamodb_store(FakeClock()) as store:
        step_functions = aws.client("stepfunctions")
        arn = create_state_machine(step_functions, "timer")
        ssm = aws.client("ssm")
        logical_ids = {store.table_name: "Table", arn: "Timer", "outage": "LastOutage"}

        def record(params, model, **_):
            if model.name == "TransactWriteItems":  # IAM knows only its parts.
                parts = [part for action in params["TransactItems"] for part in action.items()]
                calls.update((f"dynamodb:{kind}Item", logical_ids[part["TableName"]]) for kind, part in parts)
            else:
                resource = params.get("TableName") or params.get("Name") or params["stateMachineArn"]
                calls.add((f"{model.service_model.signing_name}:{model.name}", logical_ids[resource]))

        def reset(items, now, store=store):
            """A cold function, over a copy of these items."""
            dynamodb_backends[DEFAULT_ACCOUNT_ID]["us-east-1"].tables[store.table_name].items = deepcopy(items)
            world = World(store, FakeClock(now), seed=len(items))
            world.timers = StepFunctionsTimers(lambda: step_functions, arn, world.clock)
            outages = ParameterOutages(lambda: ssm, "outage", world.clock)
            world.backend = backend
            world.arena = Arena(
                world.store,
                world.timers,
                world.clock,
                Settings(),
                entropy=world.entropy,
                outages=outages,
                backend=backend,
            )
            calls.clear()
            return world

        for client in (store.client, step_functions, ssm):
            client.meta.events.register("provide-client-params", record)
        try:
            for situation, delays in SITUATIONS.items():
                world = reset(defaultdict(dict), FakeClock().now())
                bot = world.register("my-bot", RequestId="r" * 32)
                blanks = {"YOUR-BOT-PASSWORD": bot.password, "YOUR-USER-KEY": bot.user_key} | situation(world, bot)
                items = dynamodb_backends[DEFAULT_ACCOUNT_ID]["us-east-1"].tables[store.table_name].items
                for delay in delays:
                    for name in (FUNCTIONS.keys() - WORKERS) & {path.stem for path in EVENTS.iterdir()}:
                        arena = reset(items, world.clock.now() + delay).arena
                        runs[name].results.append(handler_of(name)(sample_event(name, blanks), None, arena))
                        runs[name].calls |= calls
                for name in FUNCTIONS.keys() - WORKERS:
                    arena = reset(defaultdict(dict), world.clock.now(), DownStore(store.table_name)).arena
                    with suppress(Unavailable):  # The timer's check leaves it to the state machine.
                        handler_of(name)(sample_event(name, blanks), None, arena)
                    runs[name].calls |= calls
        finally:
            store.client.meta.events.unregister("provide-client-params", record)
    return runs


def arn_of(service, name):
    return {"Fn::Sub": f"arn:${{AWS::Partition}}:{service}:${{AWS::Region}}:${{AWS::AccountId}}:{name}"}


def name_of(logical_id):
    return RESOURCES[logical_id]["Properties"]["Name"]["Fn::Sub"]


ARNS = {
    **{name: {"Fn::GetAtt": [name, "Arn"]} for name in ("Table", "Bucket", "Games", "Referee", "Runner")},
    **{name: arn_of("states", f"stateMachine:{name_of(name)}") for name in ("Timer", "Sweeps")},
    **{f"Bucket/{folder}": {"Fn::Sub": f"${{Bucket.Arn}}/{folder}/*"} for folder in ("uploads", "versions")},
    "LastOutage": arn_of("ssm", "parameter${LastOutage}"),
    "Verdict": arn_of("ssm", f"parameter{name_of('Verdict')}"),
    "GamesTrigger": {"Fn::GetAtt": ["GamesTrigger", "EventSourceMappingArn"]},
}


def allowed(function):
    documents = [
        RESOURCES[policy["Ref"]]["Properties"]["PolicyDocument"] if "Ref" in policy else policy
        for policy in FUNCTIONS[function].get("Policies", [])
    ]
    return {
        (action, next((name for name in ARNS if ARNS[name] == statement["Resource"]), "another"))
        for document in documents
        for statement in document["Statement"]
        for action in ([statement["Action"]] if isinstance(statement["Action"], str) else statement["Action"])
        if statement["Effect"] == "Allow"
    }


def succeeded(result):
    if "statusCode" not in result:
        return result == {} or result["Done"] is False
    body = json.loads(result["body"]) if result["headers"].get("Content-Type") == "application/json" else {}
    refused = body.get("status") in ("unknown_id", "illegal", "not_your_turn", "game_ended", "not_paired_yet")
    return result["statusCode"] < 300 and body.get("Result", "SUCCESS") == "SUCCESS" and not refused


def test_there_is_one_sample_event_for_each_function():
    assert sorted(path.name for path in EVENTS.iterdir()) == sorted(f"{name}.json" for name in FUNCTIONS)


def test_each_sample_event_is_for_one_of_its_functions_routes():
    strays = [name for name in FUNCTIONS if sample_event(name).get("routeKey") not in (route_keys(name) or [None])]
    assert strays == []


def test_each_sample_event_succeeds_somewhere_and_fails_nowhere(runs):
    assert [name for name in FUNCTIONS if not any(map(succeeded, runs[name].results))] == []
    assert [name for name in FUNCTIONS if any(each.get("statusCode", 0) >= 500 for each in runs[name].results)] == []


def test_each_function_may_make_every_call_that_it_makes(runs):
    assert {name: denied for name in FUNCTIONS if (denied := runs[name].calls - allowed(name))} == {}


def test_no_function_may_make_a_call_that_it_never_makes(runs):
    assert {name: spare for name in FUNCTIONS if (spare := allowed(name) - runs[name].calls)} == {}


def test_every_writer_may_read_to_learn_whether_a_write_landed():
    writes = {("dynamodb:PutItem", "Table"), ("dynamodb:DeleteItem", "Table")}
    writers = [name for name in FUNCTIONS if allowed(name) & writes]
    assert [name for name in writers if ("dynamodb:GetItem", "Table") not in allowed(name)] == []
