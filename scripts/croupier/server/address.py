"""Where the server listens: its socket, and its certificate if it has one."""

import errno
import os
import socket
import ssl
from pathlib import Path
from typing import NoReturn

from gamecore.errors import CroupierError

BACKLOG = 4096


def bind(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listening = socket.create_server(address, family=family, backlog=BACKLOG)
    except (socket.gaierror, UnicodeError):
        raise CroupierError(f"Can't listen on {host!r}: --host takes a name or address of this machine.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CroupierError(f"Port {port} is in use. Choose another with --port; 0 picks a free one.") from None
        raise CroupierError(f"Can't listen on {host} port {port}: {os.strerror(error.errno or 0)}.") from None
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listening.setblocking(False)
    return listening


def url_of(listening: socket.socket, has_tls: bool) -> str:
    """Where a client on this machine reaches the socket."""
    host, port = listening.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"{'https' if has_tls else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"


def load_tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None and key is None:
        return None
    if cert is None or key is None:
        raise CroupierError("--tls-cert and --tls-key go together. Give both, even if they are the same file.")
    for flag, path, kind in (("--tls-cert", cert, "CERTIFICATE"), ("--tls-key", key, "PRIVATE KEY")):
        _require_pem(flag, path, kind)

    def refuse_passphrase() -> NoReturn:
        raise CroupierError(f"The key in {key} needs a passphrase. Save a copy without one: openssl pkey -in KEY")

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(cert, key, refuse_passphrase)
    except ssl.SSLError as error:
        if error.reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            raise CroupierError(f"The key in {key} is not the key of the certificate in {cert}.") from None
        cause = (error.reason or "one of them is damaged").lower().replace("_", " ")
        raise CroupierError(f"Can't use {cert} with {key}: {cause}.") from None
    return context


def _require_pem(flag: str, path: Path, kind: str) -> None:
    try:
        with path.open("rb") as file:
            start = file.read(2**20)
    except OSError as error:
        raise CroupierError(f"Can't read {flag} {path}: {error.strerror}.") from None
    if f"{kind}-----".encode() not in start:
        raise CroupierError(f"{flag} takes a {kind.lower()} in PEM form, and {path} holds none.")
