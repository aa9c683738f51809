"""An arena with something going on in every protocol, and for each of the stack's handlers a request that it takes."""

from importlib import import_module

from croupier.server.template import load_template
from gamecore.arena.context import DAY_MS
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from gamecore.kit.wire import Request
from tests.support import hand_ins
from tests.support.guests import Table, pair
from tests.support.world import event


def _routes():
    for resource in load_template()["Resources"].values():
        function = resource.get("Properties", {})
        events = function.get("Events", {}).values()
        if routes := [each["Properties"] for each in events if each["Type"] == "HttpApi"]:
            yield function["Handler"].removesuffix(".handler"), routes


# By module under functions/. A handler that is added to the template is tested with no edit here.
ROUTES = dict(_routes())


def methods_of(function):
    return sorted({route["Method"].upper().replace("ANY", "POST") for route in ROUTES[function]} - {"HEAD"})


def path_parameters_of(function):
    return [part.strip("{+}") for part in ROUTES[function][0]["Path"].split("/") if part.startswith("{")]


def fields_of(function):
    """The names on the wire of all that the handler reads."""
    module = vars(import_module(f"functions.{function}"))
    models = [value for value in module.values() if isinstance(value, type) and issubclass(value, Request)]
    names = [field.alias or name for model in models for name, field in model.model_fields.items()]
    if function.startswith("four_in_a_row"):
        names += ["type", *(["id", "position"] if function.endswith("dispatch") else [])]
    return list(dict.fromkeys([*names, *path_parameters_of(function)]))


def event_for(function, fields, method=None):
    """A path and a query string can hold only text."""
    method = method or methods_of(function)[-1]
    path = {name: str(fields.get(name)) for name in path_parameters_of(function)}
    if method != "GET":
        return event(fields, method=method, path_parameters=path)
    query = {name: str(value) for name, value in fields.items() if name not in path}
    return event(method=method, query=query, path_parameters=path)


class Scene:
    def __init__(self, world):
        self.world = world
        self.mover, _ = world.match(21)
        bot = self.mover.bot
        self.running_id = self.mover.state["GameId"]
        self.ended_id = bot.offer(30, OpponentId="housebot-practise").call("Resign")["GameState"]["GameId"]
        self.waiting = bot.offer(31)
        self.cyan, magenta = pair(world)
        self.secret, self.invite = "a guest's secret", world.arena.invites.make()
        self.table = Table.started(world, secret=self.secret)
        self.table.bid("Ann", 1, 2, secret=self.secret)
        self.table.bid("Bob", 1, 3)
        self.unstarted = Table.unstarted(world, ("Ann", "Bob", "Cy"), secret=self.secret)
        self.unstarted.join("Bob")
        world.arena.director.create("cup", world.arena.styles.get(20), world.clock.now() + 3_600_000, open_places=2)
        self._hand_in(world, bot)
        seeds = [world.arena.games.get(game.game_id).value.state.seed for game in world.arena.listings.live()]
        keys = [self.mover.key, self.waiting.key, self.cyan.id, magenta.id]
        self.secrets = [bot.password, bot.user_key, self.invite, self.secret, *keys, *seeds]
        self.secrets.append(world.arena.contests.master_seed("night-2"))

    def _hand_in(self, world, bot):
        """A ladder's first round has ended, and one more zip has been uploaded."""
        arena, archive = world.arena, hand_ins.zip_of({"bot.json": '{"says": "hello"}'})
        hand_ins.upload(bot, archive, InviteCode=arena.invites.make())
        hand_ins.hand_in(bot)
        hand_ins.teams(world, "Rival")
        arena.director.create("night", arena.styles.get(40), NO_CLOSE, hand_ins=HandIns(every_ms=DAY_MS))
        hand_ins.run_all(world)
        [self.upload_id] = world.backend.uploads
        self.hand_in_game_id = arena.listings.ended("rival-bot", 1)[0][0].game_id

    def fields(self, function):
        """Those of a request that succeeds."""
        bot, (protocol, _, call) = self.mover.bot, function.partition(".")
        known = {
            "bot_api": {
                "BotId": bot.id,
                "BotPassword": bot.password,
                "UserKey": bot.user_key,
                "PlayerKey": self.mover.key,
                "Game": "holdem",
                "UploadId": self.upload_id,
                "GameId": self.hand_in_game_id,
                "GameTypeId": 3,
                "GameStyleId": 51,
                "MaximumWaitTime": 0,
                "Move": {"BetSize": 10},
            },
            "four_in_a_row": {"type": "place_token" if call == "dispatch" else call, "id": self.cyan.id, "position": 3},
            "liars_dice": {
                "game_id": self.table.id,
                "player_name": "Ann",
                "secret": self.secret,
                "round_number": 1,
                "bid_count": 2,
                "bid_die": 2,
                "player_count": 2,
                "player1_name": "Cy",
                "player2_name": "Di",
            },
            "public": {"id": bot.id if "/bots/" in ROUTES[function][0]["Path"] else self.running_id},
        }.get(protocol, {}) | {
            "bot_api.register_bot": {"BotId": "newcomer", "UserKey": None, "InviteCode": self.invite},
            "bot_api.cancel_game_offer": {"PlayerKey": self.waiting.key},
            "liars_dice.join_game": {"game_id": self.unstarted.id, "player_name": "Cy"},
            "liars_dice.start_game": {"game_id": self.unstarted.id},
            "public.frames": {"id": self.ended_id},
            "public.ladder": {"id": "night"},
            "public.leaderboard": {"game": "holdem"},
            "public.tournament": {"id": "cup"},
        }.get(function, {})
        return {name: known[name] for name in fields_of(function) if name in known}

    def request(self, function):
        return event_for(function, self.fields(function))


def is_refusal(answer):
    """In any protocol."""
    refused_guest = answer.get("status") in ("illegal", "not_your_turn", "unknown_id", "too_many_players")
    return answer.status >= 400 or refused_guest or answer.get("Result") not in (None, "SUCCESS", "WAITING_FOR_GAME")
