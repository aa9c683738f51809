"""`croupier match`."""

from pathlib import Path
from typing import Annotated

import typer

from croupier.bot_argument import BOT_HELP

app = typer.Typer()

_BOT = f"{BOT_HELP} Or housebot-practise or housebot-competition."


@app.command()
def match(
    a: Annotated[str, typer.Argument(metavar="A", help=f"The bot whose score is shown. {_BOT}")],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponent, named in the same way.")],
    game: Annotated[str | None, typer.Option(help="Needed unless a bot's file or --style names the game.")] = None,
    style: Annotated[int | None, typer.Option(metavar="ID", help="By default, the game's free style.")] = None,
    styles: Annotated[Path | None, typer.Option(metavar="FILE", help="A TOML file of more styles.")] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=1_000_000, help="By default 40 to 200, by game.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=64, help="Games at once. By default one a core, up to 8.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same games.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each game's record in this folder.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
) -> None:
    """Play two bots against each other with no server, and say which is stronger."""
    from croupier.match.report import report
    from croupier.match.run import INTERRUPTED, run_match
    from croupier.text import printable

    summary = run_match(
        a,
        b,
        game=game,
        style_id=style,
        styles_file=styles,
        games=games,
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
