"""Two clients, and the bots that they play for."""

from collections.abc import Callable
from typing import Any

from pydantic_core import to_json

from croupier.bots.loading import BotFile
from croupier.client.api import Api
from croupier.client.offers import Offers
from croupier.client.seat import Seat
from dev.local_bots import LocalPlayer, local_bots
from gamecore.catalog import GAMES
from gamecore.clock import Clock
from gamecore.kit.game_wire import GameState
from gamecore.protocols.bot_api.requests import MAX_WAIT_MS

Terms = dict[str, Any]  # OfferGame's fields.


class Thinker(LocalPlayer):
    """A bot that takes its time over each move."""

    def __init__(self, file: BotFile, clock: Clock, thinking_ms: int) -> None:
        super().__init__(file)
        self.file = file
        self._clock = clock
        self._thinking_ms = thinking_ms
        self.begin(luck=0)

    def ask(self, line: bytes, seconds: float) -> dict[str, Any]:
        self._clock.sleep(self._thinking_ms)
        return super().ask(line, seconds)


# Finds one game, plays it, and returns the final state. The last argument is the style's move time.
Client = Callable[[Api, Thinker, Terms, int], GameState]


def our_client(api: Api, bot: Thinker, terms: Terms, move_time_ms: int) -> GameState:
    found = Offers(api, terms, lambda notice: None).find_game()
    assert found
    finished = Seat(api, local_bots(bot.file), bot, found.player_key, move_time_ms).play(found.reply)
    if finished.error:
        raise finished.error
    return finished.view


def plain_client(api: Api, bot: Thinker, terms: Terms, move_time_ms: int) -> GameState:
    """It uses none of our additions to the API: it waits in polls, and a move returns at once."""
    reply = api.call("OfferGame", terms, hold_ms=MAX_WAIT_MS)
    key = {"PlayerKey": reply["PlayerKey"]}
    while True:
        view = reply["GameState"] and GAMES[bot.file.game].wire.state.model_validate(reply["GameState"])
        if view and view.game_status != "RUNNING":
            return view
        if view and view.is_mover:
            move = bot.ask(to_json(reply["GameState"] | {"Earlier": []}), move_time_ms / 1000)
            reply = api.call("MakeMove", {**key, "Move": move})
            assert reply["Result"] == "SUCCESS", reply
        else:
            reply = api.call("PollForGameState", key, hold_ms=MAX_WAIT_MS)
