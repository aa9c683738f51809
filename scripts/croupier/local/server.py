"""The local server's parts, put together and run."""

import gc
import logging
import resource
import signal
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import uvloop

from croupier.errors import CroupierError
from gamecore.arena.arena import Arena
from gamecore.arena.settings import Settings
from gamecore.arena.styles import Style
from gamecore.clock import Clock
from gamecore.store.base import Store, Unavailable

from . import data_folder, gateway
from .cached_store import CACHED_ITEMS, CachedStore
from .listener import Listener, bind, url_of
from .routes import Router, routes_of
from .scheduler import ScheduledTimers, Scheduler
from .tasks import TaskClock, TaskEvent, Tasks
from .template import load_template

OPEN_FILES = 16_384
PURGE_EVERY_MS = 60_000
LAST_REPLIES_S = 0.05


def serve(
    host: str, port: int, data: Path, dynamodb_endpoint: str | None, styles: Sequence[Style], settings: Settings
) -> None:
    """Runs until Ctrl-C or SIGTERM."""
    loop = uvloop.new_event_loop()
    tasks = Tasks(loop)
    clock = TaskClock(tasks)
    scheduler = Scheduler(clock)
    router = Router(routes_of(load_template()))
    _allow_open_files(OPEN_FILES)
    with ExitStack() as resources:
        listening = resources.enter_context(bind(host, port))
        url, is_shared = url_of(listening), listening.getsockname()[0] in ("0.0.0.0", "::")
        store = resources.enter_context(_open_store(data, dynamodb_endpoint, scheduler, tasks, clock))
        timers = ScheduledTimers(scheduler)
        arena = timers.arena = Arena(store, timers, clock, settings, decoded_items=CACHED_ITEMS)
        try:
            if styles:
                arena.host.load_styles(styles)
            arena.host.resume_after_downtime()
            arena.host.start_timers()
        except Unavailable as error:
            raise CroupierError(f"Can't use the data in {dynamodb_endpoint or data}. {error}") from None

        gc.freeze()  # Requests leave next to no cycles, so the collector can do far less.
        gc.set_threshold(20_000)
        listener = Listener(listening, tasks, partial(gateway.answer, router, arena))
        tasks.start(scheduler.run_forever)
        for stop in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(stop, loop.stop)
        welcome = _welcome(url, is_shared, dynamodb_endpoint or data.resolve(), settings)
        loop.call_soon(partial(print, welcome, flush=True))
        loop.run_forever()

        listener.stop_accepting()
        logging.disable()  # Closing the store ends the held waits with a 503, and that is no outage.
    loop.call_later(LAST_REPLIES_S, loop.stop)
    loop.run_forever()


@contextmanager
def _open_store(data: Path, endpoint: str | None, scheduler: Scheduler, tasks: Tasks, clock: Clock) -> Iterator[Store]:
    if endpoint is not None:
        from . import dynamodb_endpoint  # botocore is slow to import.

        yield dynamodb_endpoint.open_store(endpoint, clock)
        return
    with data_folder.claim(data), closing(CachedStore(data / data_folder.DATABASE, partial(TaskEvent, tasks))) as store:
        tasks.before_each_slice = store.catch_up

        def purge() -> int:
            store.purge(clock.now())
            return clock.now() + PURGE_EVERY_MS

        scheduler.add(clock.now() + PURGE_EVERY_MS, purge)
        yield store


def _allow_open_files(wanted: int) -> None:
    """Each connection is a file, and the usual allowance is 256 or 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    while wanted > soft != resource.RLIM_INFINITY:
        with suppress(ValueError, OSError):  # macOS has a ceiling below the one that it reports.
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
            return
        wanted //= 2


def _welcome(url: str, is_shared: bool, data: Path | str, settings: Settings) -> str:
    invite = ', "InviteCode": "CODE"' if settings.registration == "invite" else ""
    others = "Other machines use this one's address on your network, with the same port.\n" if is_shared else ""
    return (
        f"Croupier is at {url}\n{others}"
        f"Its data is in {data}. Ctrl-C stops it. To sign up a first bot:\n\n"
        f"""  curl {url}/Api/RegisterBot -d '{{"BotId": "my-bot"{invite}}}'\n"""
    )
