"""Checks of the public routes."""

import re
from collections.abc import Sequence

from croupier.records.fetching import fetch_record
from croupier.records.verifying import verify_record
from croupier.text import counted
from gamecore.kit.game_wire import GameState, TableState
from gamecore.protocols.public.lists import GamesPage

from .bots import Bot
from .checks import Failed, Skipped, expect
from .deployment import Deployment


def arena_answers(deployment: Deployment) -> str:
    try:
        GamesPage.model_validate(deployment.get("/arena/games"))
    except Failed as fault:
        raise Failed(f"{fault} Check the address, and that the arena runs.") from None
    return f"{deployment.url} lists its games."


def openapi(deployment: Deployment) -> str:
    paths = deployment.get("/openapi.json")["paths"]
    if "/Api/MakeMove" not in paths:
        raise Failed("/openapi.json does not describe the bot API.")
    return f"It describes {len(paths)} routes."


def web_page(deployment: Deployment) -> str:
    script = re.search(r'src="/?(page/[^"]+)"', deployment.get_text("/"))
    if not script:
        raise Failed("/ is not the arena's page.")
    deployment.get_text(f"/{script[1]}")
    for path in ("/arena/styles", "/arena/leaderboards/holdem", "/arena/tournaments"):
        deployment.get(path)
    return "The page, its script and its lists answer."


def records(deployment: Deployment, ended: Sequence[tuple[Bot, GameState]]) -> str:
    if not ended:
        raise Skipped("It needs a game that the bots finished.")
    for bot, view in ended:
        record = verify_record(fetch_record(deployment.http, deployment.url, view.game_id))
        expect(f"The SeedHash in game {view.game_id}'s record", record.seed_hash, view.seed_hash)
        if isinstance(view, TableState):
            expect(f"The rank in game {view.game_id}'s record", record.ranks and record.ranks[view.seat], view.rank)
            if len(view.seats) > 2:  # A loser's opponent need not be the winner.
                continue
        winner = None if record.winner is None else record.players[record.winner]
        wanted = {"WON": bot.id, "LOST": view.opponent_id}.get(view.game_status)
        expect(f"The winner in game {view.game_id}'s record", winner, wanted)
    listed = GamesPage.model_validate(deployment.get(f"/arena/bots/{bot.id}/games")).games
    if view.game_id not in [game.game_id for game in listed]:
        raise Failed(f"/arena/bots/{bot.id}/games does not list game {view.game_id}.")
    if not deployment.get(f"/arena/games/{view.game_id}/frames")["Frames"]:
        raise Failed(f"/arena/games/{view.game_id}/frames has no frames.")
    return f"{counted(len(ended), 'game')} replayed from the seed that was promised during play."
