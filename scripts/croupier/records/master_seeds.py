"""Checking a game of hand-ins against what its tournament published."""

from gamecore.arena.tournaments.formats.bracket import MOST_DECIDERS
from gamecore.arena.tournaments.seeds import game_seed
from gamecore.errors import CroupierError
from gamecore.kit.chance import seed_hash
from gamecore.kit.outcome import points_of
from gamecore.protocols.public.tournaments import PairingGame, TournamentStandings
from gamecore.referee.record import EndedRecord

from .replaying import Mismatch


def master_seed_of(tournament: TournamentStandings) -> str:
    """Raises CroupierError unless it is the one whose hash was published."""
    terms, name = tournament.hand_ins, tournament.tournament_id
    if not (terms and terms.master_seed):
        raise CroupierError(f"The tournament {name} has published no master seed. It does so when it ends.")
    if seed_hash(terms.master_seed) != terms.master_seed_hash:
        raise CroupierError(f"The SHA-256 of {name}'s MasterSeed is not its MasterSeedHash.")
    return terms.master_seed


def check_against_tournament(record: EndedRecord, tournament: TournamentStandings) -> None:
    """Its seed, its versions and its points. Raises CroupierError."""
    master_seed, by_bot = master_seed_of(tournament), {row.bot_id: row for row in tournament.standings}
    rows = [by_bot[name] for name in record.players if name in by_bot]
    if [row.sha256 for row in rows] != record.versions:
        raise Mismatch(record, f"Its Players and Versions are not those that {tournament.tournament_id} froze.")
    for seat, (row, opponent) in enumerate(zip(rows, reversed(rows), strict=True)):
        pairing = [game for game in row.games if game.opponent == opponent.number]
        numbers = _possible_numbers(record, pairing, tournament)
        if record.seed not in {game_seed(master_seed, (row.number, opponent.number), number) for number in numbers}:
            raise Mismatch(record, f"Its Seed is not the one that {tournament.tournament_id}'s master seed gives it.")
        listed = [game.points for game in pairing if game.game_id == record.game_id and game.status == "PLAYED"]
        if record.ranks and listed and listed != [points_of(tuple(record.ranks), seat)]:
            raise Mismatch(record, f"The standings give seat {seat} the wrong points for it.")


def _possible_numbers(record: EndedRecord, pairing: list[PairingGame], tournament: TournamentStandings) -> list[int]:
    """Among its two teams' games. A voided game has lost its place, and so may have had any."""
    bracket = tournament.bracket
    if record.voided:
        return list(range(tournament.games_per_pairing + (MOST_DECIDERS if bracket else 0)))
    set_aside = [game.number for game in bracket.set_aside if game.game_id == record.game_id] if bracket else []
    return set_aside or [number for number, game in enumerate(pairing) if game.game_id == record.game_id]
