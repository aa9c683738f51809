"""`croupier verify`: check that games were dealt and played as their records say."""

from typing import TYPE_CHECKING, Annotated

import typer

from croupier.server_url import DEFAULT_SERVER, ServerOption
from gamecore.errors import CroupierError

if TYPE_CHECKING:
    from gamecore.protocols.public.tournaments import TournamentStandings

app = typer.Typer()


@app.command()
def verify(
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="Ids, records' URLs, saved files or folders.")
    ] = None,
    server: ServerOption = DEFAULT_SERVER,
    tournament: Annotated[str | None, typer.Option(metavar="ID", help="Every game of this tournament.")] = None,
) -> None:
    """Check each game's seed against its hash, deal again and replay. Exits with 1 unless every game is verified.

    A server's game of hand-ins is also checked against its tournament's master seed.
    """
    from functools import cache

    from croupier.records.master_seeds import check_against_tournament, master_seed_of
    from croupier.records.sources import find_records, find_tournament, game_ids_of, game_on_server
    from croupier.records.verifying import verify_record
    from croupier.text import counted

    if not (games or tournament):
        raise CroupierError("Say what to verify: a game's id, its record's URL, a saved file, or --tournament ID.")
    tournament_at = cache(find_tournament)
    whole = tournament_at(server, tournament) if tournament else None
    if whole and whole.hand_ins:
        master_seed_of(whole)
    failed = False
    for source in *(games or ()), *(game_ids_of(whole) if whole else ()):
        served = game_on_server(source, server)
        for record in find_records([source], server):
            origin = ""
            try:
                ended = verify_record(record)
                if whole and whole.hand_ins and source not in (games or ()):
                    check_against_tournament(ended, whole)
                elif ended.versions and served:
                    own = tournament_at(served.server, ended.tournament_id or "")
                    check_against_tournament(ended, own)
                    origin = f" Its seed comes from {_master_seed_in_words(own)}."
                elif ended.versions:
                    origin = " To check it against the master seed too, verify it by its id."
            except CroupierError as error:
                failed = True
                typer.echo(error, err=True)
            else:
                moves = counted(ended.move_count, "move")
                typer.echo(
                    f"Game {ended.game_id} is verified: {moves} replayed, with SeedHash {ended.seed_hash}.{origin}"
                )
    if whole and not game_ids_of(whole):
        raise CroupierError(f"No game of {whole.tournament_id} has been played, so there is nothing to verify.")
    if whole and whole.hand_ins and not failed:
        typer.echo(f"The seeds of all {len(game_ids_of(whole)):,} games come from {_master_seed_in_words(whole)}.")
    raise typer.Exit(int(failed))


def _master_seed_in_words(tournament: "TournamentStandings") -> str:
    assert tournament.hand_ins
    return f"the master seed of {tournament.tournament_id}, with MasterSeedHash {tournament.hand_ins.master_seed_hash}"
