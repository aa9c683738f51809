"""The client, joined to a `World` with no HTTP between them."""

import json
from textwrap import dedent

from croupier import starters
from croupier.bots import load_bot
from croupier.client.api import Api
from croupier.client.credentials import Credentials
from croupier.client.run import Plan, Run
from tests.support.world import event


def starter_path(game):
    return f"{starters.__path__[0]}/{game}.py"


def write_bot(folder, source, name="bot.py"):
    folder.mkdir(exist_ok=True)
    path = folder / name
    path.write_text(dedent(source), encoding="utf-8")
    return path


def recording_bot(folder, game):
    source = f"""
        from croupier.starters import {game} as starter
        GAME = "{game}"
        class Bot:
            made = []
            def __init__(self):
                self.deals, self.ends = [], []
                Bot.made.append(self)
            def move(self, view): return starter.move(view)
            def on_deal_end(self, deal): self.deals.append(deal)
            def on_game_end(self, view): self.ends.append(view)
    """
    return write_bot(folder, source)


class WorldTransport:
    """Notes each call. `meddle(call, fields, timeout_ms, deliver)` may answer in the arena's place."""

    def __init__(self, world, meddle=None):
        self.world, self.meddle, self.calls = world, meddle, []

    def post(self, call, body, timeout_ms):
        fields = json.loads(body)
        self.calls.append((self.world.clock.now(), call, fields))

        def deliver():
            answer = self.world.call(call, **fields)
            return answer.status, json.dumps(answer).encode()

        return (self.meddle and self.meddle(call, fields, timeout_ms, deliver)) or deliver()

    def get(self, path, timeout_ms):
        self.calls.append((self.world.clock.now(), path, {}))

        def deliver():
            parameters = {"id": path.removeprefix("/arena/tournaments/")}
            answer = self.world.invoke("public.tournament", event(method="GET", path_parameters=parameters))
            return answer.status, json.dumps(answer).encode()

        return (self.meddle and self.meddle(path, {}, timeout_ms, deliver)) or deliver()

    def sent(self, name):
        return [fields for _, call, fields in self.calls if call == name]

    def times(self, name):
        return [at for at, call, _ in self.calls if call == name]


class ClientRun:
    def __init__(self, bot, path, meddle=None, **plan):
        self.transport = WorldTransport(bot.world, meddle)
        credentials = Credentials(bot_id=bot.id, bot_password=bot.password)
        self.file = load_bot(path)
        self.run = Run(Api("http://arena.test", credentials, self.transport, bot.world.clock), self.file, Plan(**plan))
        self.games, self.notices = [], []

    def play(self):
        self.run.play(self.games.append, self.notices.append)
        return self

    @property
    def statuses(self):
        return [game.view.game_status for game in self.games]
