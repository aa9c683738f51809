"""`croupier match`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from croupier.bot_argument import BOT_HELP

app = typer.Typer()

_BOT = f"{BOT_HELP} Or housebot-practise or housebot-competition."


@app.command()
def match(
    bots: Annotated[list[str], typer.Argument(metavar="A B [C]...", help=f"Of two, A's score is shown. {_BOT}")],
    game: Annotated[str | None, typer.Option(help="Needed unless a bot's file or --style names the game.")] = None,
    style: Annotated[int | None, typer.Option(metavar="ID", help="By default, the game's free style.")] = None,
    styles: Annotated[Path | None, typer.Option(metavar="FILE", help="A TOML file of more styles.")] = None,
    seats: Annotated[
        int | None,
        typer.Option(metavar="N", help="At each table, in place of the style's. The bots rotate through them."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=1_000_000,
            help="For each pairing, or each bot at a larger table. By default 40 to 200, by game.",
        ),
    ] = None,
    until_clear: Annotated[
        bool, typer.Option("--until-clear", help="Stop as soon as there is a verdict. --games is then the most.")
    ] = False,
    margin: Annotated[
        str | None,
        typer.Option(
            metavar="M", help='Also accept "no better by M": a score like 5%, or big blinds per 100 if chips decide.'
        ),
    ] = None,
    gauntlet: Annotated[bool, typer.Option("--gauntlet", help="Play only the first bot against each.")] = False,
    sweep: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=X,Y,Z", help="A version of the first Python bot for each value of its option."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=64, help="Games at once. By default one a core, up to 8.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same games.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each game's record here, or resume.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
) -> None:
    """Play bots against each other with no server, and say which is stronger."""
    from croupier.match.report import report
    from croupier.match.run import INTERRUPTED, run_match
    from croupier.text import printable

    save = save and Path(os.path.expanduser(save))  # A shell leaves the tilde in --save=~/games.  # noqa: PTH111
    summary = run_match(
        *bots,
        sweeps=sweep or (),
        gauntlet=gauntlet,
        game=game,
        style_id=style,
        styles_file=styles,
        seats=seats,
        games=games,
        until_clear=until_clear,
        margin=margin,
        jobs=jobs,
        seed=seed,
        folder=save,
        every_fault=as_json,
    )
    if as_json:
        print(summary.model_dump_json(ensure_ascii=True))
    else:
        for line in report(summary, save):
            print(printable(line))
    if summary.stopped:
        raise typer.Exit(130 if summary.stopped == INTERRUPTED else 1)
