"""Checking a game of hand-ins against what its tournament published."""

from gamecore.arena.tournaments.formats.bracket import MOST_DECIDERS
from gamecore.arena.tournaments.model import STAND_IN_BOT
from gamecore.arena.tournaments.seeds import game_seed
from gamecore.errors import CroupierError
from gamecore.kit.chance import seed_hash
from gamecore.kit.outcome import points_of
from gamecore.protocols.public.tables import GameAtTable, Table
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
    frozen = {name: row.sha256 for name, row in by_bot.items()} | ({STAND_IN_BOT: None} if tournament.tables else {})
    if [frozen[name] for name in record.players if name in frozen] != record.versions:
        raise Mismatch(record, f"Its Players and Versions are not those that {tournament.tournament_id} froze.")
    if tournament.tables:
        _check_at_table(record, tournament, master_seed)
        return
    rows = [by_bot[name] for name in record.players]
    for seat, (row, opponent) in enumerate(zip(rows, reversed(rows), strict=True)):
        pairing = [game for game in row.games if game.opponent == opponent.number]
        numbers = _possible_numbers(record, pairing, tournament)
        if record.seed not in {game_seed(master_seed, (row.number, opponent.number), number) for number in numbers}:
            raise _wrong_seed(record, tournament)
        listed = [game.points for game in pairing if game.game_id == record.game_id and game.status == "PLAYED"]
        if record.ranks and listed and listed != [points_of(tuple(record.ranks), seat)]:
            raise Mismatch(record, f"The standings give seat {seat} the wrong points for it.")


def _wrong_seed(record: EndedRecord, tournament: TournamentStandings) -> Mismatch:
    return Mismatch(record, f"Its Seed is not the one that {tournament.tournament_id}'s master seed gives it.")


def _check_at_table(record: EndedRecord, tournament: TournamentStandings, master_seed: str) -> None:
    seats = range(tournament.seats)
    tables = enumerate(tournament.tables or ())
    seeds = {game_seed(master_seed, seats, index * len(seats)): table for index, table in tables}
    table = seeds.get(record.seed or "")
    if table is None or not (record.voided or record.game_id in table.game_ids):
        raise _wrong_seed(record, tournament)
    bots = {row.number: row.bot_id for row in tournament.standings}
    drawn = [None if team is None else bots.get(team) for team in table.teams]
    listed = {turn: game for turn, game in enumerate(table.games) if game.game_id == record.game_id}

    def is_seated_as(turn: int) -> bool:
        """A game that no longer counts may have had the stand-in for any team."""
        teams = listed[turn].teams if listed else [None] * len(seats)
        expected = zip(record.players, drawn[turn:] + drawn[:turn], teams, strict=True)
        return all(name == bot or (team is None and name == STAND_IN_BOT) for name, bot, team in expected)

    if not any(map(is_seated_as, listed or seats)):
        raise Mismatch(record, f"Its Players are not in the seats that table {table.number} gives them.")
    for game in listed.values():
        _check_points(record, game, table)


def _check_points(record: EndedRecord, game: GameAtTable, table: Table) -> None:
    if record.ranks:
        counted = [seat for seat, team in enumerate(game.teams) if team is not None]
        ranks = tuple(record.ranks[seat] for seat in counted)
        for index, seat in enumerate(counted):
            if game.teams[seat] != table.baseline and game.points[seat] != points_of(ranks, index):
                raise Mismatch(record, f"The standings give seat {seat} the wrong points for it.")


def _possible_numbers(record: EndedRecord, pairing: list[PairingGame], tournament: TournamentStandings) -> list[int]:
    """Among its two teams' games. A voided game has lost its place, and so may have had any."""
    bracket = tournament.bracket
    if record.voided:
        return list(range(tournament.games_per_pairing + (MOST_DECIDERS if bracket else 0)))
    set_aside = [game.number for game in bracket.set_aside if game.game_id == record.game_id] if bracket else []
    return set_aside or [number for number, game in enumerate(pairing) if game.game_id == record.game_id]
