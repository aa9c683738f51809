"""Finding out whether the runner is cut off from the stack, by letting a bot of our own try to reach it."""

import socket
from collections.abc import Mapping
from io import BytesIO
from urllib.parse import urlsplit
from zipfile import ZipFile

from gamecore.catalog import GAMES
from gamecore.runner.faults import ArenaFault, Fault
from gamecore.runner.limits import Limits
from gamecore.runner.programs import BOT_FILE
from gamecore.runner.remote.player import RemotePlayer, Tenants

_CONNECT_S = 3

# It tries each by address too, or a machine that lacked only DNS would pass.
_BOT = """
import os, socket, numpy

os.environ["RES_OPTIONS"] = "timeout:{seconds} attempts:1"

GAME = {game!r}

def move(view): ...

for what, hosts, port in {targets!r}:
    for host in hosts:
        try:
            address = socket.gethostbyname(host)
            if address != host:
                print("Could look up", what)
            socket.create_connection((address, port), {seconds}).close()
        except OSError:
            continue
        print("Could reach", what)
print("Done")
"""


def objection_to(tenants: Tenants, urls: Mapping[str, str]) -> str | None:
    """What is wrong, or None if a bot can reach none of these, which are given by what to call them."""
    try:
        lines = _output_of(tenants, [_target(what, url) for what, url in urls.items()]).splitlines()
    except ArenaFault as fault:
        return f"The arena could not test its sandbox. {fault} Try again in a few minutes, and then tell the host."
    if escapes := sorted({line.removeprefix("Could ") for line in lines if line.startswith("Could ")}):
        return f"The arena's sandbox does not hold: a test bot could {', '.join(escapes)}. Tell the host."
    return None


def _target(what: str, url: str) -> tuple[str, list[str], int]:
    """The bot's failure shows something only if the referee succeeds. Raises ArenaFault."""
    parts = urlsplit(url)
    host, port = str(parts.hostname), parts.port or 443
    try:
        address = socket.gethostbyname(host)
        socket.create_connection((address, port), _CONNECT_S).close()
    except OSError:
        raise ArenaFault(f"Even the referee can't reach {what}.") from None
    return what, list({address, host}), port


def _output_of(tenants: Tenants, targets: list[tuple[str, list[str], int]]) -> str:
    archive = BytesIO()
    with ZipFile(archive, "w") as packed:
        packed.writestr(BOT_FILE, _BOT.format(game=next(iter(GAMES)), targets=targets, seconds=_CONNECT_S))
    player = RemotePlayer("probe", archive, Limits(), tenants, is_suspect=False)
    try:
        player.begin(0)
    except Fault as fault:
        raise ArenaFault(f"A test bot did not run: {str(fault).rstrip('.')}.") from None
    if "Done" not in (output := player.release()).splitlines():
        raise ArenaFault("A test bot's findings were lost.")
    return output
