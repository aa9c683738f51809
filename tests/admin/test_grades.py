"""`tournament standings --roster`, and the flags that lead to it."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from croupier.commands.serve import DEFAULT_DATA
from croupier.server.data_folder import DATABASE
from gamecore.errors import CroupierError
from tests.arena.tournaments.test_tournaments import beats, join
from tests.support.admin import admin, csv_rows, typed
from tests.support.hand_ins import hand_in, invited, run_all, teams

HOUSE = "housebot-practise"
ROSTER = """\
Number;Student;Team;=Note;Points
007;Zebedee Quill;Ann;=1+1;3
008;Yolanda Prynne; BOB ;;4
009;Xavier Ombre;ann;"a; b";5
010;Wilhelmina Nox;;away;
011;Valerian Moss;Cy;;6
"""


def grades(roster=ROSTER, tournament="cup"):
    Path("class.csv").write_text(roster, encoding="utf-8")
    return admin("tournament", "standings", tournament, "--csv", "--roster", "class.csv")


@pytest.fixture
def played(hosted):
    """Ann beats everyone that crashes against her, and Cy has handed in nothing."""
    Path("class.csv").write_text(ROSTER, encoding="utf-8")
    hand_in(invited(hosted, "Staff"), crashes_against="ann-bot")
    teams(hosted, "Ann")
    hand_in(invited(hosted, "Bob"), crashes_against="ann-bot")
    typed(f"tournament create Cup --hand-ins --roster class.csv --baseline staff-bot --baseline {HOUSE}")
    run_all(hosted)
    return hosted


def test_each_student_keeps_the_rosters_columns_and_gets_the_teams_results(played):
    rows = csv_rows(grades())
    assert list(rows[0])[:9] == [
        *("Number", "Student", "Team", "'=Note", "Points"),
        *("Rank", "Best rank", "Worst rank", "Points (Cup)"),
    ]
    wanted = "Number", "'=Note", "Rank", "Best rank", "Worst rank", "Points (Cup)", "Points against staff-bot"
    assert [[row[each] for each in (*wanted, f"Games against {HOUSE}", "Note")] for row in rows] == [
        ["007", "'=1+1", "1", "1", "2", "4", "2", "2", ""],
        ["008", "", "2", "1", "2", "2", "1", "2", ""],
        ["009", "a; b", "1", "1", "2", "4", "2", "2", ""],
        ["010", "away", "", "", "", "", "", "", "has no team"],
        ["011", "", "3", "3", "3", "0", "0", "0", "has no good version"],
    ]


def test_students_details_are_never_stored(played):
    def stored():
        with closing(sqlite3.connect(DEFAULT_DATA / DATABASE)) as database:
            assert list(database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")) == [("items",)]
            rows = list(database.execute("SELECT pk, sk, version, keep_until, data FROM items"))
        return " ".join(f"{others} {zlib.decompress(data[1:], -12).decode()}" for *others, data in rows)

    admin("invite", "--roster", "class.csv")
    before = stored()
    assert "Quill" in grades().stdout
    assert stored() == before
    assert '"BOB"' in before  # So the search can see into the items.
    assert not any(name in before for name in ("Quill", "Prynne", "Ombre", "Wilhelmina", "Valerian"))


def test_grades_can_be_the_roster_of_the_next_grades(played):
    first = grades()
    typed("tournament create Final --format knockout --seeds-from cup --top 2")
    run_all(played)
    rows = csv_rows(grades(first.stdout, "final"))
    assert [row | own for row, own in zip(rows, csv_rows(first), strict=True)] == rows
    assert [row["Rank (Final)"] for row in rows] == ["1", "2", "1", "", ""]


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        (ROSTER.replace("ann;", "Anne;"), "Line 4 of the roster has 'Anne', which did not enter. Correct"),
        (ROSTER.replace("Cy", "Cyd"), "Line 6 of the roster has 'Cyd', which did not enter. The roster lacks 'Cy'."),
        (ROSTER.replace("Cy", ""), "The roster lacks 'Cy'. Give"),
    ],
)
def test_a_roster_that_does_not_match_gets_one_line(played, roster, cause):
    with pytest.raises(CroupierError, match=cause) as raised:
        grades(roster)
    assert "\n" not in str(raised.value)


def test_a_removed_team_has_rows_with_no_results(played):
    typed("tournament remove-team cup Cy")
    assert csv_rows(grades())[-1]["Note"] == "not in this tournament"


def test_a_disqualified_baseline_gives_nobody_a_result(played):
    assert "count for nothing" in typed("tournament disqualify cup staff-bot")
    assert {row["Points against staff-bot"] for row in csv_rows(grades())} == {""}


def test_the_table_shows_baselines_unranked_and_the_csv_is_still_a_roster(played):
    lines = typed("tournament standings cup").splitlines()
    assert [line.split()[0] for line in lines[1:6]] == ["1", "2", "3", "staff-bot", HOUSE]
    assert [row["Team"] for row in csv_rows(admin("tournament", "standings", "cup", "--csv"))] == ["Ann", "BOB", "Cy"]


def test_online_a_house_bot_is_added_as_a_baseline_and_ranges_wait_for_the_end(hosted):
    ann, bob = invited(hosted, "Ann"), invited(hosted, "Bob")
    terms = "--style 9 --open-places 2 --games-per-pairing 1 --close 1h --rank-by Chips"
    assert "ranks by chips" in typed(f"tournament create Cup {terms}")
    with pytest.raises(CroupierError, match="no bot called 'housebot-practice'"):
        typed("tournament add-team cup housebot-practice")
    beats(ann, bob)
    assert "as a baseline" in typed("tournament add-team cup Housebot-Practise")
    assert "house bot" in typed("tournament show cup")
    join(ann).call("Resign")

    def cells():
        wanted = "Chips", "Worst rank", f"Chips against {HOUSE}", f"Games against {HOUSE}"
        return [[row[each] for each in wanted] for row in csv_rows(grades("Team\nAnn\nBob"))]

    assert cells() == [["1000", "", "-1000", "1"], ["-1000", "", "0", "0"]]
    typed("tournament close cup")
    assert cells() == [["1000", "2", "-1000", "1"], ["-1000", "2", "-1000", "0"]]
