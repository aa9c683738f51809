"""The bots of a match, as the command line names them."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gamecore.errors import CroupierError
from gamecore.referee.house import HOUSE_BOTS, PREFIX

from .forms import COMMAND_PREFIX, read_program, split_options
from .programs import CommandProgram, Program

SIDES = "AB"


@dataclass(frozen=True)
class Entrant:
    side: int  # 0 is A, whose score is the one reported.
    typed: str
    name: str  # What its opponent and the records call it.
    program: Program | None  # None for a house bot.

    @property
    def kind(self) -> Literal["house", "file", "command"]:
        """A "file" names its game, and a bare command doesn't."""
        if self.program is None:
            return "house"
        return "command" if isinstance(self.program, CommandProgram) and not self.program.game else "file"

    @property
    def label(self) -> str:
        return f"{SIDES[self.side]} ({self.typed})"


def read_entrant(side: int, typed: str) -> Entrant:
    """Raises CroupierError."""
    if (lowered := typed.strip().lower()) in HOUSE_BOTS:
        return Entrant(side, typed, lowered, None)
    path = Path(split_options(typed)[0])
    if lowered.startswith(PREFIX) and path.suffix.lower() != ".py" and not os.path.lexists(path):
        raise CroupierError(f"There is no house bot called {typed!r}. Choose {' or '.join(HOUSE_BOTS)}.")
    stem = "cmd" if lowered.startswith(COMMAND_PREFIX) else path.stem or Path.cwd().name
    return Entrant(side, typed, f"{SIDES[side]}-{re.sub(r'[^A-Za-z0-9_.-]', '_', stem)}"[:40], read_program(typed))
