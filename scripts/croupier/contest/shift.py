"""Getting a contest's jobs done: by a crew of our own, or by the server that is using the data folder."""

import signal
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import uvloop

from croupier.admin.output import note
from croupier.admin.target import host_arena
from croupier.server import data_folder, kept_settings
from croupier.server.cached_store import CachedStore
from croupier.server.hand_ins.crew import Crew, cores_here
from croupier.server.tasks import TaskClock, TaskEvent, Tasks
from gamecore.arena.hand_ins.jobs import Job
from gamecore.arena.storage import keys
from gamecore.errors import CroupierError

LOOK_EVERY_MS = 200
MOST_FAULTS_IN_A_ROW = 5


class Shift:
    def __init__(self, data: Path, *, is_sandboxed: bool) -> None:
        self._data, self._is_sandboxed = data, is_sandboxed
        self._resources = ExitStack()
        self._tasks = Tasks(uvloop.new_event_loop())
        self._crew: Crew | None = None
        self._wants: Callable[[Job], bool] = lambda job: False
        self._stop: BaseException | None = None
        if not self._take_over():
            if not is_sandboxed:
                raise CroupierError(f"A server is using {data}, and runs no bot without the sandbox. Stop it first.")
            note(f"A server is using {data}, so it plays the games. If it stops, this command does.")

    def close(self) -> None:
        self._resources.close()

    def work_until(self, is_done: Callable[[], bool], wants: Callable[[Job], bool]) -> None:
        """It runs only the jobs that it wants: the folder may hold others' hand-ins, which need the sandbox."""
        self._wants, ended = wants, self._tasks.loop.create_future()

        def watch() -> None:
            try:
                while not (self._stop or is_done()):
                    if self._crew or self._take_over():
                        assert self._crew
                        self._crew.look()
                    TaskClock(self._tasks).sleep(LOOK_EVERY_MS)
            except Exception as error:
                self._stop = error
            ended.set_result(None)

        def interrupt(*_: object) -> None:
            self._stop = KeyboardInterrupt()  # Raised just anywhere, it could leave the store's lock taken.

        if self._crew:
            self._crew.nudge()
        usual = signal.signal(signal.SIGINT, interrupt)
        try:
            self._tasks.start(watch)
            self._tasks.loop.run_until_complete(ended)
        finally:
            signal.signal(signal.SIGINT, usual)
        if self._stop:
            raise self._stop

    def _take_over(self) -> bool:
        try:
            self._resources.enter_context(data_folder.claim(self._data))
        except data_folder.InUse:
            return False
        store = CachedStore(self._data / data_folder.DATABASE, partial(TaskEvent, self._tasks))
        self._resources.enter_context(closing(store))
        # Or the first server would take the teams' invites as a wish to close its sign-ups.
        kept_settings.update(store, {}, partial(store.has_partitions, keys.invite("").partition))
        self._tasks.before_each_turn = store.catch_up
        store.catch_up()
        self._crew = Crew(
            self._tasks,
            store,
            host_arena(store),
            self._data,
            cores_here(),
            self._note_fault,
            is_sandboxed=self._is_sandboxed,
            wants=lambda job: self._wants(job),
        )
        self._resources.enter_context(closing(self._crew))
        return True

    def _note_fault(self, job: Job | None, fault: str) -> None:
        assert self._crew
        if self._crew.faults_in_a_row < MOST_FAULTS_IN_A_ROW:
            note(f"{fault} That is no bot's fault, so it will be tried again.")
        else:
            self._stop = CroupierError(f"{fault} Once that is mended, the same command goes on from here.")
