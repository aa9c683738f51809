"""A game as plain text, with every card face up. Each game's module draws one step of a replay, or one view."""

from collections.abc import Iterator, Sequence

from croupier.text import ordinal, printable
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.kit.drawing import aside, step_lines
from gamecore.referee.record import EndedRecord, Record

from .replaying import replay_record, with_seed

_FORFEITS = {"TIMEOUT": "out of time", "RESIGNED": "resigned", "DISQUALIFIED": "disqualified"}


def draw_record(record: Record) -> Iterator[str]:
    """A heading, a piece for each step that has something to show, and the result. A caller may pause between them."""
    record, _ = with_seed(record)
    spec = GAMES[record.game]
    steps = list(replay_record(record))
    names, forfeits, before = _names(record), iter(record.forfeits), None
    seats = ", ".join(f"{printable(name)} (seat {seat})" for seat, name in enumerate(record.players))
    yield f"Game {record.game_id}, {spec.title}: {seats}"
    for step in steps:
        lines = ["\n".join(map(printable, text.split("\n"))) for text in step_lines(spec, before, step, names)]
        if step.cause == "forfeit" and (cause := _FORFEITS.get(next(forfeits).reason)):
            lines[:0] = (aside(f"{names[seat]}: {cause}") for seat in step.seats)
        if lines:
            yield "\n".join(lines)
        before = step.state
    yield f"\n{_result(record, names)}"


def draw_deal(record: Record, number: int) -> Iterator[str]:
    """The heading, and one deal or round, from 1. A drawing sets each off with a blank line."""
    heading, *rest = "\n".join(draw_record(record)).split("\n\n")
    ended = len(with_seed(record)[0].deals)
    if not 1 <= number <= ended:
        has = f"deals or rounds 1 to {ended}" if ended else "no deal or round that ended"
        raise CroupierError(f"Game {record.game_id} has {has}. Leave out --deal to see all of it.")
    yield from (heading, f"\n{rest[number - 1]}")


def _names(record: Record) -> list[str]:
    names = [printable(name) for name in record.players]
    return [name if names.count(name) == 1 else f"{name}/{seat}" for seat, name in enumerate(names)]


def _result(record: EndedRecord, names: Sequence[str]) -> str:
    if record.reason == "VOID":
        return "The game was declared void."
    if record.ranks and len(names) > 2:
        places = (f"{ordinal(rank)} {name}" for rank, name in sorted(zip(record.ranks, names, strict=False)))
        return f"Places: {', '.join(places)}."
    return "The game is a draw." if record.winner is None else f"{names[record.winner]} wins."
