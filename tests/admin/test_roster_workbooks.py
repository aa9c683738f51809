from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from croupier.admin.roster import read_roster
from gamecore.errors import CroupierError

ROWS = [["Team", "Student"], ["Aces", "Al"], ["Aces", "Bo"], ["Smith, Jones", "Cy"]]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def read(book):
    book.save("roster.xlsx")
    return read_roster(Path("roster.xlsx"), None)


def test_a_workbook_reads_as_its_csv_does():
    Path("roster.csv").write_text('Spring cup\n\nTeam,Student\nAces,Al\nAces,Bo\n"Smith, Jones",Cy\nTotal,3\n')
    rows = [["Spring cup"], [], *ROWS, ["Total", "=COUNTA(B4:B6)"]]
    book = workbook(Notes=[["Due on Friday"]], Class=[[None, *row] for row in rows], Sheet3=[])
    assert read(book) == read_roster(Path("roster.csv"), None)


def test_numbers_and_dates_are_as_a_spreadsheet_shows_them():
    rows = [["Team", "Id", "Mark", "Joined"], [7.0, 20270001234, 0.1 + 0.2, datetime(2027, 3, 1)]]
    assert read(workbook(Class=rows)).members[0].cells == ["7", "20270001234", "0.3", "2027-03-01"]


def test_a_team_that_is_merged_down_its_students_is_each_ones():
    book = workbook(Class=[["Spring cup"], ["Team", "Student"], [], *ROWS[1:]])
    for cells in "A1:B1", "A2:A3", "A4:A5":
        book["Class"].merge_cells(cells)
    assert [member.cells for member in read(book).members] == ROWS[1:]


def test_two_sheets_of_teams_are_not_chosen_between():
    book = workbook(Old=[["Team"], ["Kings"]], New=ROWS)
    with pytest.raises(CroupierError, match="on the sheet 'Old' or 'New'"):
        read(book)
    book["Old"].sheet_state = "hidden"
    assert read(book).teams == ["Aces", "Smith, Jones"]


def test_a_workbook_with_nothing_in_it_has_no_teams():
    with pytest.raises(CroupierError, match="no teams"):
        read(workbook(Sheet1=[], Sheet2=[]))


def test_a_vast_workbook_is_refused():
    book = workbook(Class=ROWS)
    book["Class"]["XFD1048576"] = "stray"
    with pytest.raises(CroupierError, match="spans A1:XFD1048576"):
        read(book)
    with ZipFile("roster.xlsx", "a", ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(20_000_000))
    with pytest.raises(CroupierError, match="unpacks to at most"):
        read_roster(Path("roster.xlsx"), None)
