"""Format 1 kept no checkpoints, no count of interludes and no order of finish. One replay gives them all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gamecore.arena.play.history import CHUNK_MOVES, CHUNKS_PER_CHECKPOINT, Checkpoint, Chunk
from gamecore.arena.play.listings import OUTLAST_GAME_MS, RETENTION_MS, list_as_live
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode
from gamecore.arena.storage.database import Migrated, overwrite
from gamecore.referee.game import Game, Played
from gamecore.referee.replaying import steps_of
from gamecore.store.base import Delete, Put, Store

_CHECKPOINT_MOVES = CHUNK_MOVES * CHUNKS_PER_CHECKPOINT


def from_format_1(game: Game, store: Store, now: int) -> Migrated[Game]:
    chunks = (decode(Chunk, item.data) for item in store.query(*keys.moves(game.id)))
    moves = [*[played for chunk in chunks for played in chunk.moves][: game.archived_moves], *game.recent_moves]
    by_moves: dict[int, Checkpoint] = {}
    for last in _checkpoints(game, moves):
        if last.moves and last.moves % _CHECKPOINT_MOVES == 0:
            by_moves[last.moves] = last
    outcome = last.state.outcome
    ending = game.ending._replace(ranks=outcome.ranks) if game.ending and outcome else None
    game = replace(game, state=last.state, interludes_passed=last.interludes, ending=ending)
    expires = all(seat.kind != "bot" for seat in game.seats)
    last_used = ending.at if ending else now

    def chunks_with_checkpoints() -> Iterator[Put]:
        # Also those that are not yet archived: a chunk is written ahead of the game, and then never again.
        for stop, checkpoint in by_moves.items():
            chunk = Chunk(tuple(moves[stop - CHUNK_MOVES : stop]), checkpoint)
            keep_until = last_used + OUTLAST_GAME_MS if expires else None
            yield overwrite(keys.moves(game.id, stop - CHUNK_MOVES), chunk, keep_until)

    # Its position among the live games was its bare id.
    old_listing = Delete(keys.live_game(str(game.id), has_guests=game.has_guests))
    return Migrated(
        game,
        first=chunks_with_checkpoints(),
        alongside=[] if game.settled else [old_listing, list_as_live(replace(game, ending=None))],
        keep_until=last_used + RETENTION_MS if expires else None,
    )


def _checkpoints(game: Game, moves: Sequence[Played]) -> Iterator[Checkpoint]:
    """One for every step of the game."""
    causes: Counter[str] = Counter()
    for step in steps_of(game, moves):
        causes[step.cause] += 1
        yield Checkpoint(step.state, step.move_number, causes["forfeit"], causes["interlude"])
