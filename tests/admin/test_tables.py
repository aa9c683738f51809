"""What the host is shown of a tournament at larger tables."""

import re
from pathlib import Path

import pytest

from gamecore.errors import CroupierError
from tests.support.admin import admin, csv_rows, typed
from tests.support.hand_ins import hand_in, invited, run_all, teams

pytestmark = pytest.mark.slow


@pytest.fixture
def cup(hosted):
    """Cy crashes in every game."""
    hosted.load_styles('[[style]]\nid = 60\ngame = "holdem"\nseats = 3\nrules = { deals = 2, betting = "standard" }')
    teams(hosted, "Ann", "Bob", game="holdem")
    hand_in(invited(hosted, "Cy"), "holdem", crashes=True)
    for check in hosted.arena.jobs.checks():
        hosted.arena.versions.conclude(check, None)
    made = typed(
        "tournament create cup --hand-ins --style 60 --baseline housebot-practise --start 1h --games-per-pairing 2"
    )
    assert "at tables of 3 that are drawn at the start" in made
    hosted.clock.sleep(3_600_000)
    run_all(hosted)
    return hosted


def test_the_host_sees_the_draw_each_game_and_grades(cup):
    shown = typed("tournament show cup")
    assert "3 teams at 3 tables of 3, each played in every rotation: 9 games a team, 9 in all, and 9 against" in shown
    assert "Games: 18 played, 0 awarded" in shown
    assert re.search(r"Ann +ann-bot +12 +0 ", shown)
    games = typed("tournament show cup --games").splitlines()[1:]
    assert [line.split()[1] for line in games] == [str(table) for table in range(1, 7) for _ in range(3)]
    assert all("Cy (0)" in line for line in games[:9])
    Path("roster.csv").write_text("Team,Student\nCy,One\nAnn,Two\nBob,Three\n")
    cy, ann, bob = csv_rows(admin("tournament", "standings", "cup", "--csv", "--roster", "roster.csv"))
    assert [cy[each] for each in ("Rank", "Points", "First", "Between", "Last")] == ["3", "0", "0", "0", "9"]
    assert (cy["Points against housebot-practise"], cy["Games against housebot-practise"]) == ("0", "3")
    assert float(ann["Points"]) + float(bob["Points"]) == 9 * 1.5
    assert (cy["Best rank"], cy["Worst rank"]) == ("1", "3")  # Three tables are too few to tell.


def test_by_default_there_are_enough_tables_to_tell_a_bot_that_crashes(cup):
    # If 34 teams come. A larger field has a shorter draw.
    assert "at most 1,428 games" in typed("tournament create long --hand-ins --style 60 --open-places 40 --start 1h")
    cup.clock.sleep(3_600_000)
    run_all(cup)
    assert "3 teams at 24 tables of 3" in typed("tournament show long")
    ranges = [
        (row["Best rank"], row["Worst rank"]) for row in csv_rows(admin("tournament", "standings", "long", "--csv"))
    ]
    assert ranges == [("1", "2"), ("1", "2"), ("3", "3")]


def test_the_host_is_told_what_a_disqualification_sets_aside(cup):
    assert "played with housebot-competition in its seat" in typed("tournament disqualify cup Cy")
    assert "Not final" in typed("tournament standings cup")
    run_all(cup)
    *games, set_aside = typed("tournament show cup --games").splitlines()[1:]
    assert (len(games), len(re.findall(r"\d+", set_aside))) == (15, 12)
    assert not any("Cy" in line for line in games)


def test_a_final_that_is_seeded_from_tables_needs_a_style_for_two(cup):
    with pytest.raises(CroupierError, match="Choose a style for two with --style"):
        typed("tournament create final --format knockout --seeds-from cup")
    assert "A knock-out of 3 teams" in typed("tournament create final --format knockout --seeds-from cup --style 20")
