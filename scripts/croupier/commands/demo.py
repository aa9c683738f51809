"""`croupier demo`."""

from typing import Annotated

import typer

from gamecore.catalog import GAMES, game_named

app = typer.Typer()


@app.command()
def demo(
    game: Annotated[str | None, typer.Option(metavar="NAME", help="Any game that `croupier new` takes.")] = None,
) -> None:
    """Watch two bots play a short game on a throwaway server."""
    from croupier.demo.show import run_demo

    run_demo(game_named(game or next(iter(GAMES))))
