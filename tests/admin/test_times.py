import time
from datetime import datetime

import pytest

from croupier.admin.times import moment_in_words, parse_close
from gamecore.errors import CroupierError


def ms(iso):
    return round(datetime.fromisoformat(iso).timestamp() * 1000)


NOW = ms("2027-03-05T12:00Z")


@pytest.fixture(autouse=True)
def in_paris():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("typed", ["90m", "1h30m", "1.5 Hours", "1,5h", "in 1 hour and 30 minutes", " 5400 s "])
def test_a_length_of_time_counts_from_now(typed):
    assert parse_close(typed, NOW) == ms("2027-03-05T13:30Z")


@pytest.mark.parametrize(
    "typed",
    [
        "2027-04-03 17:00",
        "2027/4/3 5pm",
        "3 April 2027 17:00",
        "Apr 3rd, 2027 at 5:00 PM",
        "Sat 3 Apr 2027 17:00",
        "Saturday, 3rd of April 2027 at 5pm",
        "2027-04-03T15:00:00.000Z",
        "2027-04-03 15:00 utc",
        "2027-04-03T20:30+05:30",
        "2027-04-03 11:30 -0330",
        "2027-04-03 11am america/new_york",
        "2027-04-04 12am UTC+9",
    ],
)
def test_a_date_and_time_is_in_its_own_zone_or_the_machines(typed):
    assert parse_close(typed, NOW) == ms("2027-04-03T15:00Z")


def test_a_moment_is_shown_with_its_month_zone_and_distance():
    assert moment_in_words(ms("2027-04-03T15:00Z"), NOW) == (
        "Sat 3 Apr 2027 17:00 CEST (2027-04-03 15:00 UTC), in 29 d 3 h"
    )
    assert moment_in_words(NOW - 90_000, NOW).endswith(", 1 min 30 s ago")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("03/04/2027 17:00", "day or the month first"),
        ("3.4.27 17:00", "day or the month first"),
        ("90", "with its unit"),
        ("1:30", "with its unit"),
        ("1h30", "with its unit"),
        ("1,000s", "with its unit"),
        ("-2h", "with its unit"),
        ("2 months", "with its unit"),
        ("2027-04-03", "a time of day"),
        ("3 April 17:00", "Can't read"),
        ("April 2027 17:00", "Can't read"),
        ("Sat April 2027 17:00", "Can't read"),
        ("3 April 27 17:00", "Can't read"),
        ("03 04 2027 17:00", "Can't read"),
        ("Sat 3/4/2027 17:00", "Can't read"),
        ("270403 17:00", "Can't read"),
        ("2027-25-03 17:00", "Can't read"),
        ("2027-04-03 17", "Can't read"),
        ("2027-04-03 5.30pm", "Can't read"),
        ("2027-04-03 5 6pm", "Can't read"),
        ("2027-04-03 17:00am", "Can't read"),
        ("2027-04-03 17:00 18:00", "which time zone"),
        ("2027-04-03 17:00 CET", "which time zone"),
        ("Monday 3 April 2027 17:00", "is a Saturday"),
        ("2027-02-30 17:00", "Can't read"),
        ("2027-04-03 25:00", "hour must be"),
        ("2027-04-03 17:00 CST", "which time zone"),
        ("2027-03-28 02:30", "clocks change"),
        ("2027-10-31 02:30 Europe/Paris", "clocks change"),
        ("2027-03-05 12:59", "in the future.*it is now Fri 5 Mar 2027 13:00 CET"),
        ("0", "in the future"),
        ("2207-04-03 17:00", "1,000 days away"),
        ("999999999999w", "1,000 days away"),
    ],
)
def test_what_is_unclear_is_refused(typed, cause):
    with pytest.raises(CroupierError, match=cause):
        parse_close(typed, NOW)
