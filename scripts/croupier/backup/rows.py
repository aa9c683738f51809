"""An item with its expiry, which the arena's own reads leave out."""

from typing import NamedTuple

from gamecore.store.base import Key


class Row(NamedTuple):
    key: Key
    data: bytes
    keep_until: int | None
    version: bytes = b""  # Only in a store. A restored item gets a new one.

    @property
    def kind(self) -> str:
        """The word that its partition starts with."""
        return self.key.partition.partition("#")[0]
