"""What SQS and the referees do in the stack: running the checks and games that are due, one on each core at most."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gamecore.arena.arena import Arena
from gamecore.arena.hand_ins.jobs import ContestGame, Job
from gamecore.arena.settings import NEVER

from ..cached_store import CachedStore
from ..tasks import Tasks
from ..worker import NoAnswer, Worker
from . import work
from .room import memory_for_bots_mb

FIRST_PAUSE_MS, LONGEST_PAUSE_MS = 1000, 120_000
REST_AFTER_MS = 60_000


def cores_here() -> list[int | None]:
    """None is for a system that won't let a process choose its core."""
    return [*sorted(os.sched_getaffinity(0))] if hasattr(os, "sched_getaffinity") else [None] * (os.cpu_count() or 1)


@dataclass
class _Backoff:
    failures: int = 0
    until: int = 0

    def fail(self, now: int) -> None:
        self.until = now + min(FIRST_PAUSE_MS << self.failures, LONGEST_PAUSE_MS)
        self.failures = min(self.failures + 1, 16)


@dataclass
class _Referee:
    worker: Worker
    core: int | None
    backoff: _Backoff  # Or a fault that meets every job would have it race through them all.
    job: Job | None = None


class Crew:
    """Its workers start as they are needed. Only one crew may work on a folder, so its owner must have claimed that."""

    def __init__(
        self,
        tasks: Tasks,
        store: CachedStore,
        arena: Arena,
        data: Path,
        cores: Sequence[int | None],
        on_fault: Callable[[Job | None, str], None],
        *,
        is_sandboxed: bool = True,
        wants: Callable[[Job], bool] = lambda job: True,
    ) -> None:
        self.clerk = Worker(tasks, store)  # For whatever is too slow for the thread, and can't wait for a game to end.
        self._referees = [_Referee(Worker(tasks, store, has_timeout=False), core, _Backoff()) for core in cores]
        self._tasks, self._store, self._arena, self._data = tasks, store, arena, data
        self._on_fault, self._is_sandboxed, self._wants = on_fault, is_sandboxed, wants
        self._waiting: deque[Job] = deque()
        self._failed: dict[Job, _Backoff] = {}
        self._mb_a_bot: dict[str | None, int] = {}  # By tournament, and None for a check.
        self._asking = _Backoff()
        self._ask_at = 0
        self._file_version: int | None = None
        self._has_scratch = False
        self._busy_at = 0
        self._is_closed = False
        self.faults_in_a_row = 0
        work.clear_scratch(data)  # A crash may have left it half written.

    def nudge(self) -> None:
        """This process may have made work."""
        self._ask_at = 0

    def look(self) -> None:
        """Call it often, from one task at a time. It costs next to nothing while there is no news."""
        now = self._arena.clock.now()
        if self._file_version != self._store.file_version:  # Such as `croupier admin` has written.
            self._file_version, self._ask_at = self._store.file_version, 0
        if any(referee.job for referee in self._referees):
            self._busy_at = now
        elif now - self._busy_at > REST_AFTER_MS:
            self._rest()
        if now >= max(self._ask_at, self._asking.until):
            self._ask()
        self._hand_out()

    def close(self) -> None:
        self._is_closed = True
        for worker in self.clerk, *(referee.worker for referee in self._referees):
            worker.close()
        work.clear_scratch(self._data)

    def _rest(self) -> None:
        if self._has_scratch:
            self._waiting.clear()
            self.nudge()
            with suppress(NoAnswer):
                self.clerk.call(work.clear_scratch, self._data)
            self._has_scratch = False
        for worker in self.clerk, *(referee.worker for referee in self._referees):
            worker.rest(REST_AFTER_MS / 1000)

    def _ask(self) -> None:
        if not (self._arena.jobs.checks() or self._arena.contests.unended()):
            self._waiting, self._failed, self._ask_at = deque(), {}, NEVER
            return
        self._ask_at = NEVER  # First, so that a nudge in the meantime counts.
        running = {referee.job for referee in self._referees}
        try:
            jobs, again_at = self.clerk.call(work.due, self._data)
        except NoAnswer:
            self._ask_at = 0
            self._asking.fail(self._arena.clock.now())
            self._report(None, "The arena could not find out which hand-ins are due.")
            return
        self._asking = _Backoff()
        self._note_memory(jobs)
        wanted = (job for job in jobs if job not in running and self._wants(job))
        # Those that have failed go last, or a few that always fail would keep every referee pausing.
        self._waiting = deque(sorted(wanted, key=self._failures_of))
        self._failed = {job: self._failed[job] for job in jobs if job in self._failed}
        self._ask_at = min(self._ask_at, again_at or NEVER)

    def _failures_of(self, job: Job) -> int:
        return self._failed[job].failures if job in self._failed else 0

    def _hand_out(self) -> None:
        now = self._arena.clock.now()
        for referee in self._referees:
            if referee.job is None and now >= referee.backoff.until and (job := self._next_job(now)):
                referee.job, self._has_scratch, self._busy_at = job, True, now
                self._tasks.start(partial(self._run, referee, job))

    def _next_job(self, now: int) -> Job | None:
        while self._waiting and not self._is_closed:
            job = self._waiting.popleft()
            if job in self._failed and now < self._failed[job].until:
                self._ask_at = min(self._ask_at, self._failed[job].until)
            elif all(referee.job != job for referee in self._referees):
                if self._has_room_for(job):
                    return job
                self._waiting.appendleft(job)
                break
        return None

    def _note_memory(self, jobs: Sequence[Job]) -> None:
        """Beforehand, as reading may let another task in, and handing out must not."""
        for tournament_id in set(map(_tournament_of, jobs)):
            contest = self._arena.tournaments.get(tournament_id).contest if tournament_id else None
            limits = contest.limits if contest else self._arena.versions.policy.limits
            self._mb_a_bot[tournament_id] = limits.memory_mb + limits.scratch_mb  # Scratch files are in memory too.

    def _has_room_for(self, job: Job) -> bool:
        """A pair runs on every core. A larger table runs beside other games only if all their bots' limits fit."""
        running = [referee.job for referee in self._referees if referee.job]
        if _bots_in(job) <= 2 or not running:
            return True
        needed_mb = sum(_bots_in(each) * self._mb_a_bot[_tournament_of(each)] for each in (*running, job))
        return needed_mb <= memory_for_bots_mb()

    def _run(self, referee: _Referee, job: Job) -> None:
        try:
            fault = referee.worker.call(work.run, self._data, job, referee.core, self._is_sandboxed)
        except NoAnswer:
            fault = "The process that ran it died."
        referee.job, now = None, self._arena.clock.now()
        if fault:
            self._failed.setdefault(job, _Backoff()).fail(now)
            referee.backoff.fail(now)
            self._report(job, fault)
        else:
            referee.backoff, self.faults_in_a_row = _Backoff(), 0
        if fault or not self._waiting:  # The last check may let a tournament start.
            self.nudge()
        self._hand_out()

    def _report(self, job: Job | None, fault: str) -> None:
        self.faults_in_a_row += 1
        if not self._is_closed:
            self._on_fault(job, fault)


def _tournament_of(job: Job) -> str | None:
    return job.tournament_id if isinstance(job, ContestGame) else None


def _bots_in(job: Job) -> int:
    return len(job.teams) if isinstance(job, ContestGame) else 1
