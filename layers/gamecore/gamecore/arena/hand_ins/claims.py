"""Which jobs somebody is running. A job that is run twice does no harm, but on a stack it is billed twice."""

from dataclasses import dataclass, replace

from gamecore.arena.context import DAY_MS, Context
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import overwrite
from gamecore.store.base import Delete

_FIRST_PAUSE_MS, _LONGEST_PAUSE_MS = 10_000, 3_600_000


@dataclass(frozen=True)
class Claim:
    until: int = 0  # Nobody else may take the job before this.
    is_running: bool = False  # Or else it has failed.
    tries: int = 0
    unsteady: tuple[str, ...] = ()  # For each try that one bot's machines ended, that bot.


class Claims:
    def __init__(self, context: Context) -> None:
        self._db = context.db
        self._clock = context.clock

    def all(self) -> dict[str, Claim]:
        return {stored.key.sort: stored.value for stored in self._db.query(Claim, keys.claim())}

    def take(self, job: str, until: int) -> Claim | None:
        """None if it is somebody else's, or if it failed too short a time ago."""

        def attempt() -> Claim | None:
            stored = self._db.get_or(Claim(), keys.claim(job))
            if stored.value.until > self._clock.now():
                return None
            claim = replace(stored.value, until=until, is_running=True, tries=stored.value.tries + 1)
            self._db.commit([stored.put(claim, until + DAY_MS)])
            return claim

        return self._db.retry(attempt)

    def put_off(self, job: str, claim: Claim, unsteady: str | None) -> None:
        """For twice as long after each failure."""
        until = self._clock.now() + min(_FIRST_PAUSE_MS << min(claim.tries - 1, 10), _LONGEST_PAUSE_MS)
        failed = Claim(until, False, claim.tries, (*claim.unsteady, unsteady) if unsteady else claim.unsteady)
        self._db.commit([overwrite(keys.claim(job), failed, until + DAY_MS)])

    def drop(self, job: str) -> None:
        self._db.commit([Delete(keys.claim(job))])
