"""The client, joined to a `World` with no HTTP between them."""

import json
from textwrap import dedent
from typing import NamedTuple

from croupier.client.api import Api
from croupier.client.bots import Bots
from croupier.client.credentials import Credentials
from croupier.client.run import Plan, Run
from croupier.client.transport import NoAnswer, Request
from dev.local_bots import load_local, local_bots
from gamecore.catalog import GAMES
from tests.support.world import event


def starter_path(game):
    return str(GAMES[game].file("starter.py"))


def write_bot(folder, source, name="bot.py"):
    folder.mkdir(exist_ok=True)
    path = folder / name
    path.write_text(dedent(source), encoding="utf-8")
    return path


def recording_bot(folder, game):
    source = f"""
        from gamecore.games.{game} import starter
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


class Late(NamedTuple):
    """An answer that takes this long. By default the request is lost, and times out."""

    answer: tuple[int, bytes] | None = None
    ms: float = 35_000


class WorldTransport:
    """Notes each call. `meddle(call, fields, deliver)` may answer in the arena's place, be Late, or raise NoAnswer."""

    def __init__(self, world, meddle=None):
        self.world, self.meddle, self.calls = world, meddle, []
        self._late = {}

    def start(self, path, body):
        call, fields, request = path.removeprefix("/Api/"), json.loads(body or "{}"), Request()
        self.calls.append((self.world.clock.now(), call, fields))

        def deliver():
            if body is None:
                kind, _, name = path.removeprefix("/arena/").partition("s/")
                answer = self.world.invoke(f"public.{kind}", event(method="GET", path_parameters={"id": name}))
            else:
                answer = self.world.call(call, **fields)
            return answer.status, json.dumps(answer).encode()

        try:
            answer = (self.meddle and self.meddle(call, fields, deliver)) or deliver()
        except NoAnswer as trouble:
            request.set_exception(trouble)
        else:
            if isinstance(answer, Late):
                self._late[request] = self.world.clock.now() + answer.ms, answer.answer
            else:
                request.set_result(answer)
        return request

    def wait(self, requests, ms):
        if any(request.done() for request in requests):
            return
        clock, first = self.world.clock, min(requests, key=lambda request: self._late[request][0])
        at, answer = self._late[first]
        clock.sleep(max(0, min(ms, at - clock.now())))
        if clock.now() >= at and answer:
            first.set_result(answer)
        elif clock.now() >= at:
            first.set_exception(NoAnswer("timed out"))

    def sent(self, name):
        return [fields for _, call, fields in self.calls if call == name]

    def times(self, name):
        return [at for at, call, _ in self.calls if call == name]


class ClientRun:
    """A bot that is given by its path runs in this process."""

    def __init__(self, bot, path, meddle=None, **plan):
        self.transport = WorldTransport(bot.world, meddle)
        credentials = Credentials(bot_id=bot.id, bot_password=bot.password)
        if isinstance(path, Bots):
            bots = path
        else:
            self.file = load_local(path)
            bots = local_bots(self.file)
        self.run = Run(Api("http://arena.test", credentials, self.transport, bot.world.clock), bots, Plan(**plan))
        self.games, self.notices = [], []

    def play(self):
        self.run.play(self.games.append, self.notices.append)
        return self

    @property
    def statuses(self):
        return [game.view.game_status for game in self.games]
