"""`croupier check-game`: try a game against the promises that every game keeps."""

import textwrap
from typing import Annotated

import typer

from croupier.text import counted
from gamecore.catalog import game_named
from gamecore.errors import CroupierError

app = typer.Typer()


@app.command()
def check_game(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A game that is installed.")],
    games: Annotated[int, typer.Option(min=1, max=10_000, metavar="N", help="Play at least N random games.")] = 40,
) -> None:
    """Check that a game keeps its secrets, and every other promise that the built-in games keep."""
    from gamecore.kit.conformance import Trial, each_promise

    spec = game_named(name)
    trial, broken = Trial(spec, range(games)), 0
    for promise, fault in each_promise(trial):
        typer.echo(f"BROKEN  {promise}\n{textwrap.indent(fault, ' ' * 8)}" if fault else f"kept    {promise}")
        broken += bool(fault)
    if broken:
        raise CroupierError(f"{spec.name} breaks {counted(broken, 'promise')}.")
    typer.echo(f"{spec.name} kept every promise in {counted(len(trial.games), 'game')}.")
