"""Hand-ins in `croupier serve`, put together."""

import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import closing
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote_to_bytes

from gamecore import monitoring
from gamecore.arena.arena import Arena
from gamecore.arena.hand_ins.jobs import Job
from gamecore.clock import Clock
from gamecore.protocols.http import respond
from gamecore.store.base import Unavailable

from .. import gateway
from ..cached_store import CachedStore
from ..gateway import Reply, Request
from ..public_reads import BUSY
from ..routes import Router, routes_of
from ..scheduler import Scheduler
from ..tasks import Tasks
from ..template import load_template
from ..worker import NoAnswer, Worker
from . import work
from .backend import FolderBackend
from .crew import Crew, cores_here

if TYPE_CHECKING:
    from .upload_route import UploadRoute

LOOK_EVERY_MS = 100
CLEAR_EVERY_MS = 600_000
TEST_AFTER_MS = 3000  # Unless it is needed sooner. It takes a second of a core, which the first requests may want.
TEST_AGAIN_MS = 30_000  # So that a host who mends the sandbox need not restart.
_FINISH_PATH = b"/Api/FinishSubmission"


class HandIns:
    _crew: Crew  # Once there is an arena, which is built from its backend.

    def __init__(self, tasks: Tasks, clock: Clock, store: CachedStore, data: Path) -> None:
        self.backend = FolderBackend(data, self._why_no_sandbox)
        self._tasks, self._clock, self._store, self._data = tasks, clock, store, data
        self._tester: Worker | None = None
        self._tested_at: int | None = None
        self._trouble: str | None = None

    def start(self, arena: Arena, scheduler: Scheduler) -> None:
        cores, now = cores_here(), self._clock.now()
        # One core is left to the online games.
        self._crew = Crew(self._tasks, self._store, arena, self._data, cores[1:] or cores, _log_fault)
        test_at = now + TEST_AFTER_MS

        def look() -> int:
            if self._tested_at is None or self._trouble:
                is_time = self._tested_at is None and self._clock.now() >= test_at
                if is_time or arena.jobs.checks() or arena.contests.unended():
                    self._why_no_sandbox()
            if self._tested_at is not None and not self._trouble:
                self._crew.look()
            return self._clock.now() + LOOK_EVERY_MS

        def clear() -> int:
            self._tasks.loop.run_in_executor(None, self.backend.files.clear_leftovers, self._clock.now())
            return self._clock.now() + CLEAR_EVERY_MS

        scheduler.add(now, look)
        scheduler.add(test_at, clear)

    def close(self) -> None:
        if self._tester:
            self._tester.close()
        self._crew.close()

    @staticmethod
    def takes(request: Request) -> bool:
        """The one call that reads a zip."""
        return request.method == "POST" and unquote_to_bytes(request.path) == _FINISH_PATH

    def answer(self, request: Request) -> Reply:
        try:
            return self._crew.clerk.call(_answer, self._data, request)
        except NoAnswer:
            return gateway.reply_of(respond(BUSY, 503))
        finally:
            self._crew.nudge()

    async def upload(self, headers: Mapping[str, str], body: AsyncIterator[bytes]) -> Reply:
        return await self._upload_route(headers, body)

    @cached_property
    def _upload_route(self) -> "UploadRoute":
        from .upload_route import UploadRoute  # Most servers take no upload, and each would pay to import it.

        return UploadRoute(self.backend.files)

    def _why_no_sandbox(self) -> str | None:
        while self._tester:
            self._clock.sleep(LOOK_EVERY_MS)
        if self._tested_at is None or (self._trouble and self._clock.now() > self._tested_at + TEST_AGAIN_MS):
            with closing(Worker(self._tasks, has_timeout=False)) as self._tester:
                try:
                    trouble = self._tester.call(work.why_no_sandbox, self._data)
                except NoAnswer:
                    raise Unavailable("The sandbox's test did not finish.") from None
                finally:
                    self._tester = None
            if trouble and trouble != self._trouble:
                print(f"croupier: Hand-ins are refused, and all else works. {trouble}", file=sys.stderr)
            self._tested_at, self._trouble = self._clock.now(), trouble
        return self._trouble


def _log_fault(job: Job | None, fault: str) -> None:
    monitoring.logger().warning("Will try again", extra={"call": type(job).__name__ if job else "Due", "cause": fault})


def _answer(data: Path, request: Request) -> Reply:
    return gateway.answer(_router(), work.open_arena(data), request)


@cache
def _router() -> Router:
    return Router(routes_of(load_template()))
