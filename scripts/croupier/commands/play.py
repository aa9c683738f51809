"""`croupier play`: play a bot on a server."""

import signal
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.bot_argument import BOT_HELP
from croupier.server_url import DEFAULT_SERVER, ServerOption

if TYPE_CHECKING:
    from croupier.client.seat import Finished

app = typer.Typer()


@app.command()
def play(
    context: typer.Context,
    bot: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    server: ServerOption = DEFAULT_SERVER,
    game: Annotated[str | None, typer.Option(help='Needed only for a "cmd:COMMAND".')] = None,
    name: Annotated[str | None, typer.Option("--as", metavar="NAME", help="Which of your registered bots.")] = None,
    style: Annotated[int | None, typer.Option(metavar="ID", help="By default, the game's free style.")] = None,
    opponent: Annotated[
        str | None, typer.Option(metavar="ID", help="Play only where this bot does, such as housebot-practise.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="By default 1, or all of a tournament's.")
    ] = None,
    parallel: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="How many games to play at once.")] = 1,
    tournament: Annotated[str | None, typer.Option(metavar="ID", help="Play this tournament's games.")] = None,
) -> None:
    """Play a bot on a server, and print one line for each game."""
    from croupier.client.api import Api
    from croupier.client.bots import Bots
    from croupier.client.credentials import Keyring
    from croupier.client.run import Plan, Run
    from croupier.client.transport import HttpTransport
    from gamecore.clock import SystemClock
    from gamecore.runner.forms import read_program

    bots = Bots.of(read_program(bot), game)
    context.call_on_close(bots.close)
    api = Api(server, Keyring(server).choose(name), HttpTransport(server), SystemClock())
    opponent, tournament = (typed.strip() if typed else None for typed in (opponent, tournament))
    run = Run(api, bots, Plan(games or (None if tournament else 1), parallel, style, opponent, tournament))
    has_failed = False

    def on_game(finished: "Finished") -> None:
        nonlocal has_failed
        typer.echo(finished.summary)
        if finished.error:
            has_failed = True
            _notify(str(finished.error))

    earlier_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        run.play(on_game, _notify)
    except KeyboardInterrupt:
        _notify(run.stop())
        raise typer.Exit(130) from None
    finally:
        signal.signal(signal.SIGTERM, earlier_handler)
    if has_failed:
        raise typer.Exit(1)


def _notify(notice: str) -> None:
    typer.echo(notice, err=True)
