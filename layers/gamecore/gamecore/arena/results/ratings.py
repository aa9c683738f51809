"""Each bot's rating in each game, and the leaderboards."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from gamecore.arena.accounts.bots import Bot
from gamecore.arena.context import Context
from gamecore.arena.play.effort import left_without_playing
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored, overwrite
from gamecore.kit.outcome import Ranks
from gamecore.referee.game import Game
from gamecore.referee.updates import Ending
from gamecore.store.base import Delete, Expect, Key, Write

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

    def after(self, mu: float, sigma: float, ranks: Ranks, seat: int, count: int = 1) -> "Rating":
        """A win is first place alone, and a draw is first place shared. A `count` of -1 takes the game off."""
        is_first, is_alone = ranks[seat] == 1, ranks.count(1) == 1
        rating = replace(
            self,
            mu=mu,
            sigma=sigma,
            wins=self.wins + count * (is_first and is_alone),
            draws=self.draws + count * (is_first and not is_alone),
            losses=self.losses + count * (not is_first),
        )
        stride = 1 << (self.games // _CURVE_POINTS).bit_length()
        kept = (point for point in self.curve if (point[0] - 1) % stride == 0 and point[0] < rating.games)
        return replace(rating, curve=(*kept, (rating.games, round(rating.score, 2))))


class Change(NamedTuple):
    """What a game added to one seat's rating, in the terms in which a normal distribution's evidence adds up.

    So it can come off again after later games, and it then weighs as little as they have left it.
    """

    seat: int
    precision: float  # 1 / sigma**2
    weighted_mu: float  # mu / sigma**2

    @classmethod
    def between(cls, seat: int, old: Rating, mu: float, sigma: float) -> "Change":
        return cls(seat, sigma**-2 - old.sigma**-2, mu / sigma**2 - old.mu / old.sigma**2)

    def applied(self, rating: Rating, ranks: Ranks, count: int) -> Rating:
        # openskill lets sigma drift up, so taking many games off could otherwise leave less than no evidence.
        precision = max(rating.sigma**-2 + count * self.precision, Rating.sigma**-2)
        mu = rating.mu + count * (self.weighted_mu - self.precision * rating.mu) / precision
        return rating.after(mu, precision**-0.5, ranks, self.seat, count)


@dataclass(frozen=True)
class RatingChanges:
    """Kept for a tournament's game, as the host may yet rule it out."""

    changes: tuple[Change, ...]
    counts: bool = True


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
        for leaver in absent:
            # Nor does one such seat gain from another, so each loses as if it had come last.
            as_last = tuple(len(ranks) + 1 if seat == leaver else ranks[seat] for seat in seats)
            mu, _ = _estimates({seat: before[seat].value for seat in seats}, as_last)[leaver]
            # Such a game shows nothing of the one who left, and a smaller sigma could make up for its loss.
            estimates[leaver] = mu, before[leaver].value.sigma
        # A rating that stays is written as it is, since the others' new ones rest on it.
        unmoved = (stored for seat, stored in enumerate(before) if seat not in estimates)
        writes: list[Write] = [
            each.delete() if each.version is Expect.ABSENT else each.put(each.value) for each in unmoved
        ]
        changes = []
        for seat, (mu, sigma) in sorted(estimates.items()):
            stored = before[seat]
            writes += _rewrite(name, stored, stored.value.after(mu, sigma, ranks, seat))
            changes.append(Change.between(seat, stored.value, mu, sigma))
        if game.terms.tournament_id:
            key = keys.rating_changes(game.terms.tournament_id, game.id)
            writes.append(overwrite(key, RatingChanges(tuple(changes))))
        return writes

    def after_ruling(self, game: Game, *, counts: bool) -> list[Write]:
        """The writes that take a settled tournament game off its bots' ratings, or put it back, where that is due."""
        assert game.terms.tournament_id
        kept = self._db.get(RatingChanges, keys.rating_changes(game.terms.tournament_id, game.id))
        if kept is None or kept.value.counts == counts:
            return []
        assert game.ending
        name = game.state.game
        writes: list[Write] = [kept.put(replace(kept.value, counts=counts))]
        for change in kept.value.changes:
            bot_id = game.seats[change.seat].name
            stored = self._db.get_or(Rating(bot_id), keys.rating(bot_id, name))
            writes += _rewrite(name, stored, change.applied(stored.value, game.ending.ranks, 1 if counts else -1))
        return writes


def _rewrite(game: str, stored: Stored[Rating], rating: Rating) -> list[Write]:
    old_place, place = _place(game, stored.value), _place(game, rating)
    if not rating.games:
        return [stored.delete(), Delete(old_place)]
    moved = [Delete(old_place)] if stored.value.games and old_place != place else []
    return [stored.put(rating), overwrite(place, replace(rating, curve=())), *moved]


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
