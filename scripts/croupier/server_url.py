"""The `--server` option. A command declares `server: ServerOption = DEFAULT_SERVER` and gets a clean URL."""

import re
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

import typer

from gamecore.errors import CroupierError

DEFAULT_SERVER = "http://127.0.0.1:8000"

_DEFAULT_PORTS = {"http": 80, "https": 443}


def clean_url(typed: str) -> str:
    """One spelling for each server, with a scheme and no trailing slash or /Api."""
    text = typed.strip()
    fault = CroupierError(f"{typed!r} is not a server's URL. Give one like {DEFAULT_SERVER}.")
    try:
        url = urlsplit(text if "://" in text else f"//{text}")
        host, port = url.hostname, url.port
    except ValueError:
        raise fault from None
    if not host or url.scheme not in ("", *_DEFAULT_PORTS) or url.username or re.search(r"[\s\0-\x1f]", text):
        raise fault
    scheme = url.scheme or ("http" if port != 443 and (port or _is_local(host)) else "https")
    address = f"[{host}]" if ":" in host else host
    if port not in (None, _DEFAULT_PORTS[scheme]):
        address += f":{port}"
    return f"{scheme}://{address}{re.sub(r'(?i)(/api)?/*$', '', url.path)}"


def _is_local(host: str) -> bool:
    """Whether it is a kind of name that has no certificate."""
    try:
        ip_address(host)
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost"))
    return True


ServerOption = Annotated[
    str,
    typer.Option("--server", envvar="CROUPIER_SERVER", metavar="URL", callback=clean_url, help="The arena's address."),
]
