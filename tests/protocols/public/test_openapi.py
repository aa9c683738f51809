import json
import re
from copy import deepcopy
from functools import cache

import pytest
from jsonschema import Draft202012Validator, ValidationError

from croupier.server.template import load_template
from functions.public.openapi import DOCUMENT
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from gamecore.protocols.openapi.document import document_text
from gamecore.store.base import Unavailable
from tests.support import guests, hand_ins
from tests.support.resigning import resign_after
from tests.support.world import event, play_out

DESCRIPTION = json.loads(DOCUMENT.read_bytes())
# Handler, method and path. The description leaves out the web page, and the 404 for everything else.
ROUTES = [
    (handler.removesuffix(".handler"), route["Method"].lower(), route["Path"])
    for resource in load_template()["Resources"].values()
    if (handler := resource.get("Properties", {}).get("Handler")) and not handler.startswith(("web.", "not_found."))
    for trigger in resource["Properties"].get("Events", {}).values()
    if trigger["Type"] == "HttpApi" and (route := trigger["Properties"])
]
# The published schemas allow fields that later versions may add. These allow none.
CLOSED = {
    name: schema | {"additionalProperties": False} if "properties" in schema else schema
    for name, schema in DESCRIPTION["components"]["schemas"].items()
}


@cache
def validator(method, path, status=None):
    """Of a reply with that status, or else of the request's body."""
    operation = DESCRIPTION["paths"][path][method]
    part = operation["responses"][str(status)] if status else operation["requestBody"]
    return Draft202012Validator(part["content"]["application/json"]["schema"] | {"components": {"schemas": CLOSED}})


def shape(value):
    """Validation is slow, so each reply is checked only if it differs from those before in more than its numbers."""
    if isinstance(value, dict):
        return frozenset((key, shape(field)) for key, field in value.items())
    if isinstance(value, list):
        return frozenset(map(shape, value))
    return value if isinstance(value, str) and not re.fullmatch(r"\w\w|.*\d.*", value) else type(value)


@pytest.fixture
def world(sqlite_world):
    """Checks every reply against the description, and every body that was accepted."""
    invoke, checked = sqlite_world.invoke, set()
    sqlite_world.statuses = {}

    def checked_invoke(function, sent):
        answer, method = invoke(function, sent), sent["requestContext"]["http"]["method"].lower()
        path = next(path for *route, path in ROUTES if route == [function, method])
        sqlite_world.statuses.setdefault(function, set()).add(answer.status)
        if (key := (function, method, answer.status, shape(answer))) not in checked:
            checked.add(key)
            validator(method, path, answer.status).validate(dict(answer))
            if method == "post" and answer.status == 200:
                validator(method, path).validate(json.loads(sent["body"]))
        return answer

    sqlite_world.invoke = checked_invoke
    return sqlite_world


def get(world, function, id=None, **query):
    return world.invoke(function, event(method="GET", query=query, path_parameters=id and {"id": str(id)}))


def test_the_file_is_current():
    is_current = DOCUMENT.read_text(encoding="utf-8") == document_text()
    assert is_current, "Run `python -m dev.openapi`, and commit the result."


@pytest.mark.slow
def test_it_is_valid_openapi():
    from openapi_spec_validator import OpenAPIV31SpecValidator

    OpenAPIV31SpecValidator(DESCRIPTION).validate()


def test_it_has_exactly_the_routes_of_the_template():
    described = {(method, path) for path, operations in DESCRIPTION["paths"].items() for method in operations}
    assert described == {(method, path) for _, method, path in ROUTES}, (
        "Add the route to gamecore/protocols/openapi/routes.py."
    )


def test_it_is_served(world):
    assert get(world, "public.openapi") == DESCRIPTION


@pytest.mark.parametrize("style", [9, 30, 40, 50])
def test_a_whole_game_and_its_record(world, style):
    players = world.match(style)
    game_id = players[0].state["GameId"]
    assert get(world, "public.game", game_id)["Status"] == "RUNNING"
    assert get(world, "public.games", status="live")["Games"]
    play_out(players)
    assert players[0].poll()["Result"] == "GAME_HAS_ENDED"
    assert get(world, "public.game", game_id)["Moves"]
    assert get(world, "public.frames", game_id)["Frames"]
    assert get(world, "public.bot_games", "ann")["Games"]


def test_the_rest_of_the_bot_api(world):
    ann = world.register("ann")
    waiting, playing = ann.offer(10), ann.offer(40, OpponentId="housebot-practise")
    replies = [
        ann.call("GetListOfGameStyles", GameTypeId=3),
        ann.call("GetMyGames"),
        world.call("UpdateBot", UserKey=ann.user_key, BotId="ann", Active=True),
        waiting.call("CancelGameOffer"),
        waiting.poll(),
        playing.call("CancelGameOffer"),
        playing.move({"Column": 9}),
        playing.call("Resign"),
        ann.try_offer(999),
        world.call("UpdateBot", UserKey=ann.user_key, BotId="ann", NewPassword=True),
        world.call("GetMyGames", BotId="ann", BotPassword="wrong"),
    ]
    assert len({reply["Result"] for reply in replies}) == 6


