"""Ending a call of a game's own code that never returns."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

MOST_SECONDS = 5.0  # Of processor time, so that neither a busy machine nor a debugger's prompt counts.
_LOOKS = 10


class Stuck(BaseException):
    """Not an Exception, which the game's own loop might catch."""


@contextmanager
def watching(package: str) -> Iterator[None]:
    """Raises Stuck from inside a call into the package that takes too long."""
    if threading.current_thread() is not threading.main_thread():  # Only that one gets signals.
        yield
        return
    call: FrameType | None = None
    looks = 0

    def look(_: int, frame: FrameType | None) -> None:
        nonlocal call, looks
        own = [each for each, _ in walk_stack(frame) if f"{each.f_globals.get('__name__')}.".startswith(f"{package}.")]
        if own:
            call, looks = own[-1], looks + 1 if own[-1] is call else 0
            if looks >= _LOOKS:
                raise Stuck(f"{call.f_code.co_name} has not returned after {MOST_SECONDS:g} s")

    before = signal.signal(signal.SIGPROF, look)
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS / _LOOKS, MOST_SECONDS / _LOOKS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
