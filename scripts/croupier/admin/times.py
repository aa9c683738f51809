"""Lengths of time and moments, as a host types and reads them."""

import re
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from gamecore.errors import CroupierError

_SECOND, _MINUTE, _HOUR, _DAY = 1000, 60_000, 3_600_000, 86_400_000
FURTHEST_DAYS = 1000  # Beyond this it is a slip of the finger.

_UNITS = {
    spelling: ms
    for spellings, ms in {
        "ms": 1,
        "s sec secs second seconds": _SECOND,
        "m min mins minute minutes": _MINUTE,
        "h hr hrs hour hours": _HOUR,
        "d day days": _DAY,
        "w week weeks": 7 * _DAY,
    }.items()
    for spelling in spellings.split()
}
# Not three decimals, which some would mean as thousands.
_PART = re.compile(r"(\d{1,12}(?:[.,]\d{1,2})?) ?([a-z]+),? ?(?:and )?")
# dateutil gets the date and the time of day apart, and never the zone: it takes UTC+9 for nine hours behind.
_MOMENT = re.compile(
    r"(?P<date>.+?)(?:,? at |,? |T)(?P<time>\d{1,2}(?=:\d\d| ?[ap]m)(?::\d\d(?::\d\d(?:\.\d+)?)?)?(?: ?[ap]m\b)?)"
    r" ?(?P<zone>.*)",
    re.IGNORECASE,
)
_NAMES = parser.parserinfo()
_UNLIKE_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 20, 1, 1, 1))
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])([01]?\d):?([0-5]\d)?", re.IGNORECASE)


def parse_duration(typed: str) -> int | None:
    """In milliseconds, from text like "90m", "1.5 hours" or "1h 30m". None if it is not one."""
    text = " ".join(typed.lower().split()).removeprefix("in ").removeprefix("+")
    if text == "0":
        return 0
    parts = _PART.findall(text)
    if not parts or _PART.sub("", text) or any(unit not in _UNITS for _, unit in parts):
        return None
    return round(sum(float(number.replace(",", ".")) * _UNITS[unit] for number, unit in parts))


def parse_start(typed: str, now: int) -> int:
    if typed.strip().lower() == "now" or parse_duration(typed) == 0:
        return now
    return parse_close(typed, now, what="start")


def parse_close(typed: str, now: int, counted_from: int | None = None, what: str = "close") -> int:
    """A moment in the future, from a date and time, or from a length of time after `counted_from` or now."""
    duration = parse_duration(typed)
    at = _parse_moment(" ".join(typed.split())) if duration is None else (counted_from or now) + duration
    if at > now + FURTHEST_DAYS * _DAY:
        raise CroupierError(f"{typed!r} is more than {FURTHEST_DAYS:,} days away.")
    if at <= now:
        raise CroupierError(f"The {what} must be in the future, and {typed!r} is not: it is now {_in_zones(now)}.")
    return at


def moment_in_words(at: int, now: int) -> str:
    distance = duration_in_words(round(abs(at - now), -3))
    return f"{_in_zones(at)}, {f'in {distance}' if at > now else f'{distance} ago'}"


def duration_in_words(ms: int) -> str:
    parts = []
    for unit, size in (("d", _DAY), ("h", _HOUR), ("min", _MINUTE)):
        count, ms = divmod(ms, size)
        if count:
            parts.append(f"{count} {unit}")
    if not parts or (ms and len(parts) == 1):
        parts.append(f"{ms / _SECOND:g} s")
    return " ".join(parts)


def _in_zones(at: int) -> str:
    """By this machine's clock, and in UTC too where that differs."""
    utc = datetime.fromtimestamp(at // _SECOND, UTC)
    here = utc.astimezone()
    words = f"{here:%a} {here.day} {here:%b %Y %H:%M %Z}"
    return f"{words} ({utc:%Y-%m-%d %H:%M} UTC)" if here.utcoffset() else words


def _parse_moment(text: str) -> int:
    if re.match(r"\d{1,2}([/.-])\d{1,2}\1\d", text):
        raise CroupierError(f"{text!r} could have the day or the month first. Put the year first: '2027-03-25 17:00'.")
    found = _MOMENT.fullmatch(text) if len(text) < 100 else None
    day = found and _parse_date(found["date"])
    if not (found and day):
        raise CroupierError(
            f"Can't read {text[:100]!r} as a time. Give a length with its unit, like 90m, 2h or 3d, "
            "or a date and a time of day, like '2027-03-25 17:00' or '25 March 2027 5pm Europe/Paris'."
        )
    try:
        naive = datetime.combine(day, parser.parse(found["time"]).time().replace(microsecond=0))
        # With no zone, `timestamp` goes by this machine's.
        moment = naive.replace(tzinfo=_parse_zone(found["zone"]))
        one, other = (moment.replace(fold=fold).timestamp() for fold in (0, 1))
    except (ValueError, OverflowError) as error:
        raise CroupierError(f"Can't read {text!r} as a time: {error}.") from None
    if one != other:
        raise CroupierError(f"The clocks change at {text!r}. Give its offset from UTC instead, like +01:00.")
    return round(one) * _SECOND


def _parse_date(text: str) -> date | None:
    """None wherever dateutil would guess: at a missing part, a century, or the order of day and month."""
    try:
        one, other = (parser.parse(text, default=default, ignoretz=True) for default in _UNLIKE_DEFAULTS)
    except (ValueError, ArithmeticError):
        return None
    is_just_a_date = one.date() == other.date() and (one.time(), other.time()) == tuple(
        default.time() for default in _UNLIKE_DEFAULTS
    )
    words, numbers = re.findall(r"[^\W\d]+", text), re.findall(r"\d+", text)
    places_for_year = numbers if any(map(_NAMES.month, words)) else numbers[:1]
    if not is_just_a_date or f"{one.year:04}" not in places_for_year:
        return None
    if any(_NAMES.weekday(word) not in (None, one.weekday()) for word in words):
        raise CroupierError(f"{text!r} names the wrong day: that date is a {one:%A}.")
    return one.date()


def _parse_zone(text: str) -> tzinfo | None:
    if not text:
        return None
    if text.upper() in ("Z", "UTC", "GMT"):
        return UTC
    if offset := _OFFSET.fullmatch(text):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    for name in available_timezones():
        if "/" in name and name.lower() == text.lower().replace(" ", "_"):
            return ZoneInfo(name)
    # CST, IST and BST each mean several zones, and people write CET and EST in summer too.
    raise CroupierError(f"Can't tell which time zone {text!r} is. Write UTC, +01:00 or a name like Europe/Paris.")
