"""Four in a Row as a board after each move."""

from collections.abc import Iterator, Sequence

from gamecore.kit.drawing import aside, move_line
from gamecore.kit.replay import Step

from .state import COLORS, COLUMNS, EMPTY, ROWS, TOKENS, FourInARow, FourInARowMove

_SEAT_MARKS = "XO"
_MARKS = {EMPTY: ".", **dict(zip(TOKENS, _SEAT_MARKS, strict=True))}


def draw_step(before: FourInARow | None, step: Step, names: Sequence[str]) -> Iterator[str]:
    assert isinstance(step.state, FourInARow)
    if before is None:
        yield ", ".join(
            f"{mark} is {name} ({color})" for mark, name, color in zip(_SEAT_MARKS, names, COLORS, strict=True)
        )
    if isinstance(step.move, FourInARowMove):
        table = step.state.spectator_view(revealed=True)
        stressed = {table.last_cell, *table.winning_line}
        cells = [
            f"({_MARKS[token]})" if cell in stressed else f" {_MARKS[token]} " for cell, token in enumerate(table.board)
        ]
        yield ""
        yield move_line(step, names, f"plays column {step.move.column}")
        for row in range(ROWS):
            yield aside("".join(cells[row * COLUMNS : (row + 1) * COLUMNS]).rstrip())
        yield aside(" " + "  ".join(map(str, range(COLUMNS))))


def shortened(pieces: Sequence[str], moves: Sequence[FourInARowMove]) -> list[str]:
    """A board after every move would fill ten screens."""
    legend, *_, last_but_one, last = pieces
    columns = " ".join(str(move.column) for move in moves[:-2])
    return [legend, f"\nThe first {len(moves) - 2} moves, by column: {columns}", last_but_one, last]
