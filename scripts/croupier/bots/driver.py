"""One bot in one game."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pydantic_core import from_json

from gamecore.catalog import GAMES
from gamecore.kit.game_wire import GameState, WireMove
from gamecore.kit.state import Move

from .errors import BotError, describe
from .loading import BotFile
from .models import move_class


class Driver:
    """Making one makes the bot. That and both methods raise BotError."""

    def __init__(self, file: BotFile) -> None:
        self._file = file
        self._wire = GAMES[file.game].wire
        self._deals_seen: set[int] = set()
        self._bot = self._call(file.new_bot)
        self.reads_earlier = hasattr(self._bot, "on_deal_end")

    def answer(self, line: bytes) -> dict[str, Any] | None:
        """For a line of the runner's protocol: the fields of the bot's move, or None if the game has ended."""
        view = self._wire.state.__pydantic_validator__.validate_json(line)
        if on_deal_end := getattr(self._bot, "on_deal_end", None):
            for seen in *map(self._wire.state.model_validate, from_json(line)["Earlier"]), view:
                for number, deal in self._wire.ended_deals(seen).items():
                    if number not in self._deals_seen:
                        self._deals_seen.add(number)
                        self._call(on_deal_end, deal)
        if view.is_mover:
            return _fields_of(self._wire.move, type(move := self._decide(view)), *move)
        if on_game_end := getattr(self._bot, "on_game_end", None):
            self._call(on_game_end, view)
        return None

    def move(self, view: GameState) -> WireMove:
        """The bot's move, which the rules have yet to check."""
        return self._wire.move.from_move(self._decide(view))

    def _decide(self, view: GameState) -> Move:
        """The rules' move, so that a field's other name, such as is_fold, is not left out when it is sent."""
        move = self._call(self._bot.move, view)
        if not isinstance(move, self._wire.move):
            wanted = move_class(GAMES[self._file.game]).__name__
            raise BotError(f"{self._file.shown}: move returned {' '.join(repr(move).split())[:200]}, not a {wanted}.")
        return move.to_move()

    def _call(self, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            raise BotError(describe(error, self._file.path, self._file.shown)) from error


@lru_cache(256, typed=True)  # Bots make the same few moves again and again.
def _fields_of(model: type[WireMove], move_type: Callable[..., Move], *values: object) -> dict[str, Any]:
    return model.from_move(move_type(*values)).model_dump(mode="json", exclude_none=True)
