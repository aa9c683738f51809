"""How far a long command has got, on standard error: a bar on a terminal, and a line for each quarter elsewhere."""

import sys
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress as Bar


class Progress:
    def __init__(self, total: int, what: str, done: int = 0) -> None:
        self._total, self._what, self._done = total, what, done
        self._bar = _bar(total, what, done)

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def show(self, done: int, what: str | None = None) -> None:
        before, self._done, self._what = self._done, done, what or self._what
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, description=self._what)
        elif done > before and 4 * done // self._total > 4 * before // self._total:
            print(f"{done}/{self._total} {self._what}", file=sys.stderr, flush=True)


def _bar(total: int, what: str, done: int) -> "Bar | None":
    if not sys.stderr.isatty():
        return None
    from rich.console import Console  # Slow to import.
    from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeRemainingColumn
    from rich.progress import Progress as Bar

    columns = BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}"), TimeRemainingColumn()
    bar = Bar(*columns, console=Console(stderr=True), transient=True)
    bar.add_task(what, total=total, completed=done)
    return bar
