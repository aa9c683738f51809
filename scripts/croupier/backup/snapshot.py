"""One consistent moment of a table that is in use, without holding up any writer.

A scan sees each item at a different time. So the table is scanned twice, with the lists that every transaction changes
read in between. An item that both scans saw alike agrees with those lists, until a change to them leads to it.
Each round then reads the lists, and whatever has changed or been led to. A round that finds no change is the moment.
That counts on DynamoDB showing all of a transaction's writes within a pause and a round trip of the first.
"""

from collections.abc import Iterable, Iterator

from gamecore.arena.lobby.offers import Ticket
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode
from gamecore.clock import Clock
from gamecore.errors import CroupierError
from gamecore.referee.game import Game
from gamecore.referee.listing import Listing
from gamecore.store.base import Key

from .mirror import Change, Mirror
from .rows import Row
from .table import Span, Table
from .transactions import LISTS, shared_part, span_of, written_with

PATIENCE_MS = 300_000
# DynamoDB shows a transaction's writes one by one. A pause between rounds lets the last of them appear.
_PAUSE_MS = 50
# A game that began after the lists were read can't have ended this long before the latest that they showed.
_ENDED_OVERLAP_MS = 60_000
_MORE_THAN_ANY_GAME = 999_999_999
_ENDED = keys.ended_games().partition


def snapshot(table: Table, mirror: Mirror, clock: Clock) -> Iterator[Row]:
    """In order of key. `mirror` is empty."""
    _Copier(table, mirror, clock).copy()
    return _without_later_play(mirror.rows())


class _Copier:
    def __init__(self, table: Table, mirror: Mirror, clock: Clock) -> None:
        self._table = table
        self._mirror = mirror
        self._clock = clock
        self._latest_ending = 0
        self._in_doubt: set[Span] = set()
        self._games_changed = False

    def copy(self) -> None:
        for row in self._table.scan():
            self._mirror.put(row)
            self._note_ending(row)
        self._read_lists()
        self._note(self._mirror.take(self._table.scan()))
        give_up_at = self._clock.now() + PATIENCE_MS
        while not self._round_is_quiet():
            if self._clock.now() > give_up_at:
                raise CroupierError(
                    "Games start and end too fast to catch at one moment, so no backup was made. "
                    "Run `croupier admin pause`, back up, and then `croupier admin resume`."
                )
            self._clock.sleep(_PAUSE_MS)
        if self._games_changed:
            self._add_tickets()

    def _round_is_quiet(self) -> bool:
        """What is put in doubt during a round is read in that round and the next, with the lists in between."""
        from_before, self._in_doubt = self._in_doubt, set()
        self._read_lists()
        done: set[Span] = set()
        while spans := sorted(
            span for span in (from_before | self._in_doubt) - done if Span(span.partition) not in LISTS
        ):
            for span, rows in zip(spans, self._table.read(spans), strict=True):
                self._note(self._mirror.take(rows, span))
            done.update(spans)
        return not self._in_doubt

    def _read_lists(self) -> None:
        since = keys.ended_game(None, max(0, self._latest_ending - _ENDED_OVERLAP_MS), 0)
        spans = [*LISTS, Span(_ENDED, after=since.sort)]
        for span, rows in zip(spans, self._table.read(spans), strict=True):
            self._note(self._mirror.take(rows, span))
            if rows:
                self._note_ending(rows[-1])

    def _note_ending(self, row: Row) -> None:
        if row.key.partition == _ENDED and (ending := decode(Listing, row.data).ending):
            self._latest_ending = max(self._latest_ending, ending.at)

    def _note(self, changes: Iterable[Change]) -> None:
        for before, after in changes:
            if shared_part(before) != shared_part(after):
                for row in filter(None, (before, after)):
                    self._in_doubt.update([span_of(row), *written_with(row, self._mirror)])
                    self._games_changed |= row.kind == "game"

    def _add_tickets(self) -> None:
        """Nothing leads to the ticket of a guest who never waited. But a ticket with a place never changes."""
        for row in self._table.scan():
            if row.kind == "ticket" and self._mirror.get(row.key) != row:
                place = decode(Ticket, row.data).place
                if place and self._mirror.get(keys.game(place.game_id)):
                    self._mirror.put(row)


def _without_later_play(rows: Iterable[Row]) -> Iterator[Row]:
    """Leaves out what a running game wrote for good after its own item was read. Restored, it may go another way."""
    running: Game | None = None
    for row in rows:
        if row.kind == "game" and row.key.sort == "game":
            game = decode(Game, row.data)
            running = None if game.ending else game
        if not (running and _is_later(row.key, running)):
            yield row


def _is_later(key: Key, running: Game) -> bool:
    first_later = keys.moves(running.id, running.archived_moves)
    return key == keys.moves_hash(running.id) or first_later <= key <= keys.moves(running.id, _MORE_THAN_ANY_GAME)
