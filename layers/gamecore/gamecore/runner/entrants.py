"""The bots of a match, as the command line names them."""

import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gamecore.errors import CroupierError
from gamecore.referee.house import HOUSE_BOTS, PREFIX

SIDES = "AB"
_COMMAND = "cmd:"


@dataclass(frozen=True)
class Entrant:
    side: int  # 0 is A, whose score is the one reported.
    typed: str
    kind: Literal["house", "file", "command"]
    name: str  # What its opponent and the records call it.
    command: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"{SIDES[self.side]} ({self.typed})"


def read_entrant(side: int, typed: str) -> Entrant:
    """Raises CroupierError."""
    if typed.lower().startswith(_COMMAND):
        return Entrant(side, typed, "command", f"{SIDES[side]}-cmd", _read_command(typed[len(_COMMAND) :]))
    if typed.lower() in HOUSE_BOTS:
        return Entrant(side, typed, "house", typed.lower())
    path = Path(typed)
    if path.suffix.lower() != ".py" and typed.lower().startswith(PREFIX):
        raise CroupierError(f"There is no house bot called {typed!r}. Choose {' or '.join(HOUSE_BOTS)}.")
    if path.suffix.lower() not in ("", ".py"):
        raise CroupierError(f'{typed} is not a Python file. Give any other bot as a command, like "cmd:node bot.js".')
    return Entrant(side, typed, "file", f"{SIDES[side]}-{re.sub(r'[^A-Za-z0-9_.-]', '_', path.stem)}"[:40])


def _read_command(text: str) -> tuple[str, ...]:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise CroupierError(f"Can't read the command {text!r}: {error}.") from None
    if not words:
        raise CroupierError('There is no command after "cmd:". Put it all in quotes, like "cmd:node bot.js".')
    if not shutil.which(words[0]):
        raise CroupierError(f"There is no program {words[0]!r} to run. Check its path, and that it is executable.")
    return tuple(words)
