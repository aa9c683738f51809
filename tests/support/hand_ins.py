"""Hand-ins for tests of the arena. A zip's one file says how its bot behaves, and no process is started."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gamecore.catalog import GAMES
from gamecore.runner.faults import Fault
from gamecore.runner.players import Player
from gamecore.runner.whole_game import Contestant, play_whole_game
from tests.support.world import simple_move


def zip_of(files):
    archive = BytesIO()
    with ZipFile(archive, "w") as packed:
        for name, content in files.items():
            # Undated, so that the same files give the same hash.
            packed.writestr(ZipInfo(name) if isinstance(name, str) else name, content, ZIP_DEFLATED)
    return archive.getvalue()


def upload(bot, archive, game="four_in_a_row", **fields):
    """The reply to StartSubmission, with the zip sent if it was a success."""
    started = bot.call("StartSubmission", Game=game, **fields)
    if started["Result"] == "SUCCESS":
        bot.world.backend.uploads[started["UploadId"]] = archive
    return started


def hand_in(bot, game="four_in_a_row", **behaviour):
    started = upload(bot, zip_of({"bot.json": json.dumps({"says": bot.id, **behaviour})}), game)
    assert started["Result"] == "SUCCESS", started
    return bot.call("FinishSubmission", UploadId=started["UploadId"])["Submission"]


def invited(world, team):
    return world.register(f"{team.lower()}-bot", InviteCode=world.arena.invites.make(team=team))


def teams(world, *names, game="four_in_a_row"):
    """Each has handed in one version, and that is yet to be checked."""
    bots = [invited(world, name) for name in names]
    for bot in bots:
        hand_in(bot, game)
        world.clock.sleep(1)
    return bots


class _Scripted(Player):
    def __init__(self, says, crashes=False, crashes_against=None):
        self._says, self._crashes, self._crashes_against = says, crashes, crashes_against

    def begin(self, luck):
        pass

    def ask(self, line, seconds):
        state = json.loads(line)
        if self._crashes or state["OpponentId"] == self._crashes_against:
            raise Fault("crash", "It crashed.")
        return simple_move(state)

    def finish(self, line, seconds):
        pass

    def release(self):
        return self._says

    def stop(self):
        pass


def player_of(world):
    def player(sha256):
        return _Scripted(**json.loads(ZipFile(world.backend.open(sha256)).read("bot.json")))

    def play(order):
        contestants = [Contestant(name, sha256 and player(sha256)) for name, sha256 in order.sides]
        return play_whole_game(order.game_id, contestants, order.terms, GAMES[order.game], order.rules, order.seed)

    return play


def run_all(world):
    while jobs := world.arena.jobs.due().jobs:
        for job in jobs:
            world.arena.jobs.run(job, player_of(world))
