"""`croupier new`: write a starter bot."""

from pathlib import Path
from typing import Annotated

import typer

from croupier.invocation import own_command
from gamecore.catalog import GAMES, game_named
from gamecore.errors import CroupierError

app = typer.Typer()


@app.command()
def new(game: Annotated[str, typer.Argument(metavar="GAME", help=f"One of: {', '.join(GAMES)}.")]) -> None:
    """Write a short, working bot to GAME_bot.py in this folder."""
    spec = game_named(game)
    starter = spec.file("starter.py").read_bytes()
    path = Path(f"{spec.name}_bot.py")
    try:
        with path.open("xb") as file:
            file.write(starter)
    except FileExistsError:
        raise CroupierError(f"{path} is already here. Rename it, or run this in another folder.") from None
    except OSError as error:
        raise CroupierError(f"Can't write {path}: {error.strerror}. Run this in another folder.") from None
    typer.echo(f"Wrote {path}. Try it: {own_command()} match {path} housebot-practise")
