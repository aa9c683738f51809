"""A game's record: what anyone may know of it, and once it has ended, all that it takes to play it again."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import cache, partial
from typing import Any, Literal

from pydantic import Field, create_model

from gamecore.arena.play.game_store import GameStore
from gamecore.arena.results.listings import Listing
from gamecore.catalog import GAMES
from gamecore.kit.chance import STREAM_VERSION, seed_hash
from gamecore.kit.game_wire import WireMove
from gamecore.kit.replay import Step, ended_deals, replay
from gamecore.kit.state import Move
from gamecore.kit.wire import Integer, PascalModel
from gamecore.referee.game import Game, Played

from .routes import Lookup
from .summary import Reason, Summary, summary_fields

# Raises of one chip can make a game of any length, and Lambda returns at most 6 MB.
MOVES_PER_REPLY = 10_000


class GetGame(Lookup):
    """Get a game's record."""

    id: Integer
    """The game's id."""
    moves_from: Integer = Field(default=0, ge=0)
    """How many of an ended game's moves to leave out. A reply holds at most 10,000."""


class RecordedMove(PascalModel):
    seat: int
    move: Any
    """As it was played: a bet that was cut down is recorded at its final size."""
    ms: int
    """How long the seat took."""


class RecordedForfeit(PascalModel):
    """Seats that were put out of the game at one instant."""

    after_moves: int
    """How many of the game's moves came before it."""
    seats: list[int]
    reason: Reason


class Record(Summary):
    """A game as anyone may see it."""

    tournament_id: str | None
    rules: dict[str, Any]
    """As in a styles file."""
    move_time: int
    """In milliseconds."""
    stream_version: int
    """Of the way that the seed becomes cards and dice."""
    seed_hash: str
    """SHA-256 of the seed's bytes, in hex."""
    view: Any
    """The table. While the game runs or is sealed, only what every seat may already know."""


class EndedRecord(Record):
    """A game that has ended."""

    ended_at: str
    winner: int | None
    """A seat, or null for a draw."""
    reason: Reason
    sealed: bool
    """True until the game's tournament closes. The record then lacks Seed, and what was never shown."""
    seed: str | None = Field(default=None, exclude_if=lambda seed: seed is None, repr=False)
    """32 bytes, in hex."""
    move_count: int
    """The moves of the whole game. If Moves has fewer, ask for the rest with moves_from."""
    moves_hash: str
    """SHA-256 of every [Seat, Move], as a JSON array with sorted keys and no spaces or null fields."""
    moves: list[RecordedMove]
    forfeits: list[RecordedForfeit]
    """Timeouts and resignations, which are not among the moves."""
    deals: list[Any]
    """Each deal or round that ended, oldest first."""


def for_game(model: type[PascalModel], game: str, /, **types: Any) -> Any:
    """A subclass of the model, in which these fields have one game's types."""
    fields: dict[str, Any] = {
        name: (kind, Field(description=model.model_fields[name].description)) for name, kind in types.items()
    }
    name = GAMES[game].class_prefix + model.__name__
    # It has no source of its own to read docstrings from.
    options = {"use_attribute_docstrings": False}
    return create_model(name, __base__=model, __doc__=model.__doc__, __cls_kwargs__=options, **fields)


def list_of(kind: Any) -> Any:
    """A type that is only known at run time."""
    return list[kind]


@cache
def record_model(game: str, *, ended: bool) -> type[Record]:
    wire = GAMES[game].wire
    types: dict[str, Any] = {"game": Literal[game], "view": wire.spectator_view, "status": Literal["RUNNING"]}
    if ended:
        move = for_game(RecordedMove, game, move=wire.move)
        types.update(status=Literal["ENDED"], moves=list_of(move), deals=list_of(wire.deal))
    model: type[Record] = for_game(EndedRecord if ended else Record, game, **types)
    return model


def steps_of(game: Game, moves: Sequence[Played]) -> Iterator[Step]:
    state = game.state
    return replay(
        state.start(state.rules, state.seed, len(game.seats)),
        # A stored move comes back as a plain tuple.
        ((played.seat, state.move_type(*played.move)) for played in moves),
        ((forfeit.after_moves, forfeit.seats) for forfeit in game.forfeits),
    )


def moves_hash(moves: Iterable[tuple[int, WireMove]]) -> str:
    """Some changes to a move leave no other trace, such as to a blackjack bet that was then doubled to the stack."""
    pairs = [(seat, move.model_dump(exclude_none=True)) for seat, move in moves]
    return hashlib.sha256(json.dumps(pairs, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def record_of(game: Game, moves: Sequence[Played], *, sealed: bool = False) -> Record:
    """The whole record: an EndedRecord if the game has ended. Until then `moves` is not looked at."""
    if not game.ending:
        return record_model(game.state.game, ended=False).model_validate(_table_fields(game, revealed=False))
    deals = ended_deals(steps_of(game, moves), revealed=not sealed)
    return _ended_record(game, moves, _hash_of(game, moves), deals, sealed)


def record_page(games: GameStore, game: Game, moves_from: int, *, sealed: bool) -> Record:
    """As much of an ended game's record as one reply holds."""
    history = games.history(game)
    moves = history.moves(moves_from, MOVES_PER_REPLY)
    is_whole = len(moves) == game.move_count
    hashed = _hash_of(game, moves) if is_whole else games.moves_hash(game, partial(_hash_of, game))
    return _ended_record(game, moves, hashed, history.ended_deals(revealed=not sealed), sealed)


def _table_fields(game: Game, *, revealed: bool) -> dict[str, object]:
    return summary_fields(Listing.of(game)) | {
        "tournament_id": game.terms.tournament_id,
        "rules": asdict(game.state.rules),
        "move_time": game.terms.move_time_ms,
        "stream_version": STREAM_VERSION,
        "seed_hash": seed_hash(game.state.seed),
        "view": game.state.spectator_view(revealed=revealed),
    }


def _ended_record(game: Game, moves: Sequence[Played], hashed: str, deals: Iterable[object], sealed: bool) -> Record:
    on_wire = _to_wire(game)
    fields = _table_fields(game, revealed=not sealed) | {
        "sealed": sealed,
        "seed": None if sealed else game.state.seed,
        "move_count": game.move_count,
        "moves_hash": hashed,
        "moves": [{"seat": seat, "move": on_wire(move), "ms": ms} for seat, move, ms in moves],
        "forfeits": [forfeit._asdict() | {"reason": forfeit.reason.upper()} for forfeit in game.forfeits],
        "deals": list(deals),
    }
    return record_model(game.state.game, ended=True).model_validate(fields)


def _hash_of(game: Game, moves: Sequence[Played]) -> str:
    on_wire = _to_wire(game)
    return moves_hash((seat, on_wire(move)) for seat, move, _ in moves)


def _to_wire(game: Game) -> Callable[[Move], WireMove]:
    """It remembers each move, as a long game repeats a few."""
    state = game.state
    return cache(lambda move: GAMES[state.game].wire.move.from_move(state.move_type(*move)))
