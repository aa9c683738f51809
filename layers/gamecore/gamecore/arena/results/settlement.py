"""Paying out, rating and scoring an ended game, exactly once."""

from collections import Counter
from dataclasses import replace

from gamecore.arena.accounts.wallets import pay, wallet_of
from gamecore.arena.context import Context
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored
from gamecore.arena.tournaments.pairing import Tournaments
from gamecore.referee.game import Game
from gamecore.referee.updates import Ending
from gamecore.store.base import Delete, Write

from .listings import list_as_ended
from .ratings import Ratings


class Settlement:
    def __init__(self, context: Context, games: GameStore, ratings: Ratings, tournaments: Tournaments) -> None:
        self._context = context
        self._db = context.db
        self._games = games
        self._ratings = ratings
        self._tournaments = tournaments

    def settle(self, stored: Stored[Game]) -> Stored[Game]:
        """One transaction, conditional on the unsettled game. Raises Conflict."""
        game, ending = stored.value, stored.value.ending
        assert ending
        settled = self._games.commit(
            stored,
            replace(game, settled=True),
            [
                *self._payments(game, ending),
                *self._ratings.updates(game, ending),
                *self._tournaments.results(game, ending),
                *list_as_ended(game, ending),
                *(
                    Delete(keys.open_game(seat.name, game.id, index))
                    for index, seat in enumerate(game.seats)
                    if seat.kind == "bot"
                ),
            ],
        )
        self._context.count("GamesTimedOut" if ending.reason == "timeout" else "GamesFinished")
        return settled

    def _payments(self, game: Game, ending: Ending) -> list[Write]:
        # Added up by bot: one that plays itself has one wallet, and a commit takes one write to each item.
        due: Counter[str] = Counter()
        for index, seat in enumerate(game.seats):
            if ending.winner is None:
                due[seat.name] += game.terms.stake
            elif ending.winner == index:
                due[seat.name] += game.terms.prize
        return [pay(wallet_of(self._db, bot_id), amount) for bot_id, amount in due.items() if amount]
