"""Which arena a command is for: a data folder, a deployed stack, or a stand-in for DynamoDB."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from croupier.server import data_folder
from croupier.server.hand_ins.backend import FolderBackend
from croupier.text import printable
from gamecore.arena.arena import Arena
from gamecore.arena.hand_ins.backend import Backend
from gamecore.arena.refusals import Refusal, UnknownBot, UnknownStyle, UnknownTournament
from gamecore.arena.settings import NEVER, Settings
from gamecore.arena.storage import keys
from gamecore.clock import SystemClock
from gamecore.errors import CroupierError
from gamecore.store.base import Store, Unavailable
from gamecore.timers.base import Timers

if TYPE_CHECKING:
    from gamecore.store.dynamodb import DynamoDbStore

# The arena's own sentences send a bot to the API. A host has commands.
_NOT_FOUND: dict[type[Refusal], str] = {
    UnknownBot: "There is no bot with that id. `croupier admin bots` lists them.",
    UnknownStyle: "There is no style with that id. `croupier admin styles` lists them.",
    UnknownTournament: "There is no tournament with that id. `croupier admin tournament list` lists them.",
}


class _ServersTimers:
    def start(self, game_id: int, wake_at: int) -> None:
        """`croupier serve` gives every running game a timer as it starts."""


def host_arena(store: Store, timers: Timers | None = None, backend: Backend | None = None) -> Arena:
    # The host's tools can't know whether the server is down, so they time nobody out.
    return Arena(
        store, timers or _ServersTimers(), SystemClock(), Settings(timeout_allowance_ms=NEVER), backend=backend
    )


@dataclass
class Target:
    data: Path
    stack: str | None = None
    region: str | None = None
    profile: str | None = None
    dynamodb_endpoint: str | None = None
    # A stack's, once it has been opened.
    url: str | None = None
    timers: Timers = field(default_factory=_ServersTimers)

    @property
    def is_folder(self) -> bool:
        return self.stack is None and self.dynamodb_endpoint is None

    @property
    def description(self) -> str:
        if self.stack is not None:
            return f"the stack {self.stack} at {self.url}"
        return f"the data in {self.data.absolute()}" if self.is_folder else f"the data at {self.dynamodb_endpoint}"

    @contextmanager
    def open(self) -> Iterator[Arena]:
        """Inside it, the arena's refusals and outages become CroupierErrors."""
        if not self.is_folder:
            with self.open_table() as (table, arena):
                self.require_whole(table)
                yield arena
            return
        if not self.has_data():
            raise CroupierError(
                f"There is no arena in {self.data.absolute()}. Give the server's --data DIR, or --stack NAME. "
                "To set up a new arena there before its first `croupier serve`, run `croupier admin init`."
            )
        with self.explaining(), closing(data_folder.open_store(self.data)) as store:
            yield host_arena(store, backend=FolderBackend(self.data))

    @contextmanager
    def open_table(self) -> Iterator[tuple["DynamoDbStore", Arena]]:
        """A stack or a stand-in, even one that is half restored."""
        # botocore is slow to import, and a data folder needs none of it.
        from croupier.server import dynamodb_endpoint

        from .stack import open_stack

        backend = None
        if self.stack is not None:
            store, self.timers, backend, self.url = open_stack(self.stack, self.region, self.profile)
        else:
            assert self.dynamodb_endpoint is not None
            store = dynamodb_endpoint.open_store(self.dynamodb_endpoint, SystemClock())
        with self.explaining():
            yield store, host_arena(store, self.timers, backend)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise CroupierError(_NOT_FOUND.get(type(refusal)) or printable(str(refusal))) from None
        except Unavailable as error:
            raise CroupierError(
                f"Can't use {self.description}. {error} If you were making a change, check whether it was made."
            ) from None

    def require_whole(self, store: Store) -> None:
        if store.get(keys.RESTORING):
            raise CroupierError(
                f"A restore to {self.description} has not finished. "
                "If it has stopped, run `croupier admin restore FILE --replace`."
            )

    def not_empty(self) -> CroupierError:
        return CroupierError(f"Restoring would erase {self.description}. To do that, add --replace.")

    def make_data(self) -> bool:
        """False if the folder has an arena already."""
        if self.has_data():
            return False
        with data_folder.claim(self.data):
            data_folder.open_store(self.data).close()
        return True

    def has_data(self) -> bool:
        try:
            return (self.data / data_folder.DATABASE).is_file()
        except OSError as error:
            raise CroupierError(f"Can't look in {self.data}: {error.strerror}.") from None
