"""One bot in one game."""

from collections.abc import Callable
from typing import Any

from croupier.errors import CroupierError
from gamecore.protocols.bot_api.games import WIRE_GAMES
from gamecore.protocols.bot_api.games.base import GameState, WireMove

from .loading import BotFile, describe
from .models import MOVES, BlackjackDeal, BlackjackView, HoldemView, LiarsDiceView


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
        for number, deal in _ended_deals(view).items():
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
        if not isinstance(move, WIRE_GAMES[game].move):
            raise BotError(f"{self._file.path}: move returned {move!r}, not a {MOVES[game].__name__}.", view)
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


def _ended_deals(view: GameState) -> dict[int, object]:
    """The deals or rounds that the view shows to have ended, oldest first, by a number that no other of the game has.

    Only in Hold'em can one pass with no move by a seat, so in the other games the last is enough.
    """
    if isinstance(view, HoldemView) and view.previous_deal:
        return {deal.deal_number: deal for deal in view.ended_deals or [view.previous_deal]}
    if isinstance(view, BlackjackView) and view.previous_deal_result != "N/A":
        number = view.deal_number - 1
        cards = view.previous_deal_player_cards, view.previous_deal_dealer_cards
        return {number: BlackjackDeal(number, *cards, view.previous_deal_result)}
    if isinstance(view, LiarsDiceView) and (ended := view.previous_round):
        # The round's own number won't do: it stays the same when the last round ends.
        return {len(ended.dice) + len(ended.opponent_dice): ended}
    return {}
