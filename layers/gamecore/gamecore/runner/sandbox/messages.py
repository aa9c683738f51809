"""What the arena and a bot's keeper say to each other, each message one packet of JSON. No bot holds the socket."""

import json
import socket
from collections.abc import Sequence
from typing import Any

_MAX_BYTES = 256 * 1024
_MAX_DESCRIPTORS = 3


def socket_pair() -> tuple[socket.socket, socket.socket]:
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)


def send(channel: socket.socket, message: dict[str, Any], descriptors: Sequence[int] = ()) -> None:
    socket.send_fds(channel, [json.dumps(message).encode()], descriptors)


def receive(channel: socket.socket) -> tuple[dict[str, Any], list[int]]:
    """Raises EOFError once the other end has closed."""
    # socket.recv_fds drops its flags.
    space = socket.CMSG_SPACE(4 * _MAX_DESCRIPTORS)
    data, extras, _, _ = channel.recvmsg(_MAX_BYTES, space, socket.MSG_CMSG_CLOEXEC)
    if not data:
        raise EOFError
    return json.loads(data), [descriptor for _, _, packed in extras for descriptor in memoryview(packed).cast("i")]
