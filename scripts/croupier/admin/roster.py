"""Team names, from a roster as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from croupier.text import counted, printable
from gamecore.arena.accounts.names import same_name_form
from gamecore.arena.tournaments.director import MAX_NAME_LENGTH
from gamecore.errors import CroupierError

from .output import note, unguarded

MAX_BYTES = 1_000_000
MAX_TEAMS = 1000

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_HEADINGS = {"team", "teams", "teamname", "teamnames"}
# Beside other columns, these could as well be the students' names or their classes.
_LONE_HEADINGS = {"name", "names", "group", "groups"}
_MOST_TITLE_ROWS = 10
# A team that matches costs the host only a header. A title that doesn't is given an invite and a place.
_TITLE_WORDING = re.compile(
    r"\b(?:teams|roster|list|entrants?|entries|participants?|sign.?ups?|sheet|table|report|class|20\d\d"
    r"|tournament|contest|competition|championship|cup|league|round.robin)\d*\b|^#|[:;,]$",
    re.IGNORECASE,
)
# Excel's note of the separator, an export's "# Saved: Monday", and the fence round text that was copied from a chat.
_NOT_A_ROW = re.compile(r"^(?:sep=.|# [\w ]+: .*|```\w*)(?=\r?$)", re.MULTILINE)
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_HOW_TO_SAVE = 'Save it as "CSV UTF-8" (in Excel: File, Save As), and give that file.'


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Layout(NamedTuple):
    separator: str
    column: int
    header: Row | None


def teams_in(roster: Path | None, heading: str | None) -> list[str]:
    """Each team once, in the roster's order. Tells the host how the file was understood."""
    if roster is None:
        if heading is not None:
            raise CroupierError("--column names a column of the roster. Add --roster FILE.")
        return []
    try:
        text = _NOT_A_ROW.sub("", _read(roster.expanduser()))
        layout = _layout_by_header(text, heading) or _layout_without_header(text, heading)
        teams, lines_without = _teams(text, layout)
    except CroupierError as error:
        raise CroupierError(printable(f"{roster}: {error}")) from None
    where = f"under {layout.header.cells[layout.column]!r}" if layout.header else "with no header"
    note(f"{roster} has {counted(len(teams), 'team')} {where}, from {teams[0]!r} to {teams[-1]!r}.")
    if not layout.header:
        note(f"If {teams[0]!r} is a title, put a row that says Team above the first team.")
    if lines_without:
        note(f"Passed over {counted(len(lines_without), 'row')} with no team, the first on line {lines_without[0]}.")
    return teams


def clean_name(typed: str) -> str:
    """A team's or a tournament's name, without the differences that nobody can see."""
    name = tidied(typed)
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise CroupierError(f"A name has 1 to {MAX_NAME_LENGTH} characters, and {name[:80]!r} has {len(name)}.")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise CroupierError(f"The name {name!r} has a character in it that is not text. Type it again.")
    return name


