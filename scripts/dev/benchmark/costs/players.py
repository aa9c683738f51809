"""Two clients, and the bots that they play for."""

from collections.abc import Callable
from typing import Any

from croupier.bots import BotFile, Driver
from croupier.client.api import Api
from croupier.client.offers import Offers
from croupier.client.seat import Seat
from gamecore.catalog import GAMES
from gamecore.clock import Clock
from gamecore.kit.game_wire import GameState, WireMove
from gamecore.protocols.bot_api.requests import MAX_WAIT_MS

Terms = dict[str, Any]  # OfferGame's fields.


class Thinker(Driver):
    """A bot that takes its time over each move."""

    def __init__(self, file: BotFile, clock: Clock, thinking_ms: int) -> None:
        super().__init__(file)
        self.file = file
        self._clock = clock
        self._thinking_ms = thinking_ms

    def move(self, view: GameState) -> WireMove:
        self._clock.sleep(self._thinking_ms)
        return super().move(view)


# Finds one game, plays it, and returns the final state. The last argument is the style's move time.
Client = Callable[[Api, Thinker, Terms, int], GameState]


def our_client(api: Api, bot: Thinker, terms: Terms, move_time_ms: int) -> GameState:
    found = Offers(api, terms, lambda notice: None).find_game()
    assert found
    finished = Seat(api, bot.file, bot, found.player_key, move_time_ms).play(found.reply)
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
            reply = api.call("MakeMove", {**key, "Move": bot.move(view).model_dump(exclude_none=True)})
            assert reply["Result"] == "SUCCESS", reply
        else:
            reply = api.call("PollForGameState", key, hold_ms=MAX_WAIT_MS)
