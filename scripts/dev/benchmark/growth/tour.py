"""Requests that visit every route. A tour yields a step and is sent its reply, so that two can be taken in step."""

from collections.abc import Generator, Sequence
from random import Random
from typing import Any, NamedTuple
from urllib.parse import urlencode

from pydantic_core import to_json

from gamecore.arena.accounts.bots import Registration
from gamecore.errors import CroupierError

from .history import FOUR_IN_A_ROW, TOURNAMENT


class Step(NamedTuple):
    route: str  # As template.yaml has it.
    method: str
    path: str
    body: bytes = b""


Tour = Generator[Step, Any, Any]


def tour(veterans: Sequence[Registration], game_ids: Sequence[int], times: int) -> Tour:
    random = Random(0)
    for number in range(times):
        # The first two play, so the rest keep the pasts that they were given.
        yield from _public(veterans[2 + number % (len(veterans) - 2)].bot_id, random.choice(game_ids))
        yield from _bot_api(veterans[0], veterans[1], f"newcomer-{number}")
        yield from _four_in_a_row()
        yield from _liars_dice()


def _post(path: str, **fields: object) -> Step:
    return Step(f"POST {path}", "POST", path, to_json(fields))


def _get(path: str, **query: object) -> Step:
    return Step(f"GET {path}", "GET", f"{path}?{urlencode(query)}")


def _expecting(key: str, value: str, step: Step) -> Tour:
    """For the protocols whose refusals are a 200 too, which would be timed in place of the call."""
    reply = yield step
    if reply[key] != value:
        raise CroupierError(f"{step.route} answered {reply[key]}, not {value}.")
    return reply


def _public(bot_id: str, game_id: int) -> Tour:
    for path, name in (
        ("/arena/games/{id}", game_id),
        ("/arena/games/{id}/frames", game_id),
        ("/arena/games", None),
        ("/arena/games?status=live", None),
        ("/arena/bots/{id}", bot_id),
        ("/arena/bots/{id}/games", bot_id),
        ("/arena/bots/{id}/games?status=live", bot_id),
        ("/arena/leaderboards/{game}", None),
        ("/arena/tournaments", None),
        ("/arena/tournaments/{id}", TOURNAMENT),
        ("/arena/styles", None),
    ):
        yield Step(f"GET {path}", "GET", path.format(id=name, game="holdem"))


def _bot_api(one: Registration, other: Registration, newcomer: str) -> Tour:
    def call(name: str, bot: Registration, result: str = "SUCCESS", **fields: object) -> Tour:
        step = _post(f"/Api/{name}", BotId=bot.bot_id, BotPassword=bot.password, MaximumWaitTime=0, **fields)
        return _expecting("Result", result, step)

    yield from _expecting("Result", "SUCCESS", _post("/Api/RegisterBot", BotId=newcomer))
    yield from call("UpdateBot", one, UserKey=one.user_key, Active=True)
    yield from call("GetListOfGameStyles", one, GameTypeId=3)
    unwanted = yield from call("OfferGame", one, "WAITING_FOR_GAME", GameStyleId=FOUR_IN_A_ROW)
    yield from call("CancelGameOffer", one, PlayerKey=unwanted["PlayerKey"])
    waiting = yield from call("OfferGame", one, "WAITING_FOR_GAME", GameStyleId=FOUR_IN_A_ROW)
    offer = _post("/Api/OfferGame", BotId=other.bot_id, BotPassword=other.password, GameStyleId=FOUR_IN_A_ROW)
    matched = yield from _expecting("Result", "SUCCESS", offer._replace(route=f"{offer.route}, starting a game"))
    seats = [(one, waiting["PlayerKey"]), (other, matched["PlayerKey"])]
    for bot, key in reversed(seats) if matched["GameState"]["IsMover"] else seats:
        yield from call("PollForGameState", bot, PlayerKey=key)
        yield from call("PollforGameState", bot, PlayerKey=key)
        yield from call("MakeMove", bot, PlayerKey=key, Move={"Column": 3})
    yield from call("GetMyGames", one)
    yield from call("GetSubmissions", one)
    yield from call("Resign", one, PlayerKey=waiting["PlayerKey"])


def _four_in_a_row() -> Tour:
    def ask(name: str, status: str, **fields: object) -> Tour:
        return _expecting("status", status, _post(f"/api/{name}", **fields))

    first = yield from ask("pairing_request", "waiting")
    pairing = _post("/api/pairing_request")
    second = yield from _expecting("status", "paired", pairing._replace(route=f"{pairing.route}, starting a game"))
    paired = yield from ask("check_pairing", "paired", id=first["id"])
    cyan = first["id"] if paired["color"] == "cyan" else second["id"]
    yield from ask("whose_turn", "cyan", id=cyan)
    yield from _expecting("status", "cyan", _post("/api", type="whose_turn", id=cyan))
    yield from _expecting("status", "cyan", _get("/api", type="whose_turn", id=cyan))
    yield from ask("place_token", "accepted", id=cyan, position=0)
    yield from ask("request_board_state", "in_progress", id=cyan)
    yield from ask("game_state", "in_progress", id=cyan)
    yield from ask("disconnect", "ok", id=cyan)


def _liars_dice() -> Tour:
    names = {"player1_name": "ann", "player2_name": "bob", "player3_name": "cat"}
    game_id = (yield _post("/play/create", player_count=3, dice_per_player=1, **names))["game_id"]
    yield _get("/play/game_list", player_name="bob")
    yield _post("/play/game_list", player_name="bob")
    yield _post("/play/join_game", game_id=game_id, player_name="bob")
    yield _post("/play/start_game", game_id=game_id)
    yield _post("/play/roll_dice", game_id=game_id, player_name="ann")
    yield _get("/play/game_status", game_id=game_id, player_name="ann")
    status = yield _post("/play/game_status", game_id=game_id, player_name="ann")
    turn = {"game_id": game_id, "round_number": 1}
    status = yield _post("/play/bid", player_name=status["current_player"], bid_count=1, bid_die=6, **turn)
    yield _post("/play/challenge", player_name=status["current_player"], **turn)
