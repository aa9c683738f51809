"""The bots that run in processes of their own. Each gets lines of its seat's states, and nothing else."""

import json
import sys
import time
from abc import ABC, abstractmethod
from functools import cache
from typing import Any

from pydantic_core import from_json

from gamecore.errors import CroupierError

from .entrants import Entrant
from .faults import Fault
from .launch import Launch, Start, launch_plainly
from .process import BotProcess
from .programs import CommandProgram, Program, PythonProgram

LOAD_TIME_S = 60
START_TIME_S = 2
PYTHON_HOST = (sys.executable, "-P", "-m", "croupier.match.python_host")
# The order of a Python set must not differ from run to run, and a print must arrive before a hang.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"}
_GARBLED = "It garbled the answer that carries its move."


class Player(ABC):
    """`begin`, `ask` and `finish` raise Fault, after which the player must be stopped."""

    def __init__(self, start: Start, launch: Launch) -> None:
        self._start = start
        self._launch = launch
        self._process: BotProcess | None = None

    @abstractmethod
    def begin(self, luck: int) -> str | None:
        """Starts a game, and returns the game that the bot names."""

    @abstractmethod
    def ask(self, line: bytes, seconds: float) -> dict[str, Any]:
        """The fields of its Move."""

    @abstractmethod
    def finish(self, line: bytes, seconds: float) -> None:
        """Shows it the final state."""

    def release(self) -> str:
        """Ends its part in a game, and returns what it printed."""
        return self._process.take_output() if self._process else ""

    def stop(self) -> None:
        if self._process:
            self._process.close()
            self._process = None


class CommandPlayer(Player):
    """A new process for each game."""

    def __init__(self, program: CommandProgram, launch: Launch) -> None:
        super().__init__(Start(program.command, program.folder, _ENVIRONMENT), launch)
        self._game = program.game

    def begin(self, luck: int) -> str | None:
        self._process = BotProcess(self._start, self._launch)
        self._has_moved = False
        return self._game

    def ask(self, line: bytes, seconds: float) -> dict[str, Any]:
        assert self._process
        if self._has_moved and self._process.has_spoken():
            raise Fault("illegal_move", "It wrote more than one line for a move. Send anything else to standard error.")
        self._process.send(line)
        answer = self._process.receive(time.monotonic() + seconds + (0 if self._has_moved else START_TIME_S))
        self._has_moved = True
        try:
            fields = from_json(answer.decode("utf-8-sig"), allow_inf_nan=False)
        except ValueError:
            fields = None
        if not isinstance(fields, dict):
            shown = answer[:200].decode(errors="replace")
            raise Fault("illegal_move", f"It wrote {shown!r}, not a JSON object. Send anything else to standard error.")
        return fields

    def finish(self, line: bytes, seconds: float) -> None:
        assert self._process
        self._process.send(line)
        self._process.hang_up(time.monotonic() + min(seconds, 1))

    def release(self) -> str:
        output = super().release()
        self.stop()
        return output


class PythonPlayer(Player):
    """One process for many games, as starting Python and importing libraries is slow."""

    def __init__(self, program: PythonProgram, launch: Launch) -> None:
        command = *PYTHON_HOST, program.file
        super().__init__(Start(command, program.folder, _ENVIRONMENT), launch)

    def begin(self, luck: int) -> str:
        self._process = self._process or BotProcess(self._start, self._launch)
        game = self._call(json.dumps({"Load": luck}).encode(), LOAD_TIME_S).get("Game")
        if not isinstance(game, str):
            raise Fault("crash", _GARBLED)
        return game

    def ask(self, line: bytes, seconds: float) -> dict[str, Any]:
        if not isinstance(fields := self._call(line, seconds).get("Move"), dict):
            raise Fault("crash", _GARBLED)
        return fields

    def finish(self, line: bytes, seconds: float) -> None:
        self._call(line, seconds)

    def _call(self, line: bytes, seconds: float) -> dict[str, Any]:
        assert self._process
        self._process.send(line)
        try:  # The bot shares the host's process, so the answer is no more to be trusted than the bot.
            answer = from_json(self._process.receive(time.monotonic() + seconds), allow_inf_nan=False)
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise Fault("crash", _GARBLED)
        if "Fault" in answer:
            raise Fault("illegal_move" if answer["Fault"] == "illegal_move" else "crash", str(answer.get("Reason")))
        return answer


def player_for(program: Program, launch: Launch = launch_plainly) -> Player:
    """It starts nothing until `begin`. For a new process in each game, `stop` it after each."""
    return PythonPlayer(program, launch) if isinstance(program, PythonProgram) else CommandPlayer(program, launch)


@cache
def player_of(entrant: Entrant) -> Player:
    """A worker keeps its players from game to game."""
    assert entrant.program
    return player_for(entrant.program)


def game_of(entrant: Entrant) -> str:
    """The game that a bot's file names. Raises CroupierError if the file doesn't load."""
    player = player_of(entrant)
    try:
        game = str(player.begin(0))
    except Fault as fault:
        if fault.kind == "timeout":
            raise CroupierError(f"{entrant.typed} did not load in {LOAD_TIME_S} s. Look for a loop in it.") from None
        said = str(fault)
        raise CroupierError(said if entrant.typed in said else f"{entrant.typed} did not load. {said}") from None
    player.release()
    return game
