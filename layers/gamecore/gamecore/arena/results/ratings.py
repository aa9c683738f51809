"""Each bot's rating in each game, and the leaderboards."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from gamecore.arena.accounts.bots import Bot
from gamecore.arena.context import Context
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import overwrite
from gamecore.kit.outcome import Ranks
from gamecore.referee.game import Game
from gamecore.referee.updates import Ending
from gamecore.store.base import Delete, Expect, Key, Write

from .effort import left_without_playing

_CURVE_POINTS = 64


@dataclass(frozen=True)
class Rating:
    bot_id: str
    # openskill's estimate of strength and its uncertainty, from its usual starting values.
    mu: float = 25.0
    sigma: float = 25 / 3
    wins: int = 0
    draws: int = 0
    losses: int = 0
    # (games played, score), thinned as it grows so that the item stays small. It always ends with the latest.
    curve: tuple[tuple[int, float], ...] = ()

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """A conservative estimate: the bot is very likely at least this strong."""
        return self.mu - 3 * self.sigma

    def after(self, mu: float, sigma: float, ranks: Ranks, seat: int) -> "Rating":
        """A win is first place alone, and a draw is first place shared."""
        is_first, is_alone = ranks[seat] == 1, ranks.count(1) == 1
        rating = replace(
            self,
            mu=mu,
            sigma=sigma,
            wins=self.wins + (is_first and is_alone),
            draws=self.draws + (is_first and not is_alone),
            losses=self.losses + (not is_first),
        )
        stride = 1 << (self.games // _CURVE_POINTS).bit_length()
        kept = (point for point in self.curve if (point[0] - 1) % stride == 0)
        return replace(rating, curve=(*kept, (rating.games, round(rating.score, 2))))


class Ratings:
    def __init__(self, context: Context, games: GameStore) -> None:
        self._db = context.db
        self._games = games

    def of(self, bot: Bot) -> dict[str, Rating]:
        """By game, for those that the bot has played rated."""
        return {stored.key.sort: stored.value for stored in self._db.query(Rating, keys.rating(bot.id))}

    def leaderboard(self, game: str, limit: int, after: str | None = None) -> tuple[list[Rating], str | None]:
        """Best first and without curves, and the `after` of the next page if there is one."""
        return self._db.page(Rating, keys.leaderboard(game), limit, after)

    def updates(self, game: Game, ending: Ending) -> list[Write]:
        """For the game's settlement."""
        if not game.terms.rated or ending.reason in ("void", "disqualified"):
            return []
        name, ranks, seats = game.state.game, ending.ranks, range(len(game.seats))
        absent = [seat for seat in seats if left_without_playing(game, seat, self._games)]
        if absent and max(ranks) == 1:
            return []
        before = [self._db.get_or(Rating(seat.name), keys.rating(seat.name, name)) for seat in game.seats]
        # Nobody gains from a seat that left without playing, so the others are rated among themselves.
        estimates = _estimates({seat: before[seat].value for seat in seats if seat not in absent}, ranks)
        if absent:
            among_all = _estimates({seat: before[seat].value for seat in seats}, ranks)
            # Such a game shows nothing of the one who left, and a smaller sigma could make up for its loss.
            estimates |= {seat: (among_all[seat][0], before[seat].value.sigma) for seat in absent}
        # A rating that stays is written as it is, since the others' new ones rest on it.
        unmoved = (stored for seat, stored in enumerate(before) if seat not in estimates)
        writes: list[Write] = [
            each.delete() if each.version is Expect.ABSENT else each.put(each.value) for each in unmoved
        ]
        for seat, (mu, sigma) in sorted(estimates.items()):
            stored = before[seat]
            rating = stored.value.after(mu, sigma, ranks, seat)
            old_place, place = _place(name, stored.value), _place(name, rating)
            writes += [stored.put(rating), overwrite(place, replace(rating, curve=()))]
            if stored.value.games and old_place != place:
                writes.append(Delete(old_place))
        return writes


def _estimates(ratings: Mapping[int, Rating], ranks: Ranks) -> dict[int, tuple[float, float]]:
    """The new mu and sigma of these seats, from their order of finish. One seat alone has none."""
    if len(ratings) < 2:
        return {}
    from openskill.models import PlackettLuce  # Slow to import, and most calls settle nothing.

    model = PlackettLuce()
    rated = model.rate(
        [[model.rating(rating.mu, rating.sigma)] for rating in ratings.values()],
        ranks=[float(ranks[seat] - 1) for seat in ratings],
    )
    return {seat: (estimate.mu, estimate.sigma) for seat, [estimate] in zip(ratings, rated, strict=True)}


def _place(game: str, rating: Rating) -> Key:
    return keys.leaderboard_place(game, rating.score, rating.bot_id)
