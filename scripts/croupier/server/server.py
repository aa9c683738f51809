"""The local server's parts, put together and run."""

import gc
import logging
import resource
import signal
import ssl
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import uvloop

from croupier.text import counted
from gamecore import monitoring
from gamecore.arena.arena import Arena
from gamecore.arena.hand_ins.backend import NoBackend
from gamecore.arena.host import HEARTBEAT_MS
from gamecore.arena.settings import Settings
from gamecore.arena.storage import keys
from gamecore.catalog import GAMES
from gamecore.clock import Clock
from gamecore.errors import CroupierError
from gamecore.kit.style import Style
from gamecore.store.base import Outage, Store, Unavailable

from . import data_folder, gateway, kept_settings
from .address import bind, url_of
from .batched_store import BatchedStore
from .cached_store import CACHED_ITEMS
from .downtime import TICK_MS, Downtime
from .hand_ins.service import HandIns
from .house_moves import HouseMoves
from .http_server import App, HttpServer
from .public_reads import PublicReads
from .routes import Router, routes_of
from .scheduler import ScheduledTimers, Scheduler
from .tasks import TaskClock, Tasks
from .template import load_template
from .worker import Worker

OPEN_FILES = 16_384
PURGE_EVERY_MS = 60_000


def serve(
    host: str,
    port: int,
    tls: ssl.SSLContext | None,
    data: Path | str,
    styles: Sequence[Style],
    changes: Mapping[str, Any],
    max_held_wait_ms: int,
) -> None:
    """Runs until Ctrl-C or SIGTERM.

    `data` is a data folder, or the URL of a stand-in for DynamoDB. `changes` are to the settings kept with it.
    """
    tasks = Tasks(uvloop.new_event_loop())
    clock = TaskClock(tasks)
    scheduler, downtime = Scheduler(clock, tasks.start), Downtime(clock)
    router = Router(routes_of(load_template()))
    monitoring.logger()  # It imports as it is first used, which may be to say that no file can be opened.
    _allow_open_files(OPEN_FILES)
    with bind(host, port) as listening, ExitStack() as resources:
        store, has_partitions = _open_store(data, resources, tasks, clock)
        place = data.resolve() if isinstance(data, Path) else data
        thinker, reader = (resources.enter_context(closing(Worker(tasks))) for _ in range(2))
        timers = ScheduledTimers(scheduler)
        hand_ins = HandIns(tasks, clock, store, Path(place)) if isinstance(store, BatchedStore) else None
        try:
            kept = kept_settings.update(store, changes, partial(has_partitions, keys.invite("").partition))
            settings = replace(kept, max_held_wait_ms=max_held_wait_ms)
            arena = timers.arena = Arena(
                store,
                timers,
                clock,
                settings,
                decoded_items=CACHED_ITEMS,
                outages=downtime,
                house_move=HouseMoves(thinker),
                backend=hand_ins.backend if hand_ins else NoBackend("Hand-ins need a server with a data folder."),
            )
            if styles:
                arena.host.load_styles(styles)
            arena.host.start_timers()
            for game, count in arena.host.stranded_games().items():
                waiting = counted(count, "unfinished game")
                cause = "has been changed. Put it back" if game in GAMES else "is not installed. Install it"
                print(f"croupier: The game {game} {cause} to resume {waiting}.", file=sys.stderr)
            downtime.resume = partial(_resume, arena, store)
            _resume(arena, store, None)
            scheduler.add(clock.now() + HEARTBEAT_MS, arena.host.beat)
        except Unavailable as error:
            raise CroupierError(f"Can't use the data in {data}. {error}") from None
        tasks.before_each_turn = tasks.after_each_slice = downtime.check
        if isinstance(store, BatchedStore):
            _look_after(store, tasks, scheduler, downtime, clock)
        if hand_ins:
            resources.enter_context(closing(hand_ins)).start(arena, scheduler)
        public_reads = PublicReads(reader, place, settings)

        def answer(request: gateway.Request) -> gateway.Reply:
            if public_reads.takes(request):
                return public_reads.answer(request)
            if hand_ins and hand_ins.takes(request):
                return hand_ins.answer(request)
            return gateway.answer(router, arena, request)

        def tick() -> None:
            tasks.loop.call_later(TICK_MS / 1000, tick)  # First, so that no failure ends the ticks.
            downtime.tick()
            scheduler.run_due()

        def start() -> None:
            gc.freeze()  # Requests leave few cycles, so the collector can do far less.
            gc.set_threshold(20_000)
            tick()
            is_shared = listening.getsockname()[0] in ("0.0.0.0", "::")
            print(_welcome(url_of(listening, tls is not None), is_shared, place, settings), flush=True)

        def stop() -> None:
            logging.disable()  # Closing the store ends the held waits with a 503, and that is no outage.
            resources.close()

        server = HttpServer(App(tasks, answer, hand_ins.upload if hand_ins else None), tls, start, stop)
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            # uvicorn raises the signal again once it has stopped, which by default would be a failure.
            signal.signal(stop_signal, server.handle_exit)
        tasks.loop.run_until_complete(server.serve([listening]))


def _open_store(
    data: Path | str, resources: ExitStack, tasks: Tasks, clock: Clock
) -> tuple[Store, Callable[[str], bool]]:
    """The store, and a way to ask whether any of its partitions starts with some text."""
    if isinstance(data, str):
        from . import dynamodb_endpoint  # botocore is slow to import.

        return dynamodb_endpoint.open_store(data, clock), partial(dynamodb_endpoint.has_partitions, data)
    resources.enter_context(data_folder.claim(data))
    store = resources.enter_context(closing(BatchedStore(data / data_folder.DATABASE, tasks)))
    return store, store.has_partitions


def _resume(arena: Arena, store: Store, since: int | None) -> None:
    # With a sync for each game, the first games' new clocks could run out before the last were written.
    with store.one_transaction() if isinstance(store, BatchedStore) else nullcontext():
        arena.host.resume_after_downtime(since)
        arena.host.beat()


def _look_after(store: BatchedStore, tasks: Tasks, scheduler: Scheduler, downtime: Downtime, clock: Clock) -> None:
    def catch_up() -> None:
        store.catch_up()
        downtime.check()

    def sync() -> None:
        downtime.check()  # After a freeze in mid-slice, a timeout or an expiry then meets a conflict.
        if downtime.store_failure is None:
            store.sync()
        else:
            store.refuse_waiting(Outage, downtime.store_failure)

    def purge() -> int:
        store.purge(clock.now())
        return clock.now() + PURGE_EVERY_MS

    tasks.before_each_turn, tasks.after_each_slice = catch_up, sync
    scheduler.add(clock.now() + PURGE_EVERY_MS, purge)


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
        f"Its data is in {data}, with these settings until a flag changes them:\n"
        f"  {kept_settings.as_flags(settings)}\n"
        "Ctrl-C stops it. To sign up a first bot:\n\n"
        f"""  curl {url}/Api/RegisterBot -d '{{"BotId": "my-bot"{invite}}}'\n"""
    )
