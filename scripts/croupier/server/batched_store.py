"""The server's store. The commits of one slice share one sync to disk, and nobody sees a write before that."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gamecore.store.base import Conflict, Item, Key, Outage, Unavailable, Write
from gamecore.store.limits import check_writes

from .cached_store import CachedStore
from .tasks import TaskEvent, Tasks


@dataclass(slots=True)
class _Commit:
    writes: Sequence[Write]
    done: TaskEvent
    outcome: dict[Key, bytes] | Exception | None = None


class BatchedStore(CachedStore):
    """A task that commits waits for the next `sync`, as does one that reads what is about to be written."""

    def __init__(self, path: Path, tasks: Tasks) -> None:
        super().__init__(path, partial(TaskEvent, tasks))
        self._tasks = tasks
        self._commits: list[_Commit] = []
        self._changing: set[Key | str] = set()  # Their keys and partitions.
        self._readers: list[TaskEvent] = []

    def get(self, key: Key) -> Item | None:
        if key in self._changing:
            self._wait_for_writes_to(key)
        return super().get(key)

    def query(
        self,
        partition: str,
        prefix: str = "",
        *,
        after: str | None = None,
        limit: int | None = None,
        descending: bool = False,
    ) -> list[Item]:
        self._wait_for_writes_to(partition)
        return super().query(partition, prefix, after=after, limit=limit, descending=descending)

    def commit(self, writes: Sequence[Write]) -> dict[Key, bytes]:
        if not self._tasks.is_in_task:
            return super().commit(writes)
        check_writes(writes)
        commit = _Commit(writes, TaskEvent(self._tasks))
        self._commits.append(commit)
        for write in writes:
            self._changing.update((write.key, write.key.partition))
        commit.done.wait()
        if isinstance(commit.outcome, Exception):
            raise commit.outcome
        assert commit.outcome is not None
        return commit.outcome

    def sync(self) -> None:
        """Write the waiting commits, in order. If the disk fails, they all do."""
        if not self._commits:
            return
        for commit in self._commits:
            commit.done.set()  # Ahead of the waiters, who then find each new value already decoded.
        try:
            with self.one_transaction():
                for commit in self._commits:
                    try:
                        commit.outcome = self._commit(commit.writes)
                    except Conflict:
                        commit.outcome = Conflict()
        except Exception as error:
            self.refuse_waiting(Outage if isinstance(error, Outage) else Unavailable, str(error))
        else:
            self._release()

    def refuse_waiting(self, kind: type[Unavailable], cause: str) -> None:
        for commit in self._commits:
            commit.outcome = kind(cause)
        self._release()

    @contextmanager
    def one_transaction(self) -> Iterator[None]:
        """The commits inside it share a sync. It is for use between tasks, so that none sees them too soon."""
        try:
            with self._turn:
                self._db.execute("BEGIN IMMEDIATE")
            yield
            with self._turn:
                self._db.commit()
        except BaseException:
            self._items.clear()
            with self._turn:
                self._db.rollback()
            raise

    def _wait_for_writes_to(self, place: Key | str) -> None:
        """Whatever a task decided from the old value would only end in a conflict."""
        while place in self._changing and self._tasks.is_in_task:
            self._readers.append(synced := TaskEvent(self._tasks))
            synced.wait()

    def _release(self) -> None:
        for event in (*(commit.done for commit in self._commits), *self._readers):
            event.set()
        self._commits, self._readers, self._changing = [], [], set()
