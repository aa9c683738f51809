"""The program that runs a Python bot. It answers each line with one line.

Its arguments are the bot's file, in the working directory, and what a message calls it.
`{"Load": luck}` starts a game; every other line is a state, as a `cmd:` bot gets it.
"""

import json
import os
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.runner.host_settings import BREAK_AT_MOVE, CORES, LUCK_FIELD, TERMINAL

from . import options
from .driver import Driver
from .errors import traceback_of
from .leftovers import Leftovers
from .loading import load_bot
from .luck import Luck
from .models import move_class
from .script import become_script

# In characters, so that an answer fits in a line.
_MAX_REASON = 1000
_MAX_TRACEBACK = 1600
_LUCK_LENGTH = len(LUCK_FIELD) + len(f"{2**31}}}\n")
_SPENT = {"Spent": True}  # This process can play no other game.


class Host:
    def __init__(self, path: Path, shown: str, *, has_terminal: bool) -> None:
        self._path = path
        self._shown = shown
        self._has_terminal = has_terminal
        self._break_at_move = int(os.environ.pop(BREAK_AT_MOVE, 0))
        self._luck = Luck()
        self._module_name = become_script(path, prepare)
        self._leftovers = Leftovers(path, self._module_name)
        self._driver: Driver | None = None

    def answer(self, line: bytes) -> dict[str, Any]:
        is_load = line.startswith(b'{"Load"')
        try:
            return self._load(from_json(line)["Load"]) if is_load else self._play(line)
        except CroupierError as error:
            kind = "crash" if error.__cause__ or is_load else "illegal_move"
            fault = {"Fault": kind, "Reason": str(error)[:_MAX_REASON]}
            if error.__cause__ and self._has_terminal:  # There it must come after the reason.
                fault["Traceback"] = traceback_of(error.__cause__)[-_MAX_TRACEBACK:]
            elif error.__cause__:
                sys.stderr.write(traceback_of(error.__cause__))
            return fault

    def _load(self, luck: int) -> dict[str, Any]:
        """Runs the file afresh, so that no game depends on which others this process has played."""
        if self._driver and not self._unload():
            return _SPENT
        self._luck.seed(luck)
        file = load_bot(self._path, self._shown, self._module_name)
        self._luck.seed(luck + 1)  # A library may have drawn numbers as it was imported, which happens only once.
        _build_models(file.game)  # Now, and not on the clock of the first move.
        self._driver = Driver(file)
        options.require_all_wanted(self._leftovers.sources(), self._shown)
        return {"Game": file.game, "Earlier": self._driver.reads_earlier}

    def _play(self, line: bytes) -> dict[str, Any]:
        assert self._driver
        if self._break_at_move:
            is_wanted = from_json(line)["MoveNumber"] == self._break_at_move
            sys.breakpointhook = sys.__breakpointhook__ if is_wanted else _pass_by
        if (at := line.find(LUCK_FIELD, -_LUCK_LENGTH)) >= 0:
            self._luck.seed(int(line[at + len(LUCK_FIELD) : line.rindex(b"}")]))
        if (move := self._driver.answer(line)) is not None:
            return {"Move": move}
        return {} if self._unload() else _SPENT

    def _unload(self) -> bool:
        self._driver = None
        return self._leftovers.clear()


def prepare() -> None:
    """Imports all that this program could come to need. The sandbox does so once, and copies the process."""
    for game in GAMES:
        _build_models(game)
    for name in "ast", "shlex", "traceback":
        import_module(name)


@cache
def _build_models(game: str) -> None:
    spec = GAMES[game]
    for model in spec.wire.state, spec.wire.move, move_class(spec):
        model.model_rebuild()


def _pass_by(*_: object, **__: object) -> None:
    pass


def _skip_breakpoint(*_: object, **__: object) -> None:
    """A debugger has no terminal here, and would end the bot."""
    print("A match skips breakpoint(). To stop there: croupier replay GAME --bot FILE --move N", file=sys.stderr)


def _move_streams(terminal: str | None) -> None:
    """The pipes go out of the bot's way. With no terminal, its prints go to standard error and it reads nothing."""
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if terminal is None:
        sys.breakpointhook = _skip_breakpoint
    elif terminal:
        for stream, given in enumerate(map(int, terminal.split())):
            os.dup2(given, stream)
            os.close(given)
    elif sys.platform == "win32":
        with suppress(OSError):
            os.dup2(os.open("CONIN$", os.O_RDONLY), 0)


def _as_json(answer: dict[str, Any]) -> bytes:
    if "Fault" in answer:  # It may quote text that UTF-8 can't hold, which only the slower encoder takes.
        return json.dumps(answer, ensure_ascii=False).encode(errors="replace")
    return to_json(answer)


def main() -> None:
    lines, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    _move_streams(terminal := os.environ.pop(TERMINAL, None))
    cores = tuple(map(int, os.environ.pop(CORES, "").split()))
    file, shown = sys.argv[1:]
    host = Host(Path.cwd() / file, shown, has_terminal=terminal is not None)
    with suppress(BrokenPipeError), lines, answers:
        for line in lines:
            if cores:
                os.sched_setaffinity(0, cores)
            answers.write(_as_json(host.answer(line)) + b"\n")
            answers.flush()


if __name__ == "__main__":
    main()
