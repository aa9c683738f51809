"""`croupier register`: sign up a bot and keep its password."""

from contextlib import closing
from typing import Annotated

import typer

from croupier.server_url import DEFAULT_SERVER, ServerOption

app = typer.Typer()


@app.command()
def register(
    name: Annotated[str, typer.Argument(metavar="NAME", help="1 to 40 letters, digits, '-', '_' and '.'.")],
    server: ServerOption = DEFAULT_SERVER,
    invite: Annotated[str | None, typer.Option(metavar="CODE", help="If the arena takes users by invitation.")] = None,
) -> None:
    """Sign up a bot on a server, and keep its password for `croupier play`."""
    from croupier.client.registration import register_bot
    from croupier.client.transport import HttpTransport

    name = name.strip()
    with closing(HttpTransport(server)) as transport:
        path = register_bot(server, transport, name, invite, lambda notice: typer.echo(notice, err=True))
    typer.echo(f"Registered {name} on {server}. Its password is in {path}")
