"""A game's past. Its older moves are in chunks, and some chunks hold a checkpoint for a replay to start from."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Database
from gamecore.kit.replay import Step, ended_deals, replay
from gamecore.referee.game import Game, Played
from gamecore.referee.replaying import steps_of
from gamecore.referee.stored_state import StoredState

CHUNK_MOVES = 16
CHUNKS_PER_CHECKPOINT = 4  # A state is several times the size of a chunk's moves, and games are kept for good.
_CHECKPOINTS_PER_QUERY = 16  # A search among this few reads them all at once.


@dataclass(frozen=True)
class Checkpoint:
    """A state, and how much of the game came before it."""

    state: StoredState
    moves: int = 0
    forfeits: int = 0
    interludes: int = 0

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.state, game.move_count, len(game.forfeits), game.interludes_passed)

    @property
    def step(self) -> int:
        """Its place in a replay of the whole game, from 0."""
        return self.moves + self.forfeits + self.interludes


@dataclass(frozen=True)
class Chunk:
    moves: tuple[Played, ...]
    checkpoint: Checkpoint | None = None  # The game when the chunk was made, which is at or after these moves.

    @classmethod
    def next_of(cls, game: Game) -> Self:
        has_checkpoint = (game.archived_moves // CHUNK_MOVES + 1) % CHUNKS_PER_CHECKPOINT == 0
        return cls(game.recent_moves[:CHUNK_MOVES], Checkpoint.of(game) if has_checkpoint else None)


def chunks_of(game: Game) -> Iterator[Chunk]:
    """The full chunks of a game that holds all of its moves."""
    moves, causes = game.recent_moves, Counter[str]()
    for step in steps_of(game, moves):
        causes[step.cause] += 1
        if step.cause == "move" and step.move_number % CHUNK_MOVES == 0:
            has_checkpoint = step.move_number % (CHUNK_MOVES * CHUNKS_PER_CHECKPOINT) == 0
            checkpoint = Checkpoint(step.state, step.move_number, causes["forfeit"], causes["interlude"])
            yield Chunk(
                moves[step.move_number - CHUNK_MOVES : step.move_number], checkpoint if has_checkpoint else None
            )


class History:
    """Reads and replays little more than is asked for. It keeps the chunks that it has read, so make one a request."""

    def __init__(self, db: Database, game: Game) -> None:
        self._db = db
        self.game = game
        self._chunks: dict[int, Chunk] = {}
        self._chunk_count = game.archived_moves // CHUNK_MOVES
        self._start = Checkpoint(game.state.start(game.state.rules, game.state.seed, len(game.seats)))
        self._end = Checkpoint.of(game)
        # Checkpoint 0 is the start, this one is the end, and those between are in chunks.
        self._last_checkpoint = self._chunk_count // CHUNKS_PER_CHECKPOINT + 1

    def moves(self, first: int, count: int) -> list[Played]:
        """Up to `count` of them."""
        archived, stop = self.game.archived_moves, first + count
        older: list[Played] = []
        if first < archived:
            chunks = self._read(first // CHUNK_MOVES, (stop + CHUNK_MOVES - 1) // CHUNK_MOVES)
            older = [played for chunk in chunks for played in chunk.moves][first % CHUNK_MOVES :][:count]
        return [*older, *self.game.recent_moves[max(0, first - archived) : max(0, stop - archived)]]

    def steps(self, first: int, count: int) -> tuple[list[Step], int]:
        """Up to `count` steps of the replay, and how many it has in all."""
        total = self._end.step + 1
        if first >= total:
            return [], total
        # A checkpoint doesn't say what led to its state, so the replay starts from one before the first step.
        later = bisect_left(range(self._last_checkpoint), first, lo=1, key=lambda number: self._checkpoint(number).step)
        origin = self._checkpoint(later - 1)
        skipped = first - origin.step
        return list(islice(self._replay(origin, skipped + count), skipped, skipped + count)), total

    def ended_deals(self, *, revealed: bool) -> Iterator[object]:
        return self._deals_between(0, self._last_checkpoint, revealed)

    def _deals_between(self, low: int, high: int, revealed: bool) -> Iterator[object]:
        """One deal can have any number of moves, so this passes over the stretches in which none ended."""
        origin, goal = self._checkpoint(low), self._checkpoint(high)
        known = None if low == 0 else origin.state.spectator_view(revealed=revealed).previous
        if goal.state.spectator_view(revealed=revealed).previous == known:
            return
        if high - low == 1:
            steps = islice(self._replay(origin, goal.moves - origin.moves), goal.step - origin.step + 1)
            yield from (deal for deal in ended_deals(steps, revealed=revealed) if deal != known)
            return
        if high - low <= _CHECKPOINTS_PER_QUERY:
            self._read(low * CHUNKS_PER_CHECKPOINT, high * CHUNKS_PER_CHECKPOINT + 1)
        middle = (low + high) // 2
        yield from self._deals_between(low, middle, revealed)
        yield from self._deals_between(middle, high, revealed)

    def _replay(self, origin: Checkpoint, move_count: int) -> Iterator[Step]:
        """From a checkpoint, through up to so many moves."""
        # A stored move comes back as a plain tuple.
        moves = ((seat, origin.state.move_type(*move)) for seat, move, _ in self.moves(origin.moves, move_count))
        forfeits = ((forfeit.after_moves, forfeit.seats) for forfeit in self.game.forfeits[origin.forfeits :])
        return replay(origin.state, moves, forfeits, moves_before=origin.moves)

    def _checkpoint(self, number: int) -> Checkpoint:
        if number == 0:
            return self._start
        if number == self._last_checkpoint:
            return self._end
        [chunk] = self._read(number * CHUNKS_PER_CHECKPOINT - 1, number * CHUNKS_PER_CHECKPOINT)
        assert chunk.checkpoint
        return chunk.checkpoint

    def _read(self, first: int, stop: int) -> list[Chunk]:
        """Chunks, by their numbers from 0. It takes one query at most."""
        wanted = range(first, min(stop, self._chunk_count))
        if missing := [number for number in wanted if number not in self._chunks]:
            low, high = missing[0], missing[-1]
            after = keys.moves(self.game.id, (low - 1) * CHUNK_MOVES).sort if low else None
            found = self._db.query(Chunk, keys.moves(self.game.id), after=after, limit=high - low + 1)
            self._chunks.update(enumerate((stored.value for stored in found), low))
        return [self._chunks[number] for number in wanted]
