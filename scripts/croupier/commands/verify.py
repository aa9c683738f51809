"""`croupier verify`: check that games were dealt and played as their records say."""

from typing import Annotated

import typer

from croupier.server_url import DEFAULT_SERVER, ServerOption
from gamecore.errors import CroupierError

app = typer.Typer()


@app.command()
def verify(
    games: Annotated[list[str], typer.Argument(metavar="GAME...", help="Ids, records' URLs, saved files or folders.")],
    server: ServerOption = DEFAULT_SERVER,
) -> None:
    """Check each game's seed against its hash, deal again and replay. Exits with 1 unless every game is verified."""
    from croupier.records.sources import find_records
    from croupier.records.verifying import verify_record
    from croupier.text import counted

    failed = False
    for record in find_records(games, server):
        try:
            ended = verify_record(record)
        except CroupierError as error:
            failed = True
            typer.echo(error, err=True)
        else:
            moves = counted(ended.move_count, "move")
            typer.echo(f"Game {ended.game_id} is verified: {moves} replayed, with SeedHash {ended.seed_hash}.")
    raise typer.Exit(int(failed))
