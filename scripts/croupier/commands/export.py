"""`croupier export`: save records as JSON Lines, or Hold'em deals as PHH."""

from collections import Counter
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from croupier.server_url import DEFAULT_SERVER, ServerOption
from gamecore.errors import CroupierError

app = typer.Typer()


class Format(StrEnum):
    JSONL = "jsonl"
    PHH = "phh"


@app.command()
def export(
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="Ids, records' URLs, saved files or folders.")
    ] = None,
    server: ServerOption = DEFAULT_SERVER,
    bot: Annotated[str | None, typer.Option(metavar="NAME", help="Every game that this bot has finished.")] = None,
    tournament: Annotated[
        str | None, typer.Option(metavar="ID", help="Every finished game of this tournament, but for the voided.")
    ] = None,
    format: Annotated[
        Format | None, typer.Option(case_sensitive=False, help="jsonl, unless --output ends in .phh or .phhs.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Instead of standard output.")
    ] = None,
) -> None:
    """Write games as JSON Lines, or Hold'em deals as Poker Hand History (PHH)."""
    from croupier.records.exporting import json_lines, once_each, phh_tables, write
    from croupier.records.sources import find_records, find_tournament, game_ids_of

    if not games and bot is None and tournament is None:
        raise CroupierError("Name what to export: games' ids, URLs or files, --bot NAME or --tournament ID.")
    if tournament is not None:
        if bot is not None:
            raise CroupierError("Give --bot or --tournament, not both.")
        games = [*(games or ()), *game_ids_of(find_tournament(server, tournament), running=False)]
    is_phh = format == Format.PHH if format else output is not None and output.suffix.lower() in (".phh", ".phhs")
    records, left_out = once_each(find_records(games or (), server, bot)), Counter[str]()
    pieces = phh_tables(records, left_out) if is_phh else json_lines(records)
    first = next(pieces, None)
    if first is not None:
        write(chain([first], pieces), output)
    causes = "; ".join(f"{cause}: {count:,}" for cause, count in left_out.items())
    note = f"Left out {causes}. --format jsonl keeps everything." if left_out else "No game or deal has ended yet."
    if first is None:
        raise CroupierError(f"There is nothing to export. {note}")
    if left_out:
        typer.echo(note, err=True)
