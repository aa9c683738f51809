"""An arena on a fake clock, reached through the Lambda handlers as a client would reach it."""

import json
from dataclasses import dataclass
from importlib import import_module
from random import Random

from pydantic.alias_generators import to_snake

from gamecore.arena.arena import Arena
from gamecore.arena.settings import Settings
from gamecore.catalog import GAMES
from gamecore.kit.style_file import parse_styles
from tests.support.memory_backend import MemoryBackend


def event(body=None, *, method="POST", query=None, path_parameters=None):
    """The parts of API Gateway's event that handlers read. A body that is not a string is sent as JSON."""
    return {
        "body": body if body is None or isinstance(body, str) else json.dumps(body),
        "isBase64Encoded": False,
        "queryStringParameters": query,
        "pathParameters": path_parameters,
        "requestContext": {"http": {"method": method}},
    }


class Answer(dict):
    """A reply's JSON, with its HTTP status and headers."""

    def __init__(self, response):
        self.status, self.headers = response["statusCode"], response["headers"]
        is_json = self.headers["Content-Type"] == "application/json"
        super().__init__(json.loads(response["body"]) if is_json else {"text": response["body"]})


class NotedTimers:
    def __init__(self):
        self.started = []

    def start(self, game_id, wake_at):
        self.started.append((game_id, wake_at))


class WatchedStore:
    """A store that waits on the fake clock, notes its commits, and lets a test get in ahead of one."""

    def __init__(self, store, clock):
        self.inner, self._clock = store, clock
        self.commits = []
        self._before_commit = []

    def __getattr__(self, name):
        return getattr(self.inner, name)

    def before_next_commit(self, action):
        self._before_commit.append(action)

    def commit(self, writes):
        if self._before_commit:
            self._before_commit.pop(0)()
        result = self.inner.commit(writes)
        self.commits.append(writes)
        return result

    def wait(self, key, version, timeout_ms, pace_ms):
        until = self._clock.now() + timeout_ms
        while (item := self.inner.get(key)) and item.version == version and self._clock.now() < until:
            self._clock.sleep(min(250, until - self._clock.now()))
        return item


class World:
    def __init__(self, store, clock, seed=1, **settings):
        self.store, self.clock, self.timers = WatchedStore(store, clock), clock, NotedTimers()
        self.entropy, self.backend = Random(seed), MemoryBackend()
        self.configure(**settings)

    def configure(self, **settings):
        """A new arena over the same data, as after a deployment."""
        self.arena = Arena(
            self.store, self.timers, self.clock, Settings(**settings), entropy=self.entropy, backend=self.backend
        )

    def invoke(self, function, sent):
        """`function` is a module under functions/, such as "bot_api.make_move"."""
        return Answer(import_module(f"functions.{function}").handler(sent, None, self.arena))

    def call(self, name, **fields):
        return self.invoke(f"bot_api.{to_snake(name)}", event(fields))

    def register(self, bot_id, **fields):
        reply = self.call("RegisterBot", BotId=bot_id, **fields)
        assert reply["Result"] == "SUCCESS", reply
        return TestedBot(self, bot_id, reply["BotPassword"], reply["UserKey"])

    def load_styles(self, toml):
        self.arena.host.load_styles(parse_styles(toml.encode(), GAMES))

    def match(self, style_id, names=("ann", "bob")):
        """New bots in a game, by seat. Each has seen its first state."""
        players = [self.register(name).offer(style_id) for name in names]
        game = self.arena.games.get(players[0].poll()["GameState"]["GameId"]).value
        return sorted(players, key=lambda player: [seat.name for seat in game.seats].index(player.bot.id))


@dataclass
class TestedBot:
    __test__ = False

    world: World
    id: str
    password: str
    user_key: str

    def call(self, name, **fields):
        return self.world.call(name, **{"BotId": self.id, "BotPassword": self.password, **fields})

    def try_offer(self, style_id, **fields):
        return self.call("OfferGame", **{"GameStyleId": style_id, "MaximumWaitTime": 0, **fields})

    def offer(self, style_id, **fields):
        reply = self.try_offer(style_id, **fields)
        assert reply["Result"] in ("SUCCESS", "WAITING_FOR_GAME"), reply
        return Player(self, reply["PlayerKey"], reply)

    @property
    def balance(self):
        return self.call("GetListOfGameStyles", GameTypeId=0)["Balance"]


@dataclass
class Player:
    """A bot with one PlayerKey."""

    bot: TestedBot
    key: str
    offered: Answer

    def call(self, name, **fields):
        return self.bot.call(name, PlayerKey=self.key, **fields)

    def poll(self, wait=0):
        return self.call("PollForGameState", MaximumWaitTime=wait)

    def move(self, move, **fields):
        return self.call("MakeMove", Move=move, **fields)

    @property
    def state(self):
        return self.poll()["GameState"]


def simple_move(state):
    """A legal move in any game, from a bot API GameState."""
    if "CallSize" in state:
        return {"BetSize": state["CallSize"]}
    if "PlayerCards" in state:
        return {"BetSize": 1} if state["Round"] == 1 else {"Action": "STAND"}
    if "LegalColumns" in state:
        return {"Column": state["LegalColumns"][0]}
    return {"Challenge": True} if state["Bids"] else {"BidCount": 1, "BidDie": 6}


def play_out(players, choose=simple_move):
    """Poll and move until every player has seen the end. Returns their final states."""
    finals = {}
    while len(finals) < len(players):
        for index, player in enumerate(players):
            state = player.state
            while state["IsMover"]:
                reply = player.move(choose(state))
                assert reply["Result"] == "SUCCESS", reply
                state = reply["GameState"]
            if state["GameStatus"] != "RUNNING":
                finals[index] = state
    return [finals[index] for index in range(len(players))]
