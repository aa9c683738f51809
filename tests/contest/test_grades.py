"""`croupier contest` with baselines and a roster."""

import csv

import pytest

from tests.contest.test_command import CRASHES, Host
from tests.support.served_hand_ins import LEFTMOST

ROSTER = "Student,Team\nZebedee Quill,King\u2019s Gambit\nYolanda Prynne,Éclairs\nXavier Ombre,King's Gambit\n"


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path)
    host.add(kings_gambit=LEFTMOST, eclairs=LEFTMOST + "\n")
    (host.entries / "class.csv").write_text(ROSTER, encoding="utf-8")
    return host


def run(host, *flags):
    process = host.start("--no-sandbox", *flags)
    output, said = process.communicate(timeout=200)
    return process.returncode, list(csv.DictReader(output.splitlines())), said


@pytest.mark.slow
def test_a_path_and_a_house_bot_are_baselines_and_each_student_gets_a_row(host):
    host.add(reference=LEFTMOST)
    flags = "--baseline", "reference.py", "--baseline", "housebot-practise", "--roster", "class.csv"
    status, rows, said = run(host, *flags)
    assert status == 0, said
    assert "Playing 10 games" in said
    wanted = "Student", "Rank", "Points", "Points against reference", "Games against housebot-practise"
    assert [[row[each] for each in wanted] for row in rows] == [
        [student, "1", "1", "1", "2"] for student in ("Zebedee Quill", "Yolanda Prynne", "Xavier Ombre")
    ]
    _, again, said = run(host, *flags)
    assert (again, "Nothing has changed" in said) == (rows, True)

    (host.entries / "reference.py").unlink()
    _, rows, said = run(host, "--baseline", "reference-baseline")
    assert [row["Points against reference-baseline"] for row in rows] == ["1", "1"], said


@pytest.mark.slow
def test_a_broken_baseline_stops_the_contest(host):
    host.add(reference=CRASHES)
    status, rows, said = run(host, "--baseline", "reference.py")
    assert (status, rows, host.unended()) == (1, [], [])
    assert "The baseline reference is broken" in said
    assert "ZeroDivisionError" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--baseline", "housebot-practice"), "no file, folder or bot called 'housebot-practice'"),
        (("--baseline", "../eclairs.py"), "'eclairs' shares its name"),
        (("--roster", "class.csv"), "The roster lacks 'extra'"),
    ],
)
def test_a_bad_baseline_or_roster_is_refused_before_anything_is_kept(host, flags, cause):
    host.add(extra=LEFTMOST)
    (host.entries.parent / "eclairs.py").write_text(LEFTMOST)
    status, _, said = run(host, *flags)
    assert (status, host.data.exists()) == (1, False)
    assert cause in said.splitlines()[-1]
