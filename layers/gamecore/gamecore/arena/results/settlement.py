"""Paying out, rating and scoring an ended game, exactly once."""

from collections import Counter
from dataclasses import replace

from gamecore.arena.accounts.wallets import pay, wallet_of
from gamecore.arena.context import Context
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.play.listings import list_as_ended
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored
from gamecore.arena.tournaments.pairing import Pairing
from gamecore.kit.outcome import Ranks
from gamecore.referee.game import Game, Terms
from gamecore.referee.updates import Ending
from gamecore.store.base import Delete, Write

from .ratings import Ratings


def payouts(terms: Terms, ranks: Ranks) -> list[int]:
    """By seat. Those who are first share the prize, the earliest seats taking what won't divide."""
    firsts = [seat for seat, rank in enumerate(ranks) if rank == 1]
    if len(firsts) == len(ranks):
        return [terms.stake] * len(ranks)
    share, odd = divmod(terms.prize, len(firsts))
    return [share + (seat in firsts[:odd]) if seat in firsts else 0 for seat in range(len(ranks))]


class Settlement:
    def __init__(self, context: Context, games: GameStore, ratings: Ratings, pairing: Pairing) -> None:
        self._context = context
        self._db = context.db
        self._games = games
        self._ratings = ratings
        self._pairing = pairing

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
                *self._pairing.results(game, ending),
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
        for seat, amount in zip(game.seats, payouts(game.terms, ending.ranks), strict=True):
            due[seat.name] += amount
        return [pay(wallet_of(self._db, bot_id), amount) for bot_id, amount in due.items() if amount]
