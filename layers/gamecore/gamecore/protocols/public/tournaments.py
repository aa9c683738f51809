"""Tournaments and their standings."""

from collections import Counter
from typing import TYPE_CHECKING, Any, Literal

from gamecore.arena.tournaments.formats import format_of
from gamecore.arena.tournaments.model import KNOCKOUT, NO_CLOSE, Tournament
from gamecore.arena.tournaments.standings import DECIMALS, Standing, are_final
from gamecore.clock import timestamp
from gamecore.kit.wire import PascalModel

from .brackets import Bracket, bracket_of
from .paging import Page, PagedLookup
from .routes import Lookup
from .tables import Table, tables_of

if TYPE_CHECKING:
    from gamecore.arena.arena import Arena


class ListTournaments(PagedLookup):
    """List tournaments, in order of id."""


class GetTournament(Lookup):
    """Get a tournament's terms, standings and every game."""

    id: str
    """The tournament's id, in any letter case."""


class HandInTerms(PascalModel):
    """Of a tournament that the arena plays itself."""

    starts_at: str
    has_started: bool
    """Its teams and their versions are then fixed."""
    master_seed_hash: str
    """SHA-256 of the master seed's bytes, in hex."""
    master_seed: str | None
    """32 bytes, in hex, once the tournament has ended. Every game's seed comes from it."""
    ladder_id: str | None
    """If it is a round of a ladder."""


class TournamentTerms(PascalModel):
    tournament_id: str
    name: str
    format: str
    """ROUND_ROBIN or KNOCKOUT."""
    game: str
    game_style_id: int
    seats: int
    rules: dict[str, Any]
    move_time: int
    """In milliseconds."""
    time_bank: int
    """In milliseconds, for each seat in each game."""
    games_per_pairing: int
    rank_by: Literal["POINTS", "CHIPS"]
    walkover_chips: int | None
    """If it ranks by chips, what an awarded win counts for. An awarded loss costs at least as much."""
    team_count: int
    """Without the baselines."""
    open_places: int
    """How many more users may enter without being on the roster."""
    status: Literal["OPEN", "CLOSED"]
    created_at: str
    starts_at: str
    """No game starts before it."""
    has_started: bool
    closes_at: str | None
    """Null for a tournament of hand-ins that has no close, until it ends."""
    hand_ins: HandInTerms | None


class TournamentsPage(Page):
    tournaments: list[TournamentTerms]


class PairingGame(PascalModel):
    """One game of a pairing, from one team's side."""

    opponent: int
    """The other team's Number."""
    status: Literal["UNPLAYED", "RUNNING", "PLAYED", "AWARDED"]
    """AWARDED: scored by the rules for the close or for a disqualification, whatever was played."""
    game_id: int | None
    points: float | None
    chips: int | None
    """What it counts for, if the tournament ranks by chips. Null from a baseline's side."""


class TeamStanding(PascalModel):
    """A team's totals leave out its games against baselines, which are among its Games."""

    rank: int | None
    """Shared by teams that the tie-breaks don't part. Null for a baseline."""
    number: int
    """The team's place in the roster, from 0."""
    team: str
    bot_id: str | None
    """Null until the team turns up."""
    version: int | None
    """The number of the hand-in that plays for it. A team that starts without one loses its games."""
    sha256: str | None
    """Of that version's zip."""
    disqualified: bool
    baseline: bool
    """Every team plays it, and it comes after them all."""
    chips: int | None
    """Of a team, if the tournament ranks by them."""
    points: float
    """PlayedPoints plus AwardedPoints."""
    played_points: float
    """From games that were played."""
    awarded_points: float
    """From games that were awarded, at the close or by a disqualification."""
    wins: int
    """With more than two seats, the games in which it came first of the teams, alone."""
    draws: int
    losses: int
    """Likewise, those in which it came last. Draws are all the others."""
    head_to_head: float
    sonneborn_berger: float
    games: list[PairingGame]
    """With more than two seats, only those against baselines. Tables has them all."""