def test_ratings_tournaments_and_styles(world):
    arena, ann, bob = world.arena, world.register("ann"), world.register("bob")
    arena.director.create("Cup", arena.styles.get(20), world.clock.now() + 60_000, teams=["Absent"], open_places=2)
    for style, terms in (40, {}), (None, {"TournamentId": "Cup"}):
        resign_after(4, bob.offer(style, **terms), ann.offer(style, **terms))
    ann.offer(30)
    leaders = event(method="GET", query={"limit": "1"}, path_parameters={"game": "four_in_a_row"})
    assert world.invoke("public.leaderboard", leaders)["Next"]
    assert get(world, "public.bot", "ann")["Ratings"][0]["Curve"]
    assert ["ann"] in [style["WaitingBots"] for style in get(world, "public.styles")["Styles"]]
    for status in "OPEN", "CLOSED":
        assert get(world, "public.tournaments")["Tournaments"][0]["Status"] == status
        assert get(world, "public.tournament", "Cup")["Standings"][0]["Games"]
        world.clock.sleep(60_000)
    assert get(world, "public.bot", "nobody").status == get(world, "public.tournament", "Cpu").status == 404


def test_hand_ins(world):
    arena, (ann, _) = world.arena, hand_ins.teams(world, "Ann", "Bob")
    arena.director.create("Night", arena.styles.get(40), NO_CLOSE, hand_ins=HandIns(every_ms=60_000))
    hand_ins.run_all(world)
    game_id = get(world, "public.tournament", "Night")["Standings"][0]["Games"][0]["GameId"]
    assert get(world, "public.game", game_id)["Versions"]
    assert ann.call("GetGameLog", GameId=game_id)["Sha256"] == ann.call("GetSubmissions")["Submissions"][0]["Sha256"]
    assert get(world, "public.ladder", "Night")["Rounds"][0]["Placings"]


def test_four_in_a_row(world):
    players = guests.pair(world)
    assert players[1].place(0) == "not_your_turn"
    assert get(world, "four_in_a_row.dispatch", type="whose_turn").status == 400
    guests.drop(players, "0101010")
    for request in "check_pairing", "whose_turn", "request_board_state", "game_state", "disconnect", "game_state":
        assert players[0].ask(request).status == 200
        assert world.invoke(f"four_in_a_row.{request}", event({"id": players[1].id})).status == 200
    assert world.invoke("four_in_a_row.place_token", event({"id": "wrong", "position": 1}))["status"] == "unknown_id"
    assert world.invoke("four_in_a_row.pairing_request", event({}))["status"] == "waiting"


def test_liars_dice(world):
    table = guests.Table.unstarted(world, ("Ann", "Bob", "Cy"), dice_per_player=2)
    assert get(world, "liars_dice.game_list", player_name="Bob")["game_ids"] == [table.id]
    replies = [
        table.status(),
        table.start(),
        table.join("Dee"),
        table.join("Bob"),
        table.start(),
        table.call("roll_dice", "Ann"),
        table.bid("Ann", 99, 1),
        get(world, "liars_dice.game_status", game_id="1", player_name="Ann"),
    ]
    assert [reply.status for reply in replies] == [200, 409, 403, 200, 200, 200, 400, 404]
    assert table.play_out()[-1]["winner"]


def test_every_route_refuses_as_described(world):
    def fail(*arguments, **options):
        raise Unavailable

    world.configure(max_sign_ups_per_hour=0)
    assert world.call("RegisterBot", BotId="ann").status == 429
    world.store.get = world.store.query = world.store.count = fail
    assert world.call("Resign", BotId="ann", BotPassword="p", PlayerKey="k").status == 503
    assert world.invoke("four_in_a_row.pairing_request", event({})).status == 503
    assert guests.play(world, "roll_dice", game_id=1, player_name="Ann").status == 503
    for function, method, _ in ROUTES:
        if method == "get":
            get(world, function, 1)
            get(world, function, "x", limit="x")
        elif method == "post":
            for body in "{", "x" * 20_000:
                world.invoke(function, event(body))
    assert world.statuses.pop("public.openapi") == {200}
    assert all(statuses & {400, 404, 503} for statuses in world.statuses.values())
    assert all(world.statuses[function] >= {400, 413} for function, method, _ in ROUTES if method == "post")
    assert world.statuses["public.game"] == {400, 503}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda reply: reply.pop("GameState"),
        lambda reply: reply.update(Result="FINE"),
        lambda reply: reply.update(ErrorMessage=None),
        lambda reply: reply["GameState"].pop("PreviousDeal"),
        lambda reply: reply["GameState"].update(Round="1"),
        lambda reply: reply["GameState"].update(Seed="00"),
    ],
)
def test_a_spoiled_reply_does_not_validate(world, spoil):
    reply = deepcopy(dict(world.match(9)[0].poll()))
    spoil(reply)
    with pytest.raises(ValidationError):
        validator("post", "/Api/PollForGameState", 200).validate(reply)


def test_a_move_is_one_of_the_four_games():
    def is_valid(move):
        return validator("post", "/Api/MakeMove").is_valid(
            {"BotId": "", "BotPassword": "", "PlayerKey": "", "Move": move}
        )

    assert all(map(is_valid, [{"Fold": True}, {"Action": "HIT"}, {"Column": 1}, {"BidCount": 1, "BidDie": 2}]))
    assert not any(map(is_valid, [{"Column": "left"}, {"Column": 1, "Fold": True}, 3]))
