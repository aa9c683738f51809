"""`croupier serve`."""

from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from gamecore.arena.settings import Settings

app = typer.Typer()

DEFAULT_DATA = Path("croupier-data")
AUTO = "auto"


class Registration(StrEnum):
    OPEN = "open"
    INVITE = "invite"


def _kept(meaning: str, at_first: object, *flag: str, **checks: Any) -> Any:
    panel = "Kept with the data until changed"
    return typer.Option(
        *flag, help=f"{meaning} At first: {at_first}.", rich_help_panel=panel, show_default=False, **checks
    )


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free port.")] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The address to listen on. 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    data: Annotated[Path, typer.Option(metavar="DIR", help="The folder for bots, balances and games.")] = DEFAULT_DATA,
    styles: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TOML file of styles to add, or to replace by id.")
    ] = None,
    tls_cert: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Serve HTTPS with this PEM certificate, and any chain after it.")
    ] = None,
    tls_key: Annotated[Path | None, typer.Option(metavar="FILE", help="The certificate's PEM private key.")] = None,
    registration: Annotated[
        Registration | None, _kept("Whether a new user needs an invite.", Settings.registration, case_sensitive=False)
    ] = None,
    max_sign_ups_per_hour: Annotated[
        int | None,
        _kept("New bots are refused beyond this many in one hour.", Settings.max_sign_ups_per_hour, min=0, metavar="N"),
    ] = None,
    max_live_games: Annotated[
        int | None, _kept("New games are refused beyond this many.", Settings.max_live_games, min=1, metavar="N")
    ] = None,
    max_guest_games: Annotated[
        str | None, _kept("The guests' share of those: auto is two fifths, and 0 is none.", AUTO, metavar="N|auto")
    ] = None,
    # As one pair of flags, their names would be cut short in the help.
    require_dice_secrets: Annotated[
        bool, _kept("Every guest at a Liar's Dice table must have a secret.", "off", "--require-dice-secrets")
    ] = False,
    no_require_dice_secrets: Annotated[
        bool, _kept("Such secrets are optional.", "on", "--no-require-dice-secrets")
    ] = False,
    max_held_wait_ms: Annotated[
        int, typer.Option(min=0, max=5000, metavar="MS", help="The longest that a request waits for news.")
    ] = Settings.max_held_wait_ms,
    dynamodb_endpoint: Annotated[
        str | None, typer.Option(metavar="URL", help="Keep the data in a stand-in for DynamoDB, and not in --data.")
    ] = None,
) -> None:
    """Run an arena on this machine, with no Docker and no AWS account."""
    from croupier.server import address, server
    from croupier.styles_file import read_styles

    if require_dice_secrets and no_require_dice_secrets:
        raise typer.BadParameter("Give --require-dice-secrets or --no-require-dice-secrets, not both.")
    given = {
        "registration": registration and registration.value,
        "max_sign_ups_per_hour": max_sign_ups_per_hour,
        "max_live_games": max_live_games,
        "require_dice_secrets": False if no_require_dice_secrets else require_dice_secrets or None,
    }
    changes: dict[str, object] = {name: value for name, value in given.items() if value is not None}
    if max_guest_games is not None:
        changes["max_guest_games"] = _guest_games(max_guest_games)
    own_styles = read_styles(styles.expanduser()) if styles else []
    tls = address.load_tls(tls_cert and tls_cert.expanduser(), tls_key and tls_key.expanduser())
    place = data.expanduser() if dynamodb_endpoint is None else dynamodb_endpoint
    server.serve(host.strip(), port, tls, place, own_styles, changes, max_held_wait_ms)


def _guest_games(text: str) -> int | None:
    if text.strip().lower() == AUTO:
        return None
    with suppress(ValueError):
        if int(text) >= 0:
            return int(text)
    raise typer.BadParameter(f"{text!r} is neither a number from 0 up nor {AUTO}.", param_hint="--max-guest-games")
