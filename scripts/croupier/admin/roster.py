"""Teams and their students, from a roster as a spreadsheet saves it."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from croupier.text import counted, printable
from gamecore.arena.accounts.names import same_name_form, same_team_form
from gamecore.arena.tournaments.director import MAX_NAME_LENGTH
from gamecore.errors import CroupierError

from .output import note, unguarded
from .sheets import Row, Sheet, read_sheets, tidied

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
_TOTAL = re.compile(
    r"(?:(?:grand|sub)[ -]?)?(?:totals?|sum)(?: (?:of )?(?:teams|students))?\W*(?:\d[\d.,]*(?: \w+)?\)?)?"
    r"|\d+ (?:teams|students|rows)(?: in (?:all|total))?",
    re.IGNORECASE,
)
_FAILED_FORMULA = re.compile(r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL)!|NAME\?)")


class Layout(NamedTuple):
    separator: str
    column: int
    header: Row | None


class Member(NamedTuple):
    line: int
    cells: list[str]  # One for each of the roster's headings.
    team: str | None  # As the roster first spells it.


class Roster(NamedTuple):
    headings: list[str]
    members: list[Member]

    @property
    def teams(self) -> list[str]:
        """Each once, in the roster's order."""
        return list(dict.fromkeys(member.team for member in self.members if member.team))


def teams_in(path: Path | None, heading: str | None) -> list[str]:
    roster = read_roster(path, heading)
    return roster.teams if roster else []


def read_roster(path: Path | None, heading: str | None) -> Roster | None:
    """None without a path. Tells the host how the file was understood."""
    if path is None:
        if heading is not None:
            raise CroupierError("--column names a column of the roster. Add --roster FILE.")
        return None
    try:
        sheet = _sheet_with_teams(read_sheets(path.expanduser()), heading)
        layout = _layout_by_header(sheet, heading) or _layout_without_header(sheet, heading)
        rows, totals = _without_totals(_body(sheet, layout), layout.column)
        roster = _roster(rows, layout)
        _require_count(teams := roster.teams)
    except CroupierError as error:
        raise CroupierError(printable(f"{path}: {error}")) from None
    where = f"under {layout.header.cells[layout.column]!r}" if layout.header else "with no header"
    note(f"{path} has {counted(len(teams), 'team')} {where}, from {teams[0]!r} to {teams[-1]!r}.")
    if not layout.header:
        note(f"If {teams[0]!r} is a title, put a row that says Team above the first team.")
    if lines := [member.line for member in roster.members if not member.team]:
        note(f"Passed over {counted(len(lines), 'row')} with no team, the first on line {lines[0]}.")
    if totals:
        first = f"{totals[0].filled[0][:80]!r} on line {totals[0].line}"
        note(f"Passed over {counted(len(totals), 'row')} of totals, from {first}. If it is a team, rename it.")
    for team in filter(_TOTAL.fullmatch, teams):
        note(f"Took {team!r} for a team, as its row has more than numbers. If it is a total, delete the row.")
    return roster


def clean_name(typed: str) -> str:
    """A team's or a tournament's name, without the differences that nobody can see."""
    name = tidied(typed)
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise CroupierError(f"A name has 1 to {MAX_NAME_LENGTH} characters, and {name[:80]!r} has {len(name)}.")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise CroupierError(f"The name {name!r} has a character in it that is not text. Type it again.")
    return name


def _sheet_with_teams(sheets: dict[str, Sheet], heading: str | None) -> Sheet:
    if len(sheets) > 1:
        filled = {name: sheet for name, sheet in sheets.items() if any(sheet.rows(_NO_SEPARATOR))}
        sheets = {name: sheet for name, sheet in filled.items() if _headers(sheet, heading)} or filled
    if len(sheets) > 1:
        raise CroupierError(
            f"The teams could be on the sheet {' or '.join(map(repr, sheets))}. "
            f"Hide the others, or let only one have a column headed {heading or 'Team'!r}."
        )
    if not sheets:
        raise CroupierError("There are no teams in it.")
    return next(iter(sheets.values()))


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", same_name_form(heading)) or heading


def _team_columns(row: Row, heading: str | None) -> list[int]:
    wanted = _HEADINGS | _LONE_HEADINGS if len(row.filled) == 1 else _HEADINGS
    if heading is not None:
        wanted = {_letters(heading)}
    return [index for index, cell in enumerate(row.cells) if cell and _letters(cell) in wanted]


