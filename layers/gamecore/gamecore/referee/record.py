"""A game's record: what anyone may know of it, and once it has ended, all that it takes to play it again."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import cache
from typing import Any, Literal

from pydantic import Field, create_model

from gamecore.catalog import FIRST_OWN_ID, GAMES
from gamecore.kit.chance import STREAM_VERSION, seed_hash
from gamecore.kit.game_wire import EndReason, WireMove
from gamecore.kit.replay import ended_deals
from gamecore.kit.state import Move
from gamecore.kit.wire import PascalModel

from .game import Game, Played
from .listing import Listing
from .replaying import steps_of
from .summary import Summary, is_none, summary_fields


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
    reason: EndReason


class Record(Summary):
    """A game as anyone may see it."""

    tournament_id: str | None
    versions: list[str | None] | None = Field(default=None, exclude_if=is_none)
    """Only in a game of hand-ins. By seat, the SHA-256 of the zip that played."""
    rated: bool | None = Field(default=None, exclude_if=is_none)
    """Whether it began as a rated game. A host's ruling takes it off the ratings. An older record lacks it."""
    unrated_because: Literal["NAMED_OPPONENT", "ONE_USER"] | None = Field(default=None, exclude_if=is_none)
    """Only in an unrated game between bots that play online. An older record lacks it."""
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
    text: str | None = Field(default=None, exclude_if=is_none)
    """View as plain text. Only for a host's own game."""


class EndedRecord(Record):
    """A game that has ended."""

    ended_at: str
    winner: int | None
    """The seat that came first alone, or null."""
    ranks: list[int] | None = Field(default=None, exclude_if=is_none)
    """By seat. 1 is first, and seats that tie share a rank. A record that an older server saved may lack it."""
    payoffs: list[float] | None = Field(default=None, exclude_if=is_none)
    """By seat, in the game's own unit, such as chips. It comes with Ranks."""
    voided: bool = False
    """Whether the host struck the game off its tournament, while it ran or afterwards."""
    reason: EndReason
    sealed: bool
    """True until the game's tournament closes. The record then lacks Seed, and what was never shown."""
    seed: str | None = Field(default=None, exclude_if=is_none, repr=False)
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
    fields: dict[str, Any] = {name: (kind, ...) for name, kind in types.items()}
    name = GAMES[game].class_prefix + model.__name__
    return create_model(name, __base__=model, __doc__=model.__doc__, **fields)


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


def moves_hash(moves: Iterable[tuple[int, WireMove]]) -> str:
    """Some changes to a move leave no other trace, such as to a bet that was then doubled to the stack."""
    pairs = [(seat, move.model_dump(exclude_none=True)) for seat, move in moves]
    return hashlib.sha256(json.dumps(pairs, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def record_of(game: Game, moves: Sequence[Played], *, sealed: bool = False) -> Record:
    """The whole record: an EndedRecord if the game has ended. Until then `moves` is not looked at."""
    if not game.ending:
        return record_model(game.state.game, ended=False).model_validate(_record_fields(game, revealed=False))
    deals = ended_deals(steps_of(game, moves), revealed=not sealed)
    return ended_record(game, moves, hash_of_played(game, moves), deals, sealed=sealed)


def ended_record(
    game: Game,
    moves: Sequence[Played],
    hashed: str,
    deals: Iterable[object],
    *,
    sealed: bool,
    voided: bool = False,
) -> Record:
    """`moves` may be only some of those that were hashed."""
    on_wire, outcome = _to_wire(game), game.state.outcome
    assert outcome
    fields = _record_fields(game, revealed=not sealed) | {
        "ranks": outcome.ranks,
        "payoffs": outcome.payoffs,
        "voided": voided,
        "sealed": sealed,
        "seed": None if sealed else game.state.seed,
        "move_count": game.move_count,
        "moves_hash": hashed,
        "moves": [{"seat": seat, "move": on_wire(move), "ms": ms} for seat, move, ms in moves],
        "forfeits": [forfeit._asdict() | {"reason": forfeit.reason.upper()} for forfeit in game.forfeits],
        "deals": list(deals),
    }
    return record_model(game.state.game, ended=True).model_validate(fields)


def view_fields(game: str, view: object, names: Sequence[str]) -> dict[str, object]:
    """The text is drawn from the view, so it can show no more than that does."""
    draw = _text_drawing(game)
    return {"view": view, "text": draw and draw(view, names)}


@cache
def _text_drawing(game: str) -> Callable[[Any, Sequence[str]], str] | None:
    """A host's game has it even with a page module, as only the browser can tell that the module is broken."""
    spec = GAMES[game]
    return spec.draw_view if spec.type_id >= FIRST_OWN_ID else None


def _record_fields(game: Game, *, revealed: bool) -> dict[str, object]:
    listing = Listing.of(game)
    return {
        **summary_fields(listing),
        **view_fields(listing.game, game.state.spectator_view(revealed=revealed), listing.public_names),
        "tournament_id": game.terms.tournament_id,
        "versions": versions if any(versions := [seat.version for seat in game.seats]) else None,
        "rated": game.terms.rated,
        "unrated_because": game.terms.unrated_because and game.terms.unrated_because.upper(),
        "rules": asdict(game.state.rules),
        "move_time": game.terms.move_time_ms,
        "stream_version": STREAM_VERSION,
        "seed_hash": seed_hash(game.state.seed),
    }


def hash_of_played(game: Game, moves: Sequence[Played]) -> str:
    on_wire = _to_wire(game)
    return moves_hash((seat, on_wire(move)) for seat, move, _ in moves)


def _to_wire(game: Game) -> Callable[[Move], WireMove]:
    """It remembers each move, as a long game repeats a few."""
    state = game.state
    return cache(lambda move: GAMES[state.game].wire.move.from_move(state.move_type(*move)))
