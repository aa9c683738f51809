"""The `croupier` command."""

import sys

import typer

from gamecore.catalog import broken_games
from gamecore.errors import CroupierError

from .commands import admin, demo, export, match, new, play, register, replay, serve, verify

app = typer.Typer(
    help="An arena where programs play card, dice and board games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _group() -> None:
    for line in broken_games().values():
        typer.echo(f"croupier: {line}", err=True)


for command in (demo, serve, new, match, register, play, replay, verify, export, admin):  # As a newcomer meets them.
    app.add_typer(command.app)


def main() -> None:
    try:
        app(prog_name="croupier")
    except CroupierError as error:
        sys.exit(f"croupier: {error}")
