from contextlib import closing

import pytest
import uvloop

from croupier.server.tasks import Tasks


@pytest.fixture
def tasks():
    with closing(uvloop.new_event_loop()) as loop:
        yield Tasks(loop)


@pytest.fixture
def finish(tasks):
    """Runs jobs as tasks until all have ended, and returns what each returned or raised."""

    def run(*jobs):
        ends = [tasks.loop.create_future() for _ in jobs]

        def work(job, end):
            try:
                end.set_result(job())
            except Exception as error:
                end.set_result(error)

        for job, end in zip(jobs, ends, strict=True):
            tasks.start(lambda job=job, end=end: work(job, end))
        return [tasks.loop.run_until_complete(end) for end in ends]

    return run