def _headers(sheet: Sheet, heading: str | None) -> list[tuple[str, Row]]:
    """The rows that could be its header, each with the separator that makes it so."""
    return [
        (separator, row)
        for separator in (_NO_SEPARATOR, *_SEPARATORS)
        for _, row in zip(range(_MOST_TITLE_ROWS + 1), sheet.rows(separator), strict=False)
        if _team_columns(row, heading)
    ]


def _layout_by_header(sheet: Sheet, heading: str | None) -> Layout | None:
    found = _headers(sheet, heading)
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
        _require_one_column(sheet, header.line, heading)
    return Layout(separator, column, header)


def _layout_without_header(sheet: Sheet, heading: str | None) -> Layout:
    _require_one_column(sheet, 0, heading)
    if heading is not None:
        raise CroupierError(f"No column is headed {heading!r}.")
    # A spreadsheet pads every row with the same empty cells.
    padded = (each for each in _SEPARATORS if all(len(row.cells) > 1 for row in sheet.rows(each)))
    separator = next(padded, _NO_SEPARATOR)
    rows = list(sheet.rows(separator))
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


def _require_one_column(sheet: Sheet, after_line: int, heading: str | None) -> None:
    """A few names may have a comma in them. Where most rows do, there are columns."""
    for separator in _SEPARATORS:
        rows = [row for row in sheet.rows(separator) if row.line > after_line]
        wide = [row for row in rows if len(row.filled) > 1]
        if 2 * len(wide) > len(rows):
            raise CroupierError(
                f"Line {wide[0].line} has several columns ({', '.join(wide[0].filled)[:200]}), and none is headed "
                f"{heading or 'Team'!r}. Give the teams' column that heading, or name it with --column."
            )


def _body(sheet: Sheet, layout: Layout) -> list[Row]:
    """The rows under the header, each at least as wide as it."""
    header, column = layout.header, layout.column
    width = len(header.cells) if header else column + 1
    rows: list[Row] = []
    for row in sheet.rows(layout.separator, strict=True):
        cells = row.cells + [""] * (width - len(row.cells))
        if header and (row.line <= header.line or cells[column] == header.cells[column]):
            continue
        if not rows and len(row.filled) == 1 and _team_columns(row, None):
            continue  # The real header, under a title that looked like one.
        if header and any(cells[width:]):
            raise CroupierError(
                f"Line {row.line} has more cells than the header on line {header.line}. "
                f"Put quotation marks round any cell that has {layout.separator!r} in it."
            )
        rows.append(Row(row.line, cells))
    return rows


def _without_totals(rows: Sequence[Row], column: int) -> tuple[list[Row], list[Row]]:
    """And the totals: rows that say so, and have nothing else but numbers."""
    kept: list[Row] = []
    totals: list[Row] = []
    for row in rows:
        # Excel's Subtotal command puts "Aces Total" or "Aces Count" under the rows of Aces.
        above = kept[-1].cells[column] if kept else ""
        labels = [
            cell
            for cell in row.filled
            if _TOTAL.fullmatch(cell) or cell in (f"{above} Total", f"{above} Count", "Grand Count")
        ]
        is_total = labels and all(cell in labels or re.match(r"\W*(?:\d|$)", cell) for cell in row.filled)
        (totals if is_total else kept).append(row)
    return kept, totals


def _roster(rows: Sequence[Row], layout: Layout) -> Roster:
    headings = layout.header.cells if layout.header else [*[""] * layout.column, "Team"]
    used = [index for index, heading in enumerate(headings) if heading or any(row.cells[index] for row in rows)]
    spellings: dict[str, str] = {}
    members = []
    for row in rows:
        name = _name_in(row, layout.column)
        team = name and spellings.setdefault(same_team_form(name), name)
        members.append(Member(row.line, [unguarded(row.cells[index]) for index in used], team))
    return Roster([unguarded(headings[index]) for index in used], members)


def _name_in(row: Row, column: int) -> str | None:
    if not row.cells[column] or _FAILED_FORMULA.fullmatch(row.cells[column]):
        return None
    try:
        return clean_name(unguarded(row.cells[column]))
    except CroupierError as error:
        raise CroupierError(f"Line {row.line}: {error}") from None


def _require_count(teams: Sequence[str]) -> None:
    if not teams:
        raise CroupierError("There are no teams in it.")
    if len(teams) > MAX_TEAMS:
        raise CroupierError(f"A roster has at most {MAX_TEAMS:,} teams, and this has {len(teams):,}.")
