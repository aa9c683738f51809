"""What anyone may see of games. This is the one place that decides what is still secret."""

from functools import partial
from typing import TYPE_CHECKING

from gamecore.arena.context import Context
from gamecore.arena.play.deadlines import Deadlines
from gamecore.arena.play.game_store import GameStore
from gamecore.arena.play.listings import Listings
from gamecore.arena.refusals import StillRunning
from gamecore.arena.tournaments.model import Team, Tournament
from gamecore.arena.tournaments.tournaments import Tournaments
from gamecore.referee.game import Game
from gamecore.referee.listing import Listing
from gamecore.referee.summary import ListedGame, summary_fields

if TYPE_CHECKING:  # Their models are slow to import, and a move's cold start needs none of them.
    from gamecore.referee.frames import FramesPage
    from gamecore.referee.record import Record

# Raises of one chip can make a game of any length, and Lambda returns at most 6 MB.
MOVES_PER_REPLY = 10_000
FRAMES_PER_PAGE = 100
FRAMES_WITH_ODDS = 20  # Each can take some hundredths of a second.


class Spectators:
    def __init__(
        self, context: Context, games: GameStore, deadlines: Deadlines, listings: Listings, tournaments: Tournaments
    ) -> None:
        self._clock = context.clock
        self._games = games
        self._deadlines = deadlines
        self._listings = listings
        self._tournaments = tournaments

    def record(self, game_id: int, moves_from: int = 0) -> "Record":
        """With as many of an ended game's moves as one reply holds."""
        from gamecore.referee.record import record_of

        game = self._deadlines.current(game_id).value
        tournament = self._tournament(game.terms.tournament_id)
        record = self._ended_record(game, tournament, moves_from) if game.ending else record_of(game, ())
        return record.model_copy(update=_team_fields(Listing.of(game), tournament))

    def _ended_record(self, game: Game, tournament: Tournament | None, moves_from: int) -> "Record":
        from gamecore.referee.record import ended_record, hash_of_played

        history, hash_of = self._games.history(game), partial(hash_of_played, game)
        sealed, voided = self._is_sealed(tournament), tournament is not None and game.id in tournament.voided
        moves = history.moves(moves_from, MOVES_PER_REPLY)
        hashed = hash_of(moves) if len(moves) == game.move_count else self._games.moves_hash(game, hash_of)
        deals = history.ended_deals(revealed=not sealed)
        return ended_record(game, moves, hashed, deals, sealed=sealed, voided=voided)

    def frames(self, game_id: int, first: int = 0, *, with_odds: bool = False) -> "FramesPage":
        from gamecore.referee.frames import frames_of

        game = self._deadlines.current(game_id).value
        if not game.ending:
            raise StillRunning("That game is still running, and has no frames until it ends. Its record has the table.")
        sealed = self._is_sealed(self._tournament(game.terms.tournament_id))
        steps, total = self._games.history(game).steps(first, FRAMES_WITH_ODDS if with_odds else FRAMES_PER_PAGE)
        return frames_of(game, steps, first, total, sealed=sealed, with_odds=with_odds)

    def running(self, bot_id: str | None, limit: int, after: str | None = None) -> tuple[list[ListedGame], str | None]:
        """As `ended`, by when they started."""
        return self._listed(*self._listings.running(bot_id, limit, after))

    def ended(self, bot_id: str | None, limit: int, after: str | None = None) -> tuple[list[ListedGame], str | None]:
        """One bot's or everyone's, latest first, and the `after` of the next page if there is one."""
        return self._listed(*self._listings.ended(bot_id, limit, after))

    def _listed(self, listings: list[Listing], after: str | None) -> tuple[list[ListedGame], str | None]:
        """Each tournament is read once, however many of the games are its."""
        ids = {listing.tournament_id for listing in listings}
        tournaments = {each: self._tournament(each) for each in ids}
        fields = (summary_fields(each) | _team_fields(each, tournaments[each.tournament_id]) for each in listings)
        return list(map(ListedGame.model_validate, fields)), after

    def _tournament(self, tournament_id: str | None) -> Tournament | None:
        return self._tournaments.get(tournament_id) if tournament_id else None

    def _is_sealed(self, tournament: Tournament | None) -> bool:
        """Until a tournament closes, its seeds and what was never shown are kept from the players' rivals."""
        return tournament is not None and not tournament.has_closed(self._clock.now())


def _team_fields(listing: Listing, tournament: Tournament | None) -> dict[str, object]:
    if tournament is None:
        return {}
    names = [name for name, _ in listing.players]
    # A baseline has all seats but one. In fewer, the same house bot is only standing in.
    filling = {name for name in names if names.count(name) >= len(names) - 1}
    by_bot = {team.bot_id: team for team in tournament.teams if not team.baseline or team.bot_id in filling}
    teams = [by_bot.get(name) or Team(name) for name in names]
    return {
        "teams": [team.name for team in teams],
        "disqualified": [seat for seat, team in enumerate(teams) if team.disqualified],
    }
