"""The bots of a match, as the command line names them."""

import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import ascii_uppercase

from gamecore.errors import CroupierError
from gamecore.referee.house import HOUSE_BOTS, PREFIX
from gamecore.runner.cores import shared_core
from gamecore.runner.forms import COMMAND_PREFIX, read_program, split_options
from gamecore.runner.players import Player, begin_or_refuse, player_for
from gamecore.runner.programs import CommandProgram, Program

from .spawning import LAUNCHER

SIDES = ascii_uppercase


@dataclass(frozen=True)
class Entrant:
    side: int  # 0 is A.
    typed: str
    name: str  # What its opponent and the records call it.
    program: Program | None  # None for a house bot.
    copy: int = 0  # A bot with several seats at a table runs once for each.

    @property
    def names_its_game(self) -> bool:
        """A house bot and a bare command don't."""
        return bool(self.program.game if isinstance(self.program, CommandProgram) else self.program)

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
    return Entrant(side, typed, f"{SIDES[side]}-{short_name(typed)}", read_program(typed))


def short_name(typed: str) -> str:
    """What follows a bot's letter in the records."""
    is_command = typed.strip().lower().startswith(COMMAND_PREFIX)
    stem = "cmd" if is_command else Path(split_options(typed)[0]).stem or Path.cwd().name
    return re.sub(r"[^A-Za-z0-9_.-]", "_", stem)[:38]


@cache
def player_of(entrant: Entrant) -> Player:
    """A worker keeps its players from game to game."""
    assert entrant.program
    return player_for(entrant.program, LAUNCHER.launch, core=shared_core())


def game_of(entrant: Entrant) -> str:
    """The game that a bot names. Raises CroupierError if the bot doesn't load."""
    assert entrant.program
    player = player_of(entrant)
    game = begin_or_refuse(player, 0, entrant.program.shown)
    player.release()
    return str(game)
