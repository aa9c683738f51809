"""Which arena a command is for: a data folder, a deployed stack, or a stand-in for DynamoDB."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from croupier.errors import CroupierError
from croupier.local import data_folder
from croupier.text import printable
from gamecore.arena.arena import Arena
from gamecore.arena.refusals import Refusal, UnknownBot, UnknownStyle, UnknownTournament
from gamecore.arena.settings import NEVER, Settings
from gamecore.clock import SystemClock
from gamecore.store.base import Store, Unavailable

# The arena's own sentences send a bot to the API. A host has commands.
_NOT_FOUND: dict[type[Refusal], str] = {
    UnknownBot: "There is no bot with that id. `croupier admin bots` lists them.",
    UnknownStyle: "There is no style with that id. `croupier admin styles` lists them.",
    UnknownTournament: "There is no tournament with that id. `croupier admin tournament list` lists them.",
}


class _NoTimers:
    def start(self, game_id: int, wake_at: int) -> None:
        raise AssertionError("The host's tools start no games.")


@dataclass
class Target:
    data: Path
    stack: str | None = None
    region: str | None = None
    profile: str | None = None
    dynamodb_endpoint: str | None = None
    description: str = ""  # For people, once it has been opened.

    @contextmanager
    def open(self) -> Iterator[Arena]:
        """Inside it, the arena's refusals and outages become CroupierErrors."""
        try:
            with ExitStack() as resources:
                # The host's tools can't know whether the server is down, so they time nobody out.
                yield Arena(self._store(resources), _NoTimers(), SystemClock(), Settings(timeout_allowance_ms=NEVER))
        except Refusal as refusal:
            raise CroupierError(_NOT_FOUND.get(type(refusal)) or printable(str(refusal))) from None
        except Unavailable as error:
            raise CroupierError(
                f"Can't use {self.description}. {error} If you were making a change, check whether it was made."
            ) from None

    def make_data(self) -> bool:
        """False if the folder has an arena already."""
        if self._has_data():
            return False
        with data_folder.claim(self.data):
            data_folder.open_store(self.data).close()
        return True

    def _has_data(self) -> bool:
        try:
            return (self.data / data_folder.DATABASE).is_file()
        except OSError as error:
            raise CroupierError(f"Can't look in {self.data}: {error.strerror}.") from None

    def _store(self, resources: ExitStack) -> Store:
        # botocore is slow to import, and a data folder needs none of it.
        if self.stack is not None:
            from .stack import open_stack

            store, url = open_stack(self.stack, self.region, self.profile)
            self.description = f"the stack {self.stack} at {url}"
            return store
        if self.dynamodb_endpoint is not None:
            from croupier.local import dynamodb_endpoint

            self.description = f"the data at {self.dynamodb_endpoint}"
            return dynamodb_endpoint.open_store(self.dynamodb_endpoint, SystemClock())
        self.description = f"the data in {self.data.absolute()}"
        if not self._has_data():
            raise CroupierError(
                f"There is no arena in {self.data.absolute()}. Give the server's --data DIR, or --stack NAME. "
                "To set up a new arena there before its first `croupier serve`, run `croupier admin init`."
            )
        return resources.enter_context(closing(data_folder.open_store(self.data)))
