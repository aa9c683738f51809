"""What the runner and a process that starts bots say to each other, each a packet of JSON. No bot holds the socket."""

import json
import os
import socket
from collections.abc import Sequence
from contextlib import ExitStack
from typing import IO, Any

_MAX_BYTES = 256 * 1024
_MAX_DESCRIPTORS = 3


def socket_pair() -> tuple[socket.socket, socket.socket]:
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)


def open_pipes(kept: ExitStack, handed_over: ExitStack) -> tuple[list[IO[bytes]], list[int]]:
    """A bot's input, output and errors: the runner's ends, and those to send. Each stack closes its own."""
    ours: list[IO[bytes]] = []
    theirs = []
    for mode in "wb", "rb", "rb":
        own, other = os.pipe() if mode == "rb" else reversed(os.pipe())
        ours.append(kept.enter_context(os.fdopen(own, mode, 0)))
        theirs.append(other)
        handed_over.callback(os.close, other)
    return ours, theirs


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
