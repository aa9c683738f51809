"""Each user's hand-ins. They are numbered by user, so that teammates with bots of their own see one list."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import IO, Literal, NamedTuple

from gamecore.arena.accounts.bots import Bot
from gamecore.arena.context import DAY_MS, Context
from gamecore.arena.refusals import BadHandIn, OverLimit, UnknownVersion
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import create
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.kit.style import Style
from gamecore.store.base import Delete, Write

from .policy import MB, Policy, policy_in

MAX_NUMBER = 999_999
_PAGE = 20

Status = Literal["checking", "good", "failed"]


@dataclass(frozen=True)
class Version:
    number: int
    bot_id: str
    game: str
    sha256: str  # Of its zip.
    size: int
    handed_in_at: int
    status: Status = "checking"
    reason: str | None = None  # Why it failed.
    by_host: bool = False  # It was an entry of `croupier contest`.


class Check(NamedTuple):
    user_id: str
    number: int


@dataclass(frozen=True)
class DueCheck:
    check: Check
    tries: int = 0
    style: Style | None = None  # Of the contest that it is for, if that is yet to be made.


@dataclass(frozen=True)
class Entrant:
    """A user who has handed in for a game, so that a tournament finds them all without a scan."""

    user_id: str = field(repr=False)
    since: int


class Versions:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._db = context.db

    @property
    def policy(self) -> Policy:
        return policy_in(self._db)

    def change_policy(self, change: Callable[[Policy], Policy]) -> Policy:
        def attempt() -> Policy:
            stored = self._db.get_or(Policy(), keys.HAND_IN_POLICY)
            self._db.commit([stored.put(policy := change(stored.value))])
            return policy

        return self._db.retry(attempt)

    def add(
        self,
        bot: Bot,
        game: str,
        archive: IO[bytes],
        alongside: Callable[[Version], Sequence[Write]] = lambda _: (),
        style: Style | None = None,
    ) -> Version:
        """Keep a zip as the user's next version, to be checked. The caller has decided that the user may.

        Only the host gives a `style`, for an entry of a contest.
        """
        require_game(game)
        size = size_if_acceptable(archive, self.policy)
        archive.seek(0)
        sha256 = hashlib.file_digest(archive, "sha256").hexdigest()  # type: ignore[call-overload]  # Any binary file does.
        # Taken first, so that a slow copy can't make it late for a tournament.
        now = self._context.clock.now()
        self._context.backend.files.keep(sha256, archive)
        self._context.backend.wake(now)

        def attempt() -> Version:
            version = Version(self._count(bot.user_id) + 1, bot.id, game, sha256, size, now, by_host=bool(style))
            check = Check(bot.user_id, version.number)
            entrant = self._db.get_or(Entrant(bot.user_id, now), keys.entrant(game, bot.user_id))
            self._db.commit(
                [
                    *alongside(version),
                    create(keys.version(*check), version),
                    create(keys.due_check(*check), DueCheck(check, style=style)),
                    entrant.put(entrant.value),  # Even unchanged: it is how a backup notices the version.
                ]
            )
            return version

        return self._db.retry(attempt)

    def require_room_for(self, user_id: str, number: int | None = None) -> None:
        """For the version of that number, or for the user's next."""
        most = self.policy.versions_per_day
        oldest = (number or self._count(user_id) + 1) - most
        if oldest < 1:
            return
        wait_ms = self.get(user_id, oldest).handed_in_at + DAY_MS - self._context.clock.now()
        if wait_ms > 0:
            hours, minutes = divmod(-(-wait_ms // 60_000), 60)
            raise OverLimit(
                f"The limit on versions in 24 hours is {most}. The next can come in {hours} h {minutes} min."
            )

    def get(self, user_id: str, number: int) -> Version:
        stored = self._db.get(Version, keys.version(user_id, number)) if 0 < number <= MAX_NUMBER else None
        if stored is None:
            raise UnknownVersion("This user has no version with that number.")
        return stored.value

    def latest_first(self, user_id: str, before: int | None = None) -> Iterator[Version]:
        after = keys.version(user_id, before).sort if before else None
        while True:
            versions, after = self._db.page(Version, keys.version(user_id), _PAGE, after, descending=True)
            yield from versions
            if after is None:
                return

    def by_preference(self, user_id: str, game: str) -> Iterator[Version]:
        """Latest first, but what the host entered in a team's name never displaces the team's own."""
        by_host = []
        for version in self.latest_first(user_id):
            if version.game == game and version.by_host:
                by_host.append(version)
            elif version.game == game:
                yield version
        yield from by_host

    def in_use(self, user_id: str, game: str) -> Version | None:
        return next((each for each in self.by_preference(user_id, game) if each.status == "good"), None)

    def output_of_check(self, user_id: str, number: int) -> str:
        return self._db.get_or("", keys.check_output(user_id, number)).value

    def entrants(self, game: str) -> list[str]:
        """User ids, in the order of their first hand-ins."""
        found = [stored.value for stored in self._db.query(Entrant, keys.entrant(game))]
        return [entrant.user_id for entrant in sorted(found, key=lambda entrant: entrant.since)]

    def conclude(self, check: Check, reason: str | None, output: str = "") -> None:
        """It has passed if there is no reason. Only the first conclusion counts."""

        def attempt() -> None:
            stored = self._db.get(Version, keys.version(*check))
            if stored and stored.value.status == "checking":
                version = replace(stored.value, status="failed" if reason else "good", reason=reason)
                kept = [create(keys.check_output(*check), output)] if output else []
                self._db.commit([stored.put(version), Delete(keys.due_check(*check)), *kept])

        self._db.retry(attempt)

    def _count(self, user_id: str) -> int:
        latest = self._db.query(Version, keys.version(user_id), limit=1, descending=True)
        return latest[0].value.number if latest else 0


def require_game(game: str) -> None:
    if game not in GAMES:
        raise BadHandIn(f"This arena has no game of that name. It has {', '.join(GAMES)}.")


def require_size(size: int, policy: Policy) -> None:
    if size > policy.zip_mb * MB:
        raise BadHandIn(f"The zip is {size / MB:,.1f} MB, and the limit is {policy.zip_mb} MB.")


def size_if_acceptable(archive: IO[bytes], policy: Policy) -> int:
    from gamecore.runner.archives import UnzipLimits, check_zip  # Few calls read a zip.

    size = archive.seek(0, 2)
    require_size(size, policy)
    try:
        check_zip(archive, UnzipLimits(policy.unpacked_mb * MB, policy.files), "The zip")
    except CroupierError as error:
        raise BadHandIn(str(error)) from None
    return size
