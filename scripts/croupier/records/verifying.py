"""Checking all that a record states against a game dealt again from its seed."""

import json
from collections.abc import Iterator
from itertools import pairwise

from gamecore.catalog import GAMES
from gamecore.kit.chance import seed_hash
from gamecore.kit.replay import Step, ended_deals
from gamecore.referee.record import EndedRecord, Record, moves_hash

from .replaying import Mismatch, replay_record, with_seed


def verify_record(record: Record) -> EndedRecord:
    """Raises Mismatch at the first difference, or SeedKeptBack."""
    record, seed = with_seed(record)
    if seed_hash(seed) != record.seed_hash.lower():
        raise Mismatch(record, f"The SHA-256 of Seed is {seed_hash(seed)}, which is not SeedHash.")
    steps = list(replay_record(record))
    _check_forfeits(record, steps)
    replayed = record.model_validate(dict(record) | _replayed_fields(record, steps))
    stated, expected = record.model_dump(mode="json"), replayed.model_dump(mode="json")
    # The earliest first: a changed move or card also changes all that follows from it.
    for name in ("Moves", "Deals", "View", "Winner", "Reason", "Ranks", "Payoffs", "MovesHash"):
        if name not in stated:  # An older server gave no ranks or payoffs.
            continue
        for difference in _differences(name, stated[name], expected[name]):
            raise Mismatch(record, difference)
    return record


def _check_forfeits(record: EndedRecord, steps: list[Step]) -> None:
    changes = [(before.state, step.state) for before, step in pairwise(steps) if step.cause == "forfeit"]
    for index, (forfeit, (before, after)) in enumerate(zip(record.forfeits, changes, strict=True)):
        if forfeit.reason == "FINISHED":
            raise Mismatch(record, f"Forfeits[{index}].Reason is FINISHED, which is no reason to forfeit.")
        if before == after:
            raise Mismatch(record, f"Forfeits[{index}] puts out no seat that was still playing.")
        if forfeit.reason == "TIMEOUT" and not before.movers.issuperset(forfeit.seats):
            raise Mismatch(record, f"Forfeits[{index}] is a timeout of a seat whose move it was not.")


def _replayed_fields(record: EndedRecord, steps: list[Step]) -> dict[str, object]:
    wire, last = GAMES[record.game].wire, steps[-1]
    if last.state.outcome is None:
        raise Mismatch(record, "The game has not ended after its last move and forfeit.")
    played = (wire.move.from_move(step.move) for step in steps if step.cause == "move")
    last_act = next(step.cause for step in reversed(steps) if step.cause != "interlude")
    return {
        "moves": [made.model_copy(update={"move": move}) for made, move in zip(record.moves, played, strict=True)],
        "moves_hash": moves_hash((made.seat, made.move) for made in record.moves),
        "deals": list(ended_deals(steps, revealed=True)),
        "view": last.state.spectator_view(revealed=True),
        "winner": last.state.outcome.winner,
        "ranks": last.state.outcome.ranks,
        "payoffs": last.state.outcome.payoffs,
        "reason": record.forfeits[-1].reason if last_act == "forfeit" else "FINISHED",
    }


def _differences(place: str, stated: object, replayed: object) -> Iterator[str]:
    if stated == replayed:
        return
    if isinstance(stated, dict) and isinstance(replayed, dict):
        for key in stated:  # An older server's record lacks the fields that have been added since.
            yield from _differences(f"{place}.{key}", stated[key], replayed.get(key))
    elif isinstance(stated, list) and isinstance(replayed, list):
        for index, pair in enumerate(zip(stated, replayed, strict=False)):
            yield from _differences(f"{place}[{index}]", *pair)
        if len(stated) != len(replayed):
            yield f"{place} has a length of {len(stated)}, but the replay gives {len(replayed)}."
    else:
        yield f"{place} is {json.dumps(stated):.80}, but the replay gives {json.dumps(replayed):.80}."
