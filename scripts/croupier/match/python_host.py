"""The program that runs a Python bot's file for a match. It answers each line with one line.

`{"Load": luck}` starts a game; every other line is a state, as a `cmd:` bot gets it.
"""

import json
import os
import random
import sys
import traceback
from pathlib import Path
from typing import Any

from croupier.bots import BotError, Driver, load_bot
from croupier.bots.models import move_class
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError

_MAX_REASON = 1000


class Host:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._home = Path.cwd()
        self._folder = path.resolve().parent
        self._own_modules = set(sys.modules)

    def answer(self, line: dict[str, Any]) -> dict[str, Any]:
        try:
            return self._load(line["Load"]) if "Load" in line else self._play(line)
        except BotError as error:
            if error.__cause__:
                traceback.print_exception(error.__cause__)
            kind = "crash" if error.__cause__ else "illegal_move"
            return {"Fault": kind, "Reason": error.reason[:_MAX_REASON]}
        except CroupierError as error:
            return {"Fault": "crash", "Reason": str(error)[:_MAX_REASON]}

    def _load(self, luck: int) -> dict[str, Any]:
        """Runs the file afresh, so that no game depends on which others this process has played."""
        os.chdir(self._home)
        self._forget_siblings()
        _seed(luck)
        self._file = load_bot(self._path)
        _seed(luck + 1)  # A library may have drawn numbers as it was imported, which happens only once.
        for model in GAMES[self._file.game].wire.state, move_class(GAMES[self._file.game]):
            model.model_rebuild()  # Now, and not on the clock of the first move.
        self._driver = Driver(self._file)
        return {"Game": self._file.game}

    def _play(self, line: dict[str, Any]) -> dict[str, Any]:
        for state in *line["Earlier"], line:
            view = GAMES[self._file.game].wire.state.model_validate(state)
            self._driver.see(view)
        return {"Move": self._driver.move(view).model_dump(mode="json")} if view.is_mover else {}

    def _forget_siblings(self) -> None:
        for name in sys.modules.keys() - self._own_modules:
            file = Path(getattr(sys.modules[name], "__dict__", {}).get("__file__") or "")
            package = self._folder / name.partition(".")[0]
            if file.suffix == ".py" and (file.with_suffix("") == package or file.is_relative_to(package)):
                del sys.modules[name]


def _seed(luck: int) -> None:
    random.seed(luck)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(luck % 2**32)


def _skip_breakpoint(*_: object, **__: object) -> None:
    """A debugger has no terminal here, and would end the bot."""
    print("A match skips breakpoint(). To stop there: croupier replay GAME --bot FILE --move N", file=sys.stderr)


def prepare() -> None:
    """Does ahead what each bot's process would, for the sandbox, which copies one process for them all."""
    for spec in GAMES.values():
        for model in spec.wire.state, move_class(spec):
            model.model_rebuild()


def main() -> None:
    # The pipes move out of the bot's way: its prints go to standard error, and it reads nothing.
    lines, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.breakpointhook = _skip_breakpoint
    host = Host(Path(sys.argv[1]))
    for line in lines:
        print(json.dumps(host.answer(json.loads(line))), file=answers)


if __name__ == "__main__":
    main()
