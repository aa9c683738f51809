"""A spreadsheet's rows, from CSV or an Excel workbook."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from zipfile import ZipFile

from gamecore.errors import CroupierError

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

MAX_BYTES = 1_000_000
MAX_UNPACKED_BYTES = 20_000_000
MAX_CELLS = 1_000_000

# Excel's note of the separator, an export's "# Saved: Monday", and the fence round text that was copied from a chat.
_NOT_A_ROW = re.compile(r"^(?:sep=.|# [\w ]+: .*|```\w*)(?=\r?$)", re.MULTILINE)
_ZIP, _OLD_OR_LOCKED_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_HOW_TO_SAVE = 'Save it as .xlsx or "CSV UTF-8" (in Excel: File, Save As), and give that file.'


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class CsvSheet:
    text: str

    def rows(self, separator: str, *, strict: bool = False) -> Iterator[Row]:
        """Those that are not empty."""
        # csv's strict mode refuses a space after a closing quote, which people type.
        text = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|\Z)', '"', self.text)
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


@dataclass(frozen=True)
class WorkbookSheet:
    filled_rows: list[Row]

    def rows(self, separator: str, *, strict: bool = False) -> Iterator[Row]:
        """The same whatever the separator, as its cells are apart already."""
        return iter(self.filled_rows)


Sheet = CsvSheet | WorkbookSheet


def read_sheets(path: Path) -> dict[str, Sheet]:
    """By name. A workbook's hidden sheets are left out."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CroupierError(f"Can't read it: {error.strerror}.") from None
    if content.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise CroupierError(f"This is an .xls workbook, or one with a password. {_HOW_TO_SAVE}")
    if len(content) > MAX_BYTES:
        raise CroupierError(f"A roster is at most {MAX_BYTES:,} bytes.")
    if content.startswith(_ZIP):
        return {sheet.title: WorkbookSheet(list(_rows_of(sheet))) for sheet in _worksheets(io.BytesIO(content))}
    try:
        return {path.name: CsvSheet(_NOT_A_ROW.sub("", content.decode("utf-8-sig")))}
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise CroupierError(f"Line {line} is not UTF-8. {_HOW_TO_SAVE}") from None


def tidied(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(re.sub("[\u200b\u2060\ufeff\u00ad]", "", text).split()))


def _worksheets(content: io.BytesIO) -> list["Worksheet"]:
    from openpyxl import load_workbook

    try:
        if sum(entry.file_size for entry in ZipFile(content).infolist()) <= MAX_UNPACKED_BYTES:
            with warnings.catch_warnings(action="ignore"):  # They are about styles and the like that it drops.
                workbook = load_workbook(content, data_only=True, keep_links=False)
            return [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    except Exception:  # openpyxl has no error of its own for a file that it can't read.
        raise CroupierError(f"This is not an .xlsx workbook, or it is damaged. {_HOW_TO_SAVE}") from None
    raise CroupierError(f"A workbook unpacks to at most {MAX_UNPACKED_BYTES:,} bytes. Copy the roster to a new one.")


def _rows_of(sheet: "Worksheet") -> Iterator[Row]:
    if sheet.max_row * sheet.max_column > MAX_CELLS:
        raise CroupierError(
            f"The sheet {sheet.title!r} spans {sheet.dimensions}, which is more than {MAX_CELLS:,} cells. "
            "Copy the roster to a new workbook."
        )
    grid = [[_text(value) for value in values] for values in sheet.iter_rows(values_only=True)]
    for merged in sheet.merged_cells.ranges:  # A team's name is often merged down its students' rows.
        top, *others = grid[merged.min_row - 1 : merged.max_row]
        for cells in others:
            cells[merged.min_col - 1] = top[merged.min_col - 1]
    return (Row(line, cells) for line, cells in enumerate(grid, 1) if any(cells))


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # As Excel shows it.
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else tidied(str(value))
