"""What the arena needs of a store. DynamoDB's behaviour is the contract."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple, Protocol


class Key(NamedTuple):
    partition: str
    sort: str


class Item(NamedTuple):
    key: Key
    data: bytes
    version: bytes  # Opaque. It changes with every write, and does not come back after a delete.


class Expect(Enum):
    """A write's condition, where it is not a version."""

    ABSENT = "absent"
    ANYTHING = "anything"


class Put(NamedTuple):
    key: Key
    data: bytes
    expect: bytes | Expect
    # Epoch milliseconds. The store may delete the item after this, perhaps days after; until then it is read as usual.
    keep_until: int | None = None


class Delete(NamedTuple):
    key: Key
    expect: bytes | Expect = Expect.ANYTHING


Write = Put | Delete


class Conflict(Exception):
    """A condition failed, and nothing was written."""


class Unavailable(Exception):
    """The store or the timers could not be reached, even after retries. A commit may or may not have landed."""


class Outage(Unavailable):
    """The service itself failed. Callers that only get in each other's way can't cause this, so it stops clocks."""


class Store(Protocol):
    """Every read is strongly consistent. Any method may raise Unavailable."""

    def get(self, key: Key) -> Item | None: ...

    def query(
        self,
        partition: str,
        prefix: str = "",
        *,
        after: str | None = None,
        limit: int | None = None,
        descending: bool = False,
    ) -> list[Item]:
        """Items whose sort keys start with `prefix`, in order of their UTF-8 bytes.

        `after` is the last sort key of the page before; it starts with `prefix`, and need not exist.
        """

    def count(self, partition: str, prefix: str = "") -> int: ...

    def commit(self, writes: Sequence[Write]) -> dict[Key, bytes]:
        """All of the writes or none: at most 100, to distinct keys. Raises Conflict.

        Returns the version that each put gave its item, so that a writer need not read its own write back.
        """

    def wait(self, key: Key, version: bytes, timeout_ms: int, pace_ms: int) -> Item | None:
        """The item, as soon as it is no longer at `version` or else when the time is up.

        A store that has to poll first looks after `pace_ms`, and then less and less often.
        """
