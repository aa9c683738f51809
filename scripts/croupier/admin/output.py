"""Lines, tables and CSV, in which a name is always text."""

import csv
import io
import re
import sys
from collections.abc import Sequence

from croupier.text import printable

Cell = str | float | None
Rows = Sequence[Sequence[Cell]]

# Where a spreadsheet would find a formula. Some start a new cell at a semicolon, even in a file of commas.
_BEFORE_FORMULA = r"(?:^|(?<=;))"
_FORMULA = r"(?='*[=+\-@\t\r])"


def say(line: str) -> None:
    # A name that the terminal can't show is spelled out.
    print(printable(line).encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))


def note(line: str) -> None:
    """Beside output that may be going to a file."""
    print(printable(line), file=sys.stderr)


def print_rows(headings: Sequence[str], rows: Rows, *, as_csv: bool = False) -> None:
    (_print_csv if as_csv else _print_table)(headings, rows)


def unguarded(cell: str) -> str:
    """Without the apostrophes that keep it from being a formula in our own CSV."""
    return re.sub(f"{_BEFORE_FORMULA}'{_FORMULA}", "", cell)


def _print_csv(headings: Sequence[str], rows: Rows) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([_csv_cell(cell) for cell in row] for row in (headings, *rows))
    if sys.stdout.isatty():
        for line in text.getvalue().split("\r\n")[:-1]:
            say(line)
    else:
        # Without a byte-order mark, Excel reads a file in the machine's old code page.
        sys.stdout.buffer.write(text.getvalue().encode("utf-8-sig"))
        sys.stdout.buffer.flush()


def _csv_cell(cell: Cell) -> str:
    return re.sub(_BEFORE_FORMULA + _FORMULA, "'", cell) if isinstance(cell, str) else _number(cell, "")


def _print_table(headings: Sequence[str], rows: Rows) -> None:
    """Not rich's own table, which cuts or folds a long name to fit the terminal."""
    from rich.cells import cell_len

    lines = [[printable(c) if isinstance(c, str) else _number(c, ",") for c in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    numeric = [any(isinstance(row[index], int | float) for row in rows) for index in range(len(headings))]
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = [gap + cell if right else cell + gap for cell, gap, right in zip(line, gaps, numeric, strict=True)]
        say("  ".join(cells).rstrip())


def _number(number: float | None, grouping: str) -> str:
    return "" if number is None else f"{number:{grouping}.15g}"
