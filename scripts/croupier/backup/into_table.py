"""Restoring to a DynamoDB table, which takes many writes while the stack's functions go on answering.

From the first write to the last the arena is marked as being restored, and paused. Whatever a call could act on
is deleted first and written last, once all that it depends on is there.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from croupier.admin.target import Target
from gamecore.arena.context import DAY_MS
from gamecore.arena.lobby.capacity import Controls
from gamecore.arena.lobby.offers import Offer
from gamecore.arena.migrations.values import migrate
from gamecore.arena.refusals import HandInsOff
from gamecore.arena.settings import NEVER
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode, encode, is_older
from gamecore.arena.storage.database import overwrite
from gamecore.referee.game import Game
from gamecore.referee.listing import Listing
from gamecore.store.base import Delete, Expect, Key, Put, Store, Write
from gamecore.store.limits import MAX_COMMIT_BYTES, MAX_WRITES

from .rows import Row
from .source import Backup
from .table import Table
from .zips import copy_zips

_GATES = (keys.CONTROLS, keys.RESTORING)
_JOBS = ("due-checks", "unended-contests")


def restore_table(target: Target, backup: Backup, *, replace: bool) -> None:
    rows = backup.rows
    with target.open_table() as (store, arena):
        table = Table(store, arena.clock)
        if next(table.scan(), None) and not replace:
            target.require_whole(store)
            raise target.not_empty()
        # A lack of permission should show before anything is erased. This timer finds no game, and gives up.
        target.timers.start(0, arena.clock.now())
        if backup.hand_ins:
            copy_zips(backup.hand_ins, backup.open_zip, arena.backend.files.keep)

        store.commit([overwrite(keys.RESTORING, True), overwrite(keys.CONTROLS, Controls(paused=True))])
        _commit_all(store, (Delete(keys.account(bot.id)) for bot in arena.accounts.all()))
        _commit_all(store, (Delete(keys.game(listing.game_id)) for listing in arena.listings.live()))
        # Calls that were under way may write behind a scan.
        while _commit_all(store, (Delete(row.key) for row in table.scan() if row.key not in _GATES)):
            pass

        live = {keys.game(decode(Listing, row.data).game_id) for row in rows() if row.kind == "live"}
        last: list[Row] = []
        controls: Write = Delete(keys.CONTROLS)

        def at_rest() -> Iterator[Put]:
            nonlocal controls
            for row in rows():
                if row.key == keys.CONTROLS:
                    controls = _put(row)
                elif row.key in live or row.kind in ("queue", "accounts", *_JOBS):
                    last.append(row)
                elif row.kind != "claims":  # Nothing is running their jobs here.
                    yield _put(row)

        _commit_all(store, at_rest())
        last.sort(key=lambda row: (row.kind in _JOBS, row.kind == "accounts"))
        _commit_all(store, (_put(_on_hold(row, live, store, arena.clock.now())) for row in last))

        arena.host.resume_after_downtime()
        for listing in arena.listings.live():
            arena.deadlines.restart(listing.game_id, down_until=NEVER)
        arena.host.start_timers()
        with suppress(HandInsOff):
            arena.backend.wake(arena.clock.now())
        # A stack has no heartbeat, so a laptop's would make all of its life look like downtime.
        store.commit([controls, Delete(keys.RESTORING), Delete(keys.HEARTBEAT)])


def _on_hold(row: Row, live: set[Key], store: Store, now: int) -> Row:
    """So that no reader, and no timer left from before, ends a game or an offer before its bots can log in."""
    if row.key in live and not (game := decode(Game, row.data)).ending:
        if is_older(row.data) and (migrated := migrate(game, store, now)):
            _commit_all(store, (*migrated.first, *migrated.alongside))
            game = migrated.value
        return row._replace(data=encode(game.with_clocks_restarted(now + DAY_MS)))
    if row.kind == "queue":
        return row._replace(data=encode(decode(Offer, row.data).after_downtime(now)))
    return row


def _put(row: Row) -> Put:
    return Put(row.key, row.data, Expect.ANYTHING, row.keep_until)


def _commit_all(store: Store, writes: Iterable[Write]) -> int:
    """In as few transactions as hold them. Returns how many writes there were."""
    batch: list[Write] = []
    count = size = 0
    for write in writes:
        batch.append(write)
        count += 1
        size += len(write.data) if isinstance(write, Put) else 0
        if len(batch) == MAX_WRITES or size > MAX_COMMIT_BYTES // 2:
            store.commit(batch)
            batch, size = [], 0
    store.commit(batch)
    return count
