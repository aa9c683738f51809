from pathlib import Path

import pytest

from croupier.admin.roster import read_roster, teams_in
from gamecore.errors import CroupierError

TEAMS = ["Aces", "Équipe Zéro", "Smith, Jones"]


def read(content, heading=None):
    path = Path("roster.csv")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return teams_in(path, heading)


@pytest.mark.parametrize(
    "content",
    [
        'Team,Student\nAces,Al\nÉquipe Zéro,Bo\n"Smith, Jones",Cy\n',
        "Student;TEAM NAME;Mark\r\nAl;Aces;1,5\r\nBo;Équipe Zéro;2,5\r\nCy;Smith, Jones;3,5",
        "\ufeffteam_name\tStudent\rAces\tAl\rÉquipe Zéro\tBo\rSmith, Jones\tCy\r",
        'Spring cup, 2027;;\n;;\n;Teams: ;Student\n;Aces;Al\n;;\n\n;Équipe Zéro;Bo\n;"Smith, Jones";Cy\n;;\n',
        'Teams,\nTeam,Student\nAces,Al\nÉquipe Zéro,Bo\nTeam,Student\n"Smith, Jones" , Cy\n',
        "sep=;\nTeam;Student\nAces;Al\n ACES\u00a0;Di\n;Ed\nÉquipe  Zéro;Bo\nE\u0301quipe Zéro;Flo\nSmith, Jones\n",
        'Team,Notes\nAces,"two\nlines"\n"Équipe\nZéro",\n"Smith, Jones",\n',
        "Team\nAces\nÉquipe Zéro\nSmith, Jones\n",
        'Teams\n\nName\nAces\nÉquipe Zéro\n"Smith, Jones"\n',
        "Spring cup\nTeam\nAces\nÉquipe Zéro\nSmith, Jones\n",
        "Aces\nÉquipe Zéro\nSmith, Jones",
        '\ufeff\nAces\u200b\nÉquipe Zéro\n\n"Smith, Jones"\n\n',
        "```csv\r\nsep=;\r\n# Saved: Monday\r\nAces\r\nÉquipe Zéro\r\nSmith, Jones\r\n```\r\n",
        ";Aces;\n;Équipe Zéro;\n;;\n;Smith, Jones;\n",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(content):
    assert read(content) == TEAMS


def test_the_host_is_told_what_was_understood(capsys):
    read("Cup\nStudent,Team\nAl,Aces\nBo,\nCy,Kings\n")
    assert capsys.readouterr().err.splitlines() == [
        "roster.csv has 2 teams under 'Team', from 'Aces' to 'Kings'.",
        "Passed over 1 row with no team, the first on line 4.",
    ]


@pytest.mark.parametrize(
    "title",
    [
        "Spring cup",
        "Year 9 teams",
        "ROSTER",
        "Sheet1",
        "Coding club, March 2027",
        "Who is playing:",
        "# Coding club",
        "Coding club;;",
        "All of those who have said that they will bring a bot along on Friday",
        "Coding club\nFriday\n",
    ],
)
def test_a_title_with_no_header_under_it_is_not_taken_for_a_team(title):
    with pytest.raises(CroupierError, match=r"Line 1, .* could be a title or a team\. Put a row that says Team"):
        read("\n".join([title, *TEAMS]))
    assert read("\n".join([title, "Team", *TEAMS])) == TEAMS


@pytest.mark.parametrize("teams", [["Class 7A", "Class 7B", "Aces"], ["Team Rocket", "Aces"], ["Cupcakes", "Aces"]])
def test_a_first_row_like_the_others_is_a_team_and_the_host_is_told(teams, capsys):
    assert read("\n".join(teams)) == teams
    assert f"If {teams[0]!r} is a title" in capsys.readouterr().err


def test_another_heading_can_be_named():
    assert read("Élève;Équipe;Team\nAl;Aces;x\n", "ÉQUIPE") == ["Aces"]
    assert read("Team,Team name\n1,Aces\n", "team name") == ["Aces"]
    with pytest.raises(CroupierError, match="No column is headed 'Squad'"):
        read("Team\nAces\n", "Squad")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no teams"),
        ("Team,Student\n,\n", "no teams"),
        ("Name,Email\nAl,al@example.org\n", r"Line 1 has several columns \(Name, Email\).*--column"),
        ("Teams\nAces;Al\nKings;Bo\n", "Line 2 has several columns"),
        ("Team,Team name\n1,Aces\n", "Line 1 has both"),
        ("Spring cup\n\nAces\nKings\n", "Line 1, 'Spring cup', could be a title or a team"),
        ("Team,Student\nAces,Al\nSmith, Jones,Cy\n", "Line 3 has more cells"),
        ('Team,Student\nAces,"Al\nKings,Bo\n', "Line 2 is not CSV"),
        (f"Team\nAces\n{'x' * 61}\n", "Line 3: A name has 1 to 60 characters"),
        ("Team\nA\x1b[2Jces\n", r"Line 2: The name 'A\\x1b\[2Jces'"),
        ("Team\nAces\nÉquipe\n".encode("cp1252"), "Line 3 is not UTF-8. Save it as"),
        ("Team\nAces\n".encode("utf-16"), "Line 1 is not UTF-8. Save it as"),
        (b"PK\x03\x04\x14\x00", "not an .xlsx workbook, or it is damaged. Save it as"),
        (b"\xd0\xcf\x11\xe0\xa1", "an .xls workbook, or one with a password. Save it as"),
        pytest.param("Team\n" + "\n".join(map(str, range(1001))), "at most 1,000 teams", id="many"),
        pytest.param("x" * 1_000_001, "at most 1,000,000 bytes", id="large"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(content, cause):
    with pytest.raises(CroupierError, match=f"^roster.csv: .*{cause}"):
        read(content)


def test_a_missing_roster_is_named():
    with pytest.raises(CroupierError, match=r"absent\.csv: Can't read it"):
        teams_in(Path("absent.csv"), None)


@pytest.mark.parametrize(
    "content",
    [
        "Team,Student\nAces,Al\nKings,Bo\nTotal,2\n",
        "Team,Student\nAces,Al\nKings,Bo\n,\nTOTAL:,2 students\n",
        "Student,Team\nAl,Aces\nBo,Kings\nTotal,2\n",
        "Team,Fee\nAces,5\nAces Total,$5\nKings,5\nKings Total,$5\nGrand Total,$10\n",
        "Team\nAces\nKings\nTotal: 2 teams\n",
        "Aces\nKings\n2 teams\n",
    ],
)
def test_a_row_of_totals_is_no_team_and_the_host_is_told(content, capsys):
    assert read(content) == ["Aces", "Kings"]
    assert "of totals, from" in capsys.readouterr().err


def test_a_team_may_be_called_total(capsys):
    assert read("Team,Student\nTotal Recall,\nTotal,Al\n") == ["Total Recall", "Total"]
    assert "Took 'Total' for a team" in capsys.readouterr().err


def test_each_student_is_kept_with_the_team_as_it_was_first_spelled():
    Path("roster.csv").write_text("Student,,Team\nAl,,King\u2019s Gambit\nBo,,king's gambit\nCy,,#N/A\nDi\n", "utf-8")
    roster = read_roster(Path("roster.csv"), None)
    assert (roster.headings, roster.teams) == (["Student", "Team"], ["King\u2019s Gambit"])
    assert [tuple(member) for member in roster.members[1:]] == [
        (3, ["Bo", "king's gambit"], "King\u2019s Gambit"),
        (4, ["Cy", "#N/A"], None),
        (5, ["Di", ""], None),
    ]
