"""A trusted bot, run in this process: for work on a virtual clock, and for tests that look inside the bot."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from croupier.bots.driver import Driver
from croupier.bots.errors import BotError
from croupier.bots.loading import BotFile, load_bot
from croupier.client.bots import Bots
from gamecore.runner.faults import Fault
from gamecore.runner.players import Player


class LocalPlayer(Player):
    """It keeps no clock."""

    def __init__(self, file: BotFile) -> None:
        self._file = file

    def begin(self, luck: int) -> str:
        with _as_faults():
            self._driver = Driver(self._file)
        return self._file.game

    def ask(self, line: bytes, seconds: float) -> dict[str, Any]:
        with _as_faults():
            return self._driver.answer(line) or {}

    def finish(self, line: bytes, seconds: float) -> None:
        with _as_faults():
            self._driver.answer(line)


def load_local(path: str | Path) -> BotFile:
    return load_bot(Path(path).resolve(), str(path))


def local_bots(file: BotFile) -> Bots:
    return Bots(file.shown, lambda: LocalPlayer(file))


@contextmanager
def _as_faults() -> Iterator[None]:
    try:
        yield
    except BotError as error:
        raise Fault("crash" if error.__cause__ else "illegal_move", str(error)) from error
