"""How a check fails, is skipped, waits and is reported."""

import time
from collections import Counter
from collections.abc import Callable, Iterator

from pydantic import ValidationError

from croupier.text import printable
from gamecore.errors import CroupierError
from gamecore.kit.validation import first_fault

BUSY_PATIENCE_S = 10


class Failed(CroupierError):
    """The message says what was asked, and what came back."""


class Skipped(Exception):
    """The check can't be made here, through no fault of the arena."""


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise Failed(f"{what} is {found!r:.200}, not {wanted!r:.200}.")


def attempts(patience_s: float) -> Iterator[None]:
    """Yields at once, and again after longer and longer pauses until the time is up."""
    give_up_at, pause_s = time.monotonic() + patience_s, 0.1
    yield
    while time.monotonic() < give_up_at:
        time.sleep(pause_s)
        pause_s = min(pause_s * 1.5, 2)
        yield


class Report:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()

    def check(self, name: str, check: Callable[[], str]) -> bool:
        """Prints one line, with what the check returns or raises."""
        verdict = "FAILED"
        try:
            verdict, words = "ok", check()
        except Skipped as cause:
            verdict, words = "skipped", str(cause)
        except CroupierError as cause:
            words = str(cause)
        except ValidationError as error:
            words = f"A reply is not a valid {error.title}. {first_fault(error)}."
        except (LookupError, TypeError, AttributeError) as error:
            words = f"A reply lacks a field, or has the wrong shape ({error!r})."
        self.counts[verdict] += 1
        print(f"{verdict:8}{name}: {printable(words)}".encode("ascii", "backslashreplace").decode(), flush=True)
        return verdict == "ok"

    def summary(self) -> str:
        return f"{self.counts['ok']} passed, {self.counts['FAILED']} failed, {self.counts['skipped']} skipped."
