"""What the arena needs in order to keep hand-ins and have them run. A laptop and a stack each have their own."""

from contextlib import AbstractContextManager
from typing import IO, NamedTuple, Protocol

from gamecore.arena.refusals import HandInsOff
from gamecore.store.base import Unavailable


class LostZip(Unavailable):
    """A zip that was kept is missing or damaged."""


class UploadForm(NamedTuple):
    """A multipart POST to the URL, with these fields and then the zip as `file`."""

    url: str  # It may be relative to the arena's own.
    fields: dict[str, str]


class Files(Protocol):
    """Any method may raise Unavailable."""

    def upload_form(self, upload_id: str, max_bytes: int, expires_at: int) -> UploadForm: ...

    def open_upload(self, upload_id: str) -> AbstractContextManager[IO[bytes] | None]:
        """It can seek, and does not change if the form is sent again. None if nothing has arrived."""

    def discard_upload(self, upload_id: str) -> None: ...

    def keep(self, sha256: str, archive: IO[bytes]) -> None:
        """For good, and durably before it returns. It reads the archive from its start."""

    def open(self, sha256: str) -> AbstractContextManager[IO[bytes]]:
        """Raises LostZip."""


class Backend(Protocol):
    """Any member raises HandInsOff, with the way to mend that, if the arena can't do what it asks."""

    @property
    def files(self) -> Files: ...

    def require_sandbox(self) -> None: ...

    def wake(self, at: int) -> None:
        """Have `Jobs.due` asked at about this time, and then for as long as it has more.

        It is called before the work is committed, so that no stored work is without it. Raises Unavailable.
        """


class NoBackend:
    def __init__(self, reason: str = "This arena does not take hand-ins.") -> None:
        self._reason = reason

    @property
    def files(self) -> Files:
        raise HandInsOff(self._reason)

    def require_sandbox(self) -> None:
        raise HandInsOff(self._reason)

    def wake(self, at: int) -> None:
        raise HandInsOff(self._reason)