class TournamentStandings(TournamentTerms):
    final: bool
    """Whether every game is played or awarded, and no place is left open."""
    voided: list[int]
    """The games that the host struck off."""
    standings: list[TeamStanding]
    bracket: Bracket | None
    """Of a knock-out."""
    tables: list[Table] | None
    """Null unless it has more than two seats, and empty until the start."""
    ready: list[str] | None
    """Until the start: the teams whose bots are waiting, or for hand-ins, those that have a good version."""


def terms_of(tournament: Tournament, now: int) -> TournamentTerms:
    return TournamentTerms.model_validate(_terms(tournament, now))


def standings_of(arena: "Arena", tournament_id: str) -> TournamentStandings:
    (tournament, teams), now = arena.tournaments.with_progress(tournament_id), arena.clock.now()
    rows = format_of(tournament).standings(tournament, teams, now)
    is_to_start = not (tournament.has_started(now) or tournament.has_closed(now))
    # From plain values in one call, as there are up to 20,000 games to build.
    return TournamentStandings.model_validate(
        _terms(tournament, now)
        | {
            "final": are_final(tournament, rows, now),
            "voided": tournament.voided,
            "standings": [_standing(tournament, row) for row in rows],
            "bracket": bracket_of(tournament, teams, now) if tournament.format == KNOCKOUT else None,
            "tables": tables_of(tournament, teams, now) if tournament.has_tables else None,
            "ready": [team.name for team in arena.director.ready_teams(tournament)] if is_to_start else None,
        }
    )


def _terms(tournament: Tournament, now: int) -> dict[str, object]:
    style, contest = tournament.style, tournament.contest
    return {
        "tournament_id": tournament.id,
        "name": tournament.name,
        "format": tournament.format.upper(),
        "game": style.game,
        "game_style_id": style.id,
        "seats": style.seats,
        "rules": style.rules,
        "move_time": style.move_time_ms,
        "time_bank": tournament.time_bank_ms,
        "games_per_pairing": tournament.games_per_pairing,
        "rank_by": tournament.rank_by.upper(),
        "walkover_chips": tournament.walkover_chips if tournament.rank_by == "chips" else None,
        "team_count": len(tournament.ranked),
        "open_places": tournament.open_places,
        "status": "CLOSED" if tournament.has_closed(now) else "OPEN",
        "created_at": timestamp(tournament.created_at),
        "starts_at": timestamp(max(tournament.starts_at, tournament.created_at)),
        "has_started": tournament.has_started(now),
        "closes_at": None if tournament.ends_at == NO_CLOSE else timestamp(tournament.ends_at),
        "hand_ins": contest
        and {
            "starts_at": timestamp(tournament.starts_at),
            "has_started": contest.has_started,
            "master_seed_hash": contest.master_seed_hash,
            "master_seed": contest.master_seed,
            "ladder_id": contest.round and contest.round.ladder_id,
        },
    }


def _standing(tournament: Tournament, row: Standing) -> dict[str, object]:
    team = tournament.teams[row.team]
    counted = (each for each in row.results if each.opponent is None or not tournament.teams[each.opponent].baseline)
    scores = Counter(result.points for result in counted)
    return {
        "rank": row.rank,
        "number": row.team,
        "team": team.name,
        "bot_id": team.bot_id,
        "version": team.version and team.version.number,
        "sha256": team.version and team.version.sha256,
        "disqualified": team.disqualified,
        "baseline": team.baseline,
        "chips": row.chips,
        "points": row.points,
        "played_points": round(row.points - row.awarded_points, DECIMALS),
        "awarded_points": row.awarded_points,
        "wins": scores[1],
        "draws": scores.total() - scores[1] - scores[0] - scores[None],
        "losses": scores[0],
        "head_to_head": row.head_to_head,
        "sonneborn_berger": row.sonneborn_berger,
        "games": [
            {"Opponent": opponent, "Status": status.upper(), "GameId": game_id, "Points": points, "Chips": chips}
            for opponent, status, game_id, points, chips in row.results
            if opponent is not None
        ],
    }
