"""`croupier new-game`: write the package of a game of the host's own."""

from typing import Annotated

import typer

from croupier.invocation import own_command

app = typer.Typer()


@app.command()
def new_game(name: Annotated[str, typer.Argument(metavar="NAME", help="In lower case, like high_card.")]) -> None:
    """Write a small, working game to the folder NAME, to make into one of your own."""
    from croupier.game_template.package import install_command, write_package

    write_package(name)
    typer.echo(
        f"Wrote {name}/. Its rules are in {name}/src/{name}/state.py.\n"
        "Install it into the Python that runs Croupier, check it, and watch it:\n"
        f"    {install_command(name)}\n"
        f"    {own_command()} check-game {name}\n"
        f"    {own_command()} demo --game {name}"
    )
