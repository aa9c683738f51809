"""The bots that run in processes of their own. Each gets lines of its seat's states, and nothing else."""

import json
import sys
import time
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from pydantic_core import from_json

from gamecore.errors import CroupierError
from gamecore.kit.chance import block
from gamecore.kit.state import AnyState

from .faults import Fault
from .host_settings import CORES, LUCK_FIELD, OPTIONS
from .launch import Launch, Start, launch_plainly
from .process import BotProcess
from .programs import MANIFEST, CommandProgram, Program, PythonProgram

if TYPE_CHECKING:  # Only a match needs it.
    from .cores import SharedCore

LOAD_TIME_S = 60
START_TIME_S = 2
PYTHON_HOST = sys.executable, "-P", "-m", "croupier.bots.host"
_COMMAND_EXIT_S = 1
_PYTHON_EXIT_S = 5
# The order of a Python set must not differ from run to run, and a print must arrive before a hang.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"}
_GARBLED = "It garbled the answer that carries its move."


class Player(ABC):
    """All but `release` and `stop` raise Fault. The player must then be stopped, unless `wait` follows a timeout."""

    _process: BotProcess | None = None
    reads_earlier = True  # Known after `begin`. If it doesn't, it is spared the states between its turns.
    excused_s = 0.0  # The part of its last `ask` that was the arena's doing, and that its seat does not pay for.

    @abstractmethod
    def begin(self, luck: int) -> str | None:
        """Starts a game, and returns the game that the bot names."""

    @abstractmethod
    def ask(self, line: bytes, seconds: float) -> dict[str, Any]:
        """The fields of its Move."""

    def wait(self, seconds: float) -> dict[str, Any]:
        """For the move that it was last asked for."""
        raise Fault("timeout", "It did not answer in time.")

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

    def _next_line(self, seconds: float) -> bytes:
        assert self._process
        try:
            return self._process.receive(time.monotonic() + seconds)
        finally:
            self.excused_s = self._process.held_up_s


class CommandPlayer(Player):
    """A new process for each game."""

    def __init__(self, program: CommandProgram, launch: Launch) -> None:
        self._start = Start(program.command, program.folder, _ENVIRONMENT)
        self._launch = launch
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
        return self.wait(seconds + (0 if self._has_moved else START_TIME_S))

    def wait(self, seconds: float) -> dict[str, Any]:
        try:
            answer = self._next_line(seconds)
        except Fault as fault:
            raise Fault(fault.kind, f"{fault}{self._advice(fault)}") from None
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
        self._process.hang_up(time.monotonic() + min(seconds, _COMMAND_EXIT_S))

    def release(self) -> str:
        output = super().release()
        self.stop()
        return output

    def _advice(self, fault: Fault) -> str:
        """A command that never answers has most often misread the protocol."""
        assert self._process
        if self._has_moved:
            return ""
        if fault.kind == "timeout":
            return " If it wrote a move, it must end the line and flush it."
        if not self._process.has_exited_cleanly():
            return ""
        if any(word.endswith(".py") for word in self._start.command):
            return f" If it defines move(view), give its file as the bot, with no command and no {MANIFEST}."
        return " A command must keep reading its input, and answer each line."


class PythonPlayer(Player):
    """One process for as many games as leave it clean, as starting Python and importing libraries is slow."""

    def __init__(self, program: PythonProgram, launch: Launch, load_time_s: float, core: "SharedCore | None") -> None:
        environment = _ENVIRONMENT | {OPTIONS: json.dumps(program.options)}
        if core:
            environment[CORES] = " ".join(map(str, core.cores))
        self._core = core
        self._start = Start((*PYTHON_HOST, program.file, program.shown), program.folder, environment)
        self._launch = launch
        self._load_time_s = load_time_s
        self._is_spent = False

    def begin(self, luck: int) -> str:
        for _ in range(2):  # A process that is used may turn out to be spent, and a new one can't.
            if self._is_spent:
                self.stop()
            self._process, self._is_spent = self._process or BotProcess(self._start, self._launch), False
            if not self._leaves(answer := self._exchange(b'{"Load":%d}' % luck, self._load_time_s)):
                break
        if not isinstance(game := answer.get("Game"), str):
            raise Fault("crash", _GARBLED)
        self.reads_earlier = answer.get("Earlier") is not False
        return game

    def ask(self, line: bytes, seconds: float) -> dict[str, Any]:
        return self._move_in(self._exchange(line, seconds))

    def wait(self, seconds: float) -> dict[str, Any]:
        return self._move_in(self._receive(seconds))

    @staticmethod
    def _move_in(answer: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(fields := answer.get("Move"), dict):
            raise Fault("crash", _GARBLED)
        return fields

    def finish(self, line: bytes, seconds: float) -> None:
        self._leaves(self._exchange(line, seconds))

    def _exchange(self, line: bytes, seconds: float) -> dict[str, Any]:
        assert self._process
        if self._core:
            self._core.hold(self._process.pid)
        try:
            self._process.send(line)
            return self._receive(seconds)
        finally:
            if self._core:
                self._core.release()

    def _leaves(self, answer: dict[str, Any]) -> bool:
        """If the process can play no more, lets it exit as a script would."""
        assert self._process
        if "Spent" in answer:
            self._process.hang_up(time.monotonic() + _PYTHON_EXIT_S)
            self._is_spent = True
        return self._is_spent

    def _receive(self, seconds: float) -> dict[str, Any]:
        """The bot shares the host's process, so nothing in the answer is taken on trust."""
        try:
            answer = from_json(self._next_line(seconds), allow_inf_nan=False)
        except ValueError:
            raise Fault("crash", _GARBLED) from None
        if not isinstance(answer, dict):
            raise Fault("crash", _GARBLED)
        if "Fault" in answer:
            reason, traceback = str(answer.get("Reason")), str(answer.get("Traceback", ""))
            raise Fault("illegal_move" if answer["Fault"] == "illegal_move" else "crash", reason, traceback)
        return answer


def player_for(
    program: Program,
    launch: Launch = launch_plainly,
    load_time_s: float = LOAD_TIME_S,
    core: "SharedCore | None" = None,
) -> Player:
    """It starts nothing until `begin`. For a new process in each game, `stop` it after each."""
    if isinstance(program, PythonProgram):
        return PythonPlayer(program, launch, load_time_s, core)
    return CommandPlayer(program, launch)


def luck_of(state: AnyState, game_id: int, seat: int) -> int:
    """For a whole game, and the same in both of a duplicate pair. One-way, so it tells a bot nothing of the cards."""
    return int.from_bytes(block(state.seed, f"match/{seat}", 0 if state.decision(seat) else game_id)[:8])


def with_luck(line: bytes, state: AnyState, seat: int) -> bytes:
    """In a duplicate game, the line that asks for a move ends with a seed for it, which fits a signed 32 bits."""
    if not (decision := state.decision(seat)):
        return line
    luck = int.from_bytes(block(state.seed, f"match/{seat}/{decision}")[:4]) >> 1
    return b"%b%b%d}" % (line[:-1], LUCK_FIELD, luck)


def begin_or_refuse(player: Player, luck: int, shown: str) -> str | None:
    """`begin`, where no game has yet been promised. Raises CroupierError."""
    try:
        return player.begin(luck)
    except Fault as fault:
        player.stop()
        if fault.kind == "timeout":
            raise CroupierError(f"{shown} did not load in {LOAD_TIME_S} s. Look for a loop in it.") from None
        raise CroupierError(str(fault) if shown in str(fault) else f"{shown} did not load. {fault}") from None
