"""A bot that plays a recorded game again, at the user's terminal."""

import os
import signal
import sys
import time
from contextlib import suppress
from math import inf
from typing import Self

from gamecore.errors import CroupierError
from gamecore.kit.state import AnyState, Move
from gamecore.kit.wire import Unreadable
from gamecore.referee.record import Record
from gamecore.referee.wire import read_move
from gamecore.runner.faults import refused_move
from gamecore.runner.host_settings import BREAK_AT_MOVE
from gamecore.runner.launch import Child, Start
from gamecore.runner.players import begin_or_refuse, luck_of, player_for
from gamecore.runner.programs import Program, PythonProgram
from gamecore.runner.terminal import launch_at_terminal

_DOUBLE_PRESS_S = 1


class DebuggedBot:
    """`breakpoint()` stops in the seat's move of the given number, and in no earlier one."""

    def __init__(self, program: Program, record: Record, state: AnyState, seat: int, move_number: int) -> None:
        self._program = program
        self._game = record.game
        self._luck = luck_of(state, record.game_id, seat)
        self._move_number = move_number
        self._is_python = isinstance(program, PythonProgram)
        # A Python bot may be stopped in a debugger. Any other that is silent for so long has probably not flushed.
        self._seconds = inf if self._is_python else 2 * record.move_time / 1000
        self._player = player_for(program, self._launch, load_time_s=inf)
        self._interrupted_at = -inf

    def __enter__(self) -> Self:
        self._earlier_handler = signal.getsignal(signal.SIGINT)
        try:
            self.restart()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        signal.signal(signal.SIGINT, self._earlier_handler)
        self._player.stop()

    def restart(self) -> None:
        self._player.stop()
        shown = self._program.shown
        if (game := begin_or_refuse(self._player, self._luck, shown)) not in (None, self._game):
            raise CroupierError(f"{shown} plays {game}, and this is a game of {self._game}. Choose another bot.")

    def move(self, line: bytes) -> Move:
        """Raises Fault."""
        fields = self._player.ask(line, self._seconds)
        try:
            return read_move(self._game, fields)
        except Unreadable as refusal:
            raise refused_move(fields, str(refusal)) from None

    def _launch(self, start: Start) -> Child:
        environment = {**start.environment, BREAK_AT_MOVE: str(self._move_number)}
        child = launch_at_terminal(start._replace(environment=environment))
        if self._is_python and sys.platform != "win32":
            signal.signal(signal.SIGINT, lambda *_: self._interrupt(child))
        return child

    def _interrupt(self, child: Child) -> None:
        """Ctrl-C is for the debugger, or shows where the bot is stuck. Twice ends the command."""
        if time.monotonic() - self._interrupted_at < _DOUBLE_PRESS_S:
            raise KeyboardInterrupt
        self._interrupted_at = time.monotonic()
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.process.pid, signal.SIGINT)
