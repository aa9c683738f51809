"""Playing a record again. It may have been edited, so nothing in it is taken on trust."""

import re
from collections.abc import Iterator

from pydantic import ValidationError

from croupier.text import printable
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.kit.chance import STREAM_VERSION
from gamecore.kit.replay import Step, replay
from gamecore.kit.state import AnyState, IllegalMove
from gamecore.kit.validation import adapter, first_fault
from gamecore.referee.record import EndedRecord, Record


class Mismatch(CroupierError):
    """A record that no game could have left."""

    def __init__(self, record: Record, difference: str) -> None:
        super().__init__(f"Game {record.game_id} does not match its replay. {difference}")


class SeedKeptBack(CroupierError):
    """A record that is right to lack its seed, for now."""


def with_seed(record: Record) -> tuple[EndedRecord, str]:
    """Raises SeedKeptBack for a running or sealed game."""
    game = f"Game {record.game_id}"
    if not isinstance(record, EndedRecord):
        raise SeedKeptBack(f"{game} is still running, so its seed is secret. Fetch it again when it has ended.")
    if record.sealed:
        raise SeedKeptBack(f"{game} is sealed, so its seed is secret. Fetch it again when its tournament has closed.")
    if record.seed is None or not re.fullmatch("[0-9a-fA-F]{64}", record.seed):
        raise Mismatch(record, "Seed must be 64 hex digits.")
    return record, record.seed


def replay_record(record: Record) -> Iterator[Step]:
    """Raises SeedKeptBack, or Mismatch on reaching what the rules don't allow."""
    record, seed = with_seed(record)
    start = _start(record, seed)
    _check_numbers(record)
    moves = ((made.seat, made.move.to_move()) for made in record.moves)
    forfeits = ((forfeit.after_moves, tuple(forfeit.seats)) for forfeit in record.forfeits)
    played = 0
    try:
        for step in replay(start, moves, forfeits):
            played = step.move_number
            yield step
    except IllegalMove as error:
        raise Mismatch(record, f"Move {played + 1}, by seat {record.moves[played].seat}, is illegal: {error}") from None


def _start(record: Record, seed: str) -> AnyState:
    spec = GAMES[record.game]
    if record.stream_version != STREAM_VERSION:
        raise CroupierError(
            f"Game {record.game_id} was dealt by stream version {record.stream_version}, "
            f"and this Croupier has version {STREAM_VERSION}. Upgrade it."
        )
    if len(record.players) not in spec.seat_counts or len(record.player_kinds) != len(record.players):
        raise Mismatch(record, "Players and PlayerKinds must each have one entry for every seat.")
    try:
        rules = adapter(spec.state_type.rules_type).validate_python(record.rules)
    except ValidationError as error:
        raise Mismatch(record, f"Its Rules are not allowed: {printable(str(first_fault(error)))}.") from None
    try:
        spec.require_seats(rules, len(record.players))
    except ValueError as error:
        raise Mismatch(record, f"Its Rules are not allowed: {error}.") from None
    return spec.state_type.start(rules, seed, len(record.players))


def _check_numbers(record: EndedRecord) -> None:
    seats = range(len(record.players))
    if record.move_count != len(record.moves):
        raise Mismatch(record, f"MoveCount is {record.move_count}, but Moves has {len(record.moves)}.")
    if record.winner is not None and record.winner not in seats:
        raise Mismatch(record, f"Winner is {record.winner}, which is not a seat.")
    earliest = 0
    for index, forfeit in enumerate(record.forfeits):
        if not earliest <= forfeit.after_moves <= record.move_count:
            raise Mismatch(record, f"Forfeits[{index}].AfterMoves is out of order, or past the last move.")
        if not forfeit.seats or any(seat not in seats for seat in forfeit.seats):
            raise Mismatch(record, f"Forfeits[{index}].Seats must be some of the game's seats.")
        earliest = forfeit.after_moves
