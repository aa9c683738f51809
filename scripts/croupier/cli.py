"""The `croupier` command."""

import gc
import sys

import typer

from gamecore.catalog import broken_games
from gamecore.errors import CroupierError

from .commands import (
    admin,
    check_game,
    contest,
    demo,
    export,
    match,
    new,
    new_game,
    play,
    register,
    replay,
    review,
    serve,
    submit,
    verify,
)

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


# As a newcomer meets them.
for command in (
    demo,
    serve,
    new,
    match,
    register,
    play,
    submit,
    replay,
    review,
    verify,
    export,
    contest,
    admin,
    new_game,
    check_game,
):
    app.add_typer(command.app)


def main() -> None:
    gc.set_threshold(20_000)  # Importing makes many objects, and next to no garbage.
    try:
        app(prog_name="croupier")
    except CroupierError as error:
        sys.exit(1 if str(error) in broken_games().values() else f"croupier: {error}")  # That line has been shown.