def tidied(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(re.sub("[\u200b\u2060\ufeff\u00ad]", "", text).split()))


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CroupierError(f"Can't read it: {error.strerror}.") from None
    if content.startswith(_WORKBOOK_SIGNATURES):
        raise CroupierError(f"This is a workbook, not CSV. {_HOW_TO_SAVE}")
    if len(content) > MAX_BYTES:
        raise CroupierError(f"A roster is at most {MAX_BYTES:,} bytes.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise CroupierError(f"Line {line} is not UTF-8. {_HOW_TO_SAVE}") from None


def _rows(text: str, separator: str, *, strict: bool = False) -> Iterator[Row]:
    """Those that are not empty."""
    # csv's strict mode refuses a space after a closing quote, which people type.
    text = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            row = Row(line, [tidied(cell) for cell in cells])
            if row.filled:
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        raise CroupierError(f"Line {line} is not CSV ({error}). Check its quotation marks.") from None


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", same_name_form(heading)) or heading


def _team_columns(row: Row, heading: str | None) -> list[int]:
    wanted = _HEADINGS | _LONE_HEADINGS if len(row.filled) == 1 else _HEADINGS
    if heading is not None:
        wanted = {_letters(heading)}
    return [index for index, cell in enumerate(row.cells) if cell and _letters(cell) in wanted]


def _layout_by_header(text: str, heading: str | None) -> Layout | None:
    found = [
        (separator, row)
        for separator in (_NO_SEPARATOR, *_SEPARATORS)
        for _, row in zip(range(_MOST_TITLE_ROWS + 1), _rows(text, separator), strict=False)
        if _team_columns(row, heading)
    ]
    if not found:
        return None
    # A title may be "Teams" too, but the header is wider.
    separator, header = max(found, key=lambda each: (len(each[1].filled), len(each[1].cells)))
    column, *others = _team_columns(header, heading)
    if others:
        raise CroupierError(
            f"Line {header.line} has both {header.cells[column]!r} and {header.cells[others[0]]!r}. "
            "Choose one with --column, or rename the other."
        )
    if len(header.filled) == 1:
        _require_one_column(text, header.line, heading)
    return Layout(separator, column, header)


def _layout_without_header(text: str, heading: str | None) -> Layout:
    _require_one_column(text, 0, heading)
    if heading is not None:
        raise CroupierError(f"No column is headed {heading!r}.")
    # A spreadsheet pads every row with the same empty cells.
    padded = (each for each in _SEPARATORS if all(len(row.cells) > 1 for row in _rows(text, each)))
    separator = next(padded, _NO_SEPARATOR)
    rows = list(_rows(text, separator))
    if _is_set_apart(rows) or _is_worded_as_title(rows):
        raise CroupierError(
            f"Line {rows[0].line}, {rows[0].filled[0][:80]!r}, could be a title or a team. "
            "Put a row that says Team above the first team."
        )
    return Layout(separator, rows[-1].cells.index(rows[-1].filled[0]) if rows else 0, None)


def _is_set_apart(rows: Sequence[Row]) -> bool:
    """Whether empty rows part the first row, or the first few, from a list that is closer together."""
    gaps = [below.line - above.line for above, below in pairwise(rows)]
    if len(gaps) > 1 and gaps[0] > gaps[1]:
        return True
    breaks = [rows_above for rows_above, gap in enumerate(gaps, 1) if gap > 1]
    return len(breaks) == 1 and breaks[0] <= min(_MOST_TITLE_ROWS, (len(rows) - 1) // 2)


def _is_worded_as_title(rows: Sequence[Row]) -> bool:
    """Whether the first row is, and most others are not. Teams may well be "Class 7A" and "Class 7B"."""
    worded = [len(row.filled[0]) > MAX_NAME_LENGTH or bool(_TITLE_WORDING.search(row.filled[0])) for row in rows]
    return bool(rows) and worded[0] and 2 * sum(worded[1:]) < len(rows) - 1


def _require_one_column(text: str, after_line: int, heading: str | None) -> None:
    """A few names may have a comma in them. Where most rows do, there are columns."""
    for separator in _SEPARATORS:
        rows = [row for row in _rows(text, separator) if row.line > after_line]
        wide = [row for row in rows if len(row.filled) > 1]
        if 2 * len(wide) > len(rows):
            raise CroupierError(
                f"Line {wide[0].line} has several columns ({', '.join(wide[0].filled)[:200]}), and none is headed "
                f"{heading or 'Team'!r}. Give the teams' column that heading, or name it with --column."
            )


def _teams(text: str, layout: Layout) -> tuple[list[str], list[int]]:
    """And the lines that have something in them, but no team."""
    header, column = layout.header, layout.column
    teams: dict[str, str] = {}
    lines_without = []
    for row in _rows(text, layout.separator, strict=True):
        if header and (row.line <= header.line or row.filled == header.filled):
            continue
        if not teams and len(row.filled) == 1 and _team_columns(row, None):
            continue  # The real header, under a title that looked like one.
        if header and any(row.cells[len(header.cells) :]):
            raise CroupierError(
                f"Line {row.line} has more cells than the header on line {header.line}. "
                f"Put quotation marks round any cell that has {layout.separator!r} in it."
            )
        if not any(row.cells[column : column + 1]):
            lines_without.append(row.line)
            continue
        name = _name_in(row, column)
        teams.setdefault(same_name_form(name), name)
    _require_count(list(teams))
    return list(teams.values()), lines_without


def _name_in(row: Row, column: int) -> str:
    try:
        return clean_name(unguarded(row.cells[column]))
    except CroupierError as error:
        raise CroupierError(f"Line {row.line}: {error}") from None


def _require_count(teams: Sequence[str]) -> None:
    if not teams:
        raise CroupierError("There are no teams in it.")
    if len(teams) > MAX_TEAMS:
        raise CroupierError(f"A roster has at most {MAX_TEAMS:,} teams, and this has {len(teams):,}.")
