"""The `croupier` command for `ChildServer` to run: it stops when its input closes."""

import os
import signal
import sys
import threading

from .cli import main


def _stop_when_input_closes() -> None:
    """The system closes the pipe however the parent ends."""
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})  # They are for the main thread.
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_stop_when_input_closes, daemon=True).start()
    main()
