"""The HTTP client that every command uses."""

from urllib.parse import urlsplit

import httpx

from gamecore.errors import CroupierError

_LONGER_THAN_API_GATEWAY_WAITS_S = 35


def http_client(server: str) -> httpx.Client:
    try:
        return httpx.Client(
            timeout=_LONGER_THAN_API_GATEWAY_WAITS_S,
            # A move must never queue behind other games' held polls.
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=None),
            # A proxy named in the environment can't reach this machine.
            trust_env=urlsplit(server).hostname not in ("127.0.0.1", "localhost", "::1"),
        )
    except (ImportError, ValueError):
        raise CroupierError("Can't use the proxy in ALL_PROXY or HTTPS_PROXY. Name an HTTP proxy, or none.") from None
