"""One bot in one game."""

from collections.abc import Callable
from typing import Any

from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.kit.game_wire import GameState, WireMove

from .loading import BotFile, describe
from .models import move_class


class BotError(CroupierError):
    """A bot raised, or made no legal move. What it raised, if anything, is the `__cause__`."""

    def __init__(self, reason: str, view: GameState | None) -> None:
        super().__init__(reason, view)
        self.reason = reason
        self.view = view  # None if the bot could not be created.

    def __str__(self) -> str:
        return self.reason if self.view is None else f"{self.reason}\nThe view was: {self.view!r}"


class Driver:
    """Give `see` every view in order, and then call `move` if the view's seat is a mover. All three raise BotError."""

    def __init__(self, file: BotFile) -> None:
        self._file = file
        self._deals_seen: set[int] = set()
        self._ended = False
        self._bot = self._call(None, file.new_bot)

    def see(self, view: GameState) -> None:
        """Calls the bot's `on_deal_end` and `on_game_end` for whatever is new in the view."""
        for number, deal in GAMES[self._file.game].wire.ended_deals(view).items():
            if number not in self._deals_seen:
                self._deals_seen.add(number)
                self._notify("on_deal_end", deal, view)
        if view.game_status != "RUNNING" and not self._ended:
            self._ended = True
            self._notify("on_game_end", view, view)

    def move(self, view: GameState) -> WireMove:
        """The bot's move, which the rules have yet to check."""
        # The bot gets a copy, so that an error shows the view as it was even if the bot has changed its lists.
        move = self._call(view, self._bot.move, view.model_copy(deep=True))
        game = self._file.game
        if not isinstance(move, GAMES[game].wire.move):
            raise BotError(
                f"{self._file.path}: move returned {move!r}, not a {move_class(GAMES[game]).__name__}.", view
            )
        # Through the rules' move, so that a field's other name, such as is_fold, is not left out when it is sent.
        return move.from_move(move.to_move())

    def _notify(self, hook: str, news: object, view: GameState) -> None:
        if function := getattr(self._bot, hook, None):
            self._call(view, function, news)

    def _call(self, view: GameState | None, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            raise BotError(describe(error, self._file.path), view) from error
