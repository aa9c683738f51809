"""`croupier replay`: show a game, or put a bot back at one of its moves."""

from typing import Annotated

import typer

from croupier.bot_argument import BOT_HELP
from croupier.server_url import DEFAULT_SERVER, ServerOption
from gamecore.errors import CroupierError

app = typer.Typer()


@app.command()
def replay(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game's id, its record's URL, or a saved file.")],
    server: ServerOption = DEFAULT_SERVER,
    game_id: Annotated[int | None, typer.Option("--id", metavar="ID", help="Which game, of a file of several.")] = None,
    deal: Annotated[int | None, typer.Option("--deal", "--round", metavar="N", help="Show only this one.")] = None,
    bot: Annotated[str | None, typer.Option("--bot", metavar="BOT", help=f"Play it up to --move. {BOT_HELP}")] = None,
    move: Annotated[int | None, typer.Option(metavar="N", help="A move's number, as the replay shows it.")] = None,
    seat: Annotated[
        str | None,
        typer.Option("--seat", metavar="SEAT", help="0, 1 or a name. --move then counts only that seat's moves."),
    ] = None,
) -> None:
    """Show an ended game with every card face up, or call a bot on one of its views."""
    from croupier.records.debugging import ask_again
    from croupier.records.drawing import draw_deal, draw_record
    from croupier.records.sources import find_record
    from gamecore.runner.forms import read_program

    if bot is not None and move is not None:
        pieces = ask_again(find_record(game, server, game_id), read_program(bot), move, seat)
    elif (bot, move, seat) == (None, None, None):
        record = find_record(game, server, game_id)
        pieces = draw_record(record) if deal is None else draw_deal(record, deal)
    else:
        raise CroupierError(
            "To call a bot, give both --bot FILE and --move N. A replay with neither shows the numbers."
        )
    for piece in pieces:
        typer.echo(piece)
